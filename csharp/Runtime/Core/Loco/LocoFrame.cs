using System;
using System.Numerics;

namespace RigForge.Core
{
    /// <summary>What a step is to do besides its usual work.</summary>
    [Flags]
    public enum LocoOptions
    {
        /// <summary>Nothing.</summary>
        None = 0,

        /// <summary>Forget the character's past, as when it leaves a pool.</summary>
        Restart = 1,

        /// <summary>Walk a figure of eight, whatever is wanted.</summary>
        Demo = 2,
    }

    /// <summary>What came of a step.</summary>
    [Flags]
    public enum LocoStates
    {
        /// <summary>The character stands, or the foot is in the air.</summary>
        None = 0,

        /// <summary>A number of this character is NaN or out of range. It stands still and keeps its pose.</summary>
        Refused = 1,

        /// <summary>Play the blend, and not the standing clip.</summary>
        Moving = 2,

        /// <summary>The foot landed on this frame.</summary>
        Landed = 4,

        /// <summary>The lock holds the foot.</summary>
        Pinned = 8,
    }

    /// <summary>What mover and lock both need to know of a character.</summary>
    public struct LocoFrame
    {
        /// <summary>What <see cref="LocoWorld.Add"/> gave.</summary>
        public int Character;

        /// <summary>For this step.</summary>
        public LocoOptions Flags;

        /// <summary>By the character's own clock. 0 holds everything as it is.</summary>
        public float DtSeconds;

        /// <summary>From 0 to 1: the weight of animation that moves the character itself.</summary>
        public float RootMotion;

        /// <summary>In the world, or on the platform that it rides. All vectors of a step are in that space.</summary>
        public BonePose Root;

        /// <summary>Usually the profile's.</summary>
        public LocoTuning Tuning;
    }

    /// <summary>What a mover is asked.</summary>
    public struct LocoWish
    {
        /// <summary>With the root as it stands before this frame's move.</summary>
        public LocoFrame Frame;

        /// <summary>The wanted velocity. What is not level for the character is ignored.</summary>
        public Vector3 Velocity;

        /// <summary>The blend's normalised time before this frame.</summary>
        public float Phase;
    }

    /// <summary>What to play and how to move.</summary>
    public struct LocoMove
    {
        /// <summary>The velocity to move at on this frame. It changes through a step.</summary>
        public Vector3 Played;

        /// <summary>Its mean over a stride, less what an obstacle holds back: the lock's velocity.</summary>
        public Vector3 Steady;

        /// <summary>The wish's velocity, or the demo's.</summary>
        public Vector3 Wanted;

        /// <summary>How many degrees right of the steady velocity the wanted one points.</summary>
        public float OffCourse;

        /// <summary>The parameter of a 1D blend.</summary>
        public float Speed;

        /// <summary>The first parameter of a 2D blend.</summary>
        public float Right;

        /// <summary>The second.</summary>
        public float Forward;

        /// <summary>The speed at which the blend is played.</summary>
        public float Rate;

        /// <summary>Where the phase will be after this frame, for a player that has no clock.</summary>
        public float Phase;

        /// <summary>Moving, or refused.</summary>
        public LocoStates Flags;
    }

    /// <summary>What a lock is told.</summary>
    public struct LocoStance
    {
        /// <summary>With the root as it stands after this frame's move.</summary>
        public LocoFrame Frame;

        /// <summary>The move's steady velocity, or that of a character that is moved in another way.</summary>
        public Vector3 Velocity;
    }

    /// <summary>The ground under a foot, going in, and what the foot did, coming out.</summary>
    public struct LocoFoot
    {
        /// <summary>Any point on the ground.</summary>
        public Vector3 GroundPoint;

        /// <summary>Zero where none was found: the foot then has the character's own floor.</summary>
        public Vector3 GroundNormal;

        /// <summary>The sole's lowest point: where a footstep is, and where to look for ground next.</summary>
        public Vector3 Sole;

        /// <summary>Landed, pinned or refused.</summary>
        public LocoStates Flags;
    }
}
