using System.Linq;
using NUnit.Framework;
using RigForge.Authoring;
using RigForge.Core;
using UnityEngine;

namespace RigForge.Testing
{
    /// <summary>Assertions that keep a move list true while the animations change.</summary>
    public static class AttackAssert
    {
        /// <summary>Start-up, active and recovery frames at a frame rate, each within a tolerance.</summary>
        public static void FrameData(
            GameObject character, AnimationClip clip, int startup, int active, int recovery, float frameRate = 60,
                float tolerance = 1)
        {
            var data = DataOf(character, clip);
            Assert.That(data.Startup * frameRate, Is.EqualTo((float)startup).Within(tolerance),
                $"Start-up frames of {clip.name}");
            Assert.That(data.Active * frameRate, Is.EqualTo((float)active).Within(tolerance),
                $"Active frames of {clip.name}");
            Assert.That(data.Recovery * frameRate, Is.EqualTo((float)recovery).Within(tolerance),
                $"Recovery frames of {clip.name}");
        }

        /// <summary>How many metres a live striker gets, on the level, from where the hips began.</summary>
        public static void Reach(
            GameObject character, AnimationClip clip, float atLeast, float atMost = float.MaxValue) =>
            Assert.That(DataOf(character, clip).Reach, Is.InRange(atLeast, atMost), $"Reach of {clip.name}");

        /// <summary>No profile of the project was baked before its sources last changed.</summary>
        public static void ProfilesAreFresh() =>
            Assert.That(Profiles.Stale().Select(profile => Profiles.StaleMessage(profile).ToString()).ToArray(),
                Is.Empty);

        internal static HitClip Baked(GameObject character, AnimationClip clip)
        {
            var baked = CharacterSetup.CharacterOf(character).Profile.HitClipOf(clip);
            Assert.That(baked, Is.Not.Null, $"The profile of {character.name} lacks that clip");
            return baked;
        }

        static HitFrameData DataOf(GameObject character, AnimationClip clip)
        {
            var data = Baked(character, clip).FrameData;
            Assert.That(data, Is.Not.Null, $"{clip.name} has no window");
            return data;
        }
    }
}
