using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>A striker's first touch of a target in one swing.</summary>
    public struct HitInfo
    {
        /// <summary>Shared by all hits of one swing, and by no other's.</summary>
        public long Swing { get; internal set; }

        /// <summary>The character or hitbox that dealt it.</summary>
        public HitDealer Attacker { get; internal set; }

        /// <summary>The striker's name; empty for a hitbox.</summary>
        public string Striker { get; internal set; }

        /// <summary>The striker's bone at the touch, from its space to the world's.</summary>
        public Matrix4x4 StrikerPose { get; internal set; }

        /// <summary>The clip whose window is open; null for a swing begun by hand.</summary>
        public AnimationClip Clip { get; internal set; }

        /// <summary>That clip's time at the touch, in seconds.</summary>
        public float ClipTime { get; internal set; }

        /// <summary>The attack that was given when the swing was begun by hand, if any.</summary>
        public AttackDefinition Attack { get; internal set; }

        /// <summary>What was hit: an actor, else a Rigidbody, else a collider. Never null.</summary>
        public GameObject Target { get; internal set; }

        /// <summary>The character or target that was hit, or whose shield or blade was.</summary>
        public HitActor Actor { get; internal set; }

        /// <summary>Index into the hurtboxes of that character's profile; otherwise -1.</summary>
        public int Hurtbox { get; internal set; }

        /// <summary>The bone that carries that hurtbox.</summary>
        public Transform Bone { get; internal set; }

        /// <summary>The Unity collider that was hit, if it was one.</summary>
        public Collider Collider { get; internal set; }

        /// <summary>What stopped the swing here. A blocked swing hits nothing more.</summary>
        public Block Block { get; internal set; }

        /// <summary>Seconds from the start of the frame.</summary>
        public float Time { get; internal set; }

        /// <summary>On the target's surface.</summary>
        public Vector3 Point { get; internal set; }

        /// <summary>Out of the target.</summary>
        public Vector3 Normal { get; internal set; }

        /// <summary>Of the striker where it touches, in metres per second.</summary>
        public Vector3 Velocity { get; internal set; }
    }
}
