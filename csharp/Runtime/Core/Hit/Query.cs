using System.Numerics;

namespace RigForge.Core
{
    /// <summary>Which actors a query sees. Start from <see cref="All"/>.</summary>
    public struct QueryFilter
    {
        /// <summary>Usually the one who asks.</summary>
        public ActorId Ignore;

        /// <summary>Actors of this team are spared. 0 is no team.</summary>
        public int Team;

        /// <summary>A bit for each layer to look at.</summary>
        public int Layers;

        int flags;

        /// <summary>Every actor that can be hit.</summary>
        public static QueryFilter All => new() { Layers = ~0 };

        /// <summary>Finds invulnerable actors too, as a lock-on or a line of sight would.</summary>
        public bool SeesInvulnerable
        {
            readonly get => (flags & 1) != 0;
            set => flags = value ? flags | 1 : flags & ~1;
        }
    }

    /// <summary>What a query found on one actor.</summary>
    public struct QueryHit
    {
        /// <summary>Who it is.</summary>
        public ActorId Target;

        /// <summary>The hurtbox touched first, or the most deeply.</summary>
        public int Hurtbox;

        /// <summary>How many metres the ray or capsule had gone. 0 for an overlap.</summary>
        public float Distance;

        /// <summary>On the target's surface.</summary>
        public Vector3 Point;

        /// <summary>Out of the target.</summary>
        public Vector3 Normal;
    }
}
