using UnityEngine;

namespace RigForge
{
    /// <summary>A foot that has just landed.</summary>
    public readonly struct LocoFootstep
    {
        internal LocoFootstep(LocoCharacter character, int leg, Transform foot, Vector3 position, GroundPoint ground) =>
            (Character, Leg, Foot, Position, Ground) = (character, leg, foot, position, ground);

        /// <summary>Whose it is.</summary>
        public LocoCharacter Character { get; }

        /// <summary>Index into the profile's legs. Of two, 0 is the left.</summary>
        public int Leg { get; }

        /// <summary>Its bone.</summary>
        public Transform Foot { get; }

        /// <summary>The sole's lowest point, in the world.</summary>
        public Vector3 Position { get; }

        /// <summary>What it landed on. All zero where no ground was found.</summary>
        public GroundPoint Ground { get; }
    }
}
