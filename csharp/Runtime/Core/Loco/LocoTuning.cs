using System;

namespace RigForge.Core
{
    /// <summary>How mover and lock behave. Start from the profile's.</summary>
    [Serializable]
    public struct LocoTuning
    {
        /// <summary>How fast the velocity may change, in m/s a second. 0 is at once.</summary>
        public float Acceleration;

        /// <summary>From 0 to 1: the character stands below this share of the slowest stride's speed.</summary>
        public float IdleBelow;

        /// <summary>From 0 to 180 degrees: how far it moves off its feet's way in a gap of the blend.</summary>
        public float Steer;

        /// <summary>From 0.01 to 1 leg lengths: the lock lets go this far from the animated foot.</summary>
        public float LockReach;

        /// <summary>From 1 to 90 degrees: the most that the lock turns a foot.</summary>
        public float LockTwist;

        /// <summary>From 0.01 to 2 seconds: about how long a foot takes to return.</summary>
        public float LockRelease;

        internal static LocoTuning Read(Json json) => new()
        {
            Acceleration = json["acceleration_mps2"].Float,
            IdleBelow = json["idle_below"].Float,
            Steer = json["steer_deg"].Float,
            LockReach = json["lock_reach"].Float,
            LockTwist = json["lock_twist_deg"].Float,
            LockRelease = json["lock_release_s"].Float,
        };
    }
}
