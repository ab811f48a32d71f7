using System.Linq;
using NUnit.Framework;
using RigForge.Testing;
using UnityEditor;
using UnityEngine;

namespace RigForge.Samples
{
    /// <summary>Tests the fighter that Tools > RigForge > Build Demo Scene makes. Put in your own.</summary>
    public class SlashTests
    {
        static GameObject Fighter => AssetDatabase.LoadAssetAtPath<GameObject>("Assets/RigForge Demo/Fighter.prefab");

        static AnimationClip Slash =>
            Fighter.GetComponent<HitCharacter>().Profile.Clips.First(clip => clip.name == "Slash");

        [Test]
        public void TheSlashHitsAheadAndNotBehind()
        {
            using var test = new AttackTest(Fighter);
            int ahead = test.AddTarget(new Vector3(0, 1.3f, 1.1f), radius: 0.3f);
            test.AddTarget(new Vector3(0, 1.3f, -2), radius: 0.3f);
            var hits = test.Play(Slash, frameRate: 15);
            Assert.That(hits.Select(hit => hit.Target), Is.EqualTo(new[] { ahead }));
        }

        [Test]
        public void TheMoveListHolds()
        {
            AttackAssert.FrameData(Fighter, Slash, startup: 24, active: 12, recovery: 36, tolerance: 2);
            AttackAssert.Reach(Fighter, Slash, atLeast: 1.5f);
            AttackAssert.ProfilesAreFresh();
        }
    }
}
