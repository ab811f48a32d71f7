using System.Numerics;

namespace RigForge.Core
{
    /// <summary>A striker's first touch of a target.</summary>
    public struct Hit
    {
        /// <summary>Unique in the world, and shared by all hits of one swing.</summary>
        public long Swing;

        /// <summary>Whose striker it is.</summary>
        public ActorId Attacker;

        /// <summary>What it touched. For a <see cref="ObjectTouch"/> it is none, and its index is the key.</summary>
        public ActorId Target;

        /// <summary>Index into the attacker's strikers.</summary>
        public int Striker;

        /// <summary>Index into the target's hurtboxes; 0 for a plain shape; the index of a touch.</summary>
        public int Hurtbox;

        /// <summary>The clip whose window is open, or <see cref="PlayingClip.NoClip"/>.</summary>
        public int Clip;

        /// <summary>That clip's time at the touch.</summary>
        public float ClipTime;

        /// <summary>Seconds from the start of the frame.</summary>
        public float Time;

        /// <summary>The same as a share of the frame.</summary>
        public float Fraction;

        /// <summary>On the target's surface.</summary>
        public Vector3 Point;

        /// <summary>Out of the target, towards the striker.</summary>
        public Vector3 Normal;

        /// <summary>Of the striker where it touches, in metres per second.</summary>
        public Vector3 Velocity;

        /// <summary>The striker's bone at the touch.</summary>
        public BonePose StrikerPose;

        /// <summary>What stopped the swing here. A stopped swing hits nothing more.</summary>
        public Block Block;
    }
}
