using System;
using System.Collections.Generic;
using System.Linq;
using RigForge.Authoring;
using UnityEngine;

namespace RigForge.Testing
{
    /// <summary>A hit on one of a test's targets.</summary>
    public readonly struct TargetHit
    {
        internal TargetHit(int target, HitInfo hit) => (Target, Hit) = (target, hit);

        /// <summary>What <see cref="AttackTest.AddTarget"/> returned.</summary>
        public int Target { get; }

        /// <summary>As the game would get it.</summary>
        public HitInfo Hit { get; }
    }

    /// <summary>
    /// Plays a prefab's attacks against placed targets, through its real components. A copy of it
    /// stands at the origin, facing +Z, in a world of its own, so Edit mode tests can use it.
    /// </summary>
    public sealed class AttackTest : IDisposable
    {
        readonly Rehearsal rehearsal;
        int targetCount;

        /// <summary>Copies a prefab or scene object that has been set up.</summary>
        public AttackTest(GameObject character) => rehearsal = new Rehearsal(CharacterSetup.CharacterOf(character));

        /// <summary>Places a sphere, which may move from its centre as the clip plays. Returns its number.</summary>
        public int AddTarget(Vector3 center, float radius, Vector3 velocity = default)
        {
            rehearsal.AddTarget(center, radius, velocity);
            return targetCount++;
        }

        /// <summary>Plays a clip once, with frames at (k + phase) / frameRate, and returns the hits in order.</summary>
        public IReadOnlyList<TargetHit> Play(AnimationClip clip, float frameRate, float phase = 0)
        {
            AttackAssert.Baked(rehearsal.Character.gameObject, clip);
            if (frameRate is not (>= 0.1f and <= 10000))
            {
                throw new ArgumentOutOfRangeException(nameof(frameRate), "Give from 0.1 to 10,000 frames a second.");
            }
            return rehearsal.Play(clip, Rehearsal.Frames(0, clip.length, frameRate, Mathf.Repeat(phase, 1)))
                .Select(each => new TargetHit(each.Target, each.Hit)).ToArray();
        }

        /// <summary>Destroys the copy and the targets.</summary>
        public void Dispose() => rehearsal.Dispose();
    }
}
