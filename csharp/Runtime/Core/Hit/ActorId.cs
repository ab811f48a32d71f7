using System;

namespace RigForge.Core
{
    /// <summary>An actor in one world. It goes stale when the actor is removed.</summary>
    public readonly struct ActorId : IEquatable<ActorId>
    {
        readonly uint index;
        readonly uint generation;

        /// <summary>Small, and used again after a removal, so it can index an array.</summary>
        public int Index => (int)index;

        /// <summary>True for the default value, which names nobody.</summary>
        public bool IsNone => generation == 0;

        /// <summary>Whether both name the same actor.</summary>
        public static bool operator ==(ActorId left, ActorId right) => left.Equals(right);

        /// <summary>Whether they name different actors.</summary>
        public static bool operator !=(ActorId left, ActorId right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(ActorId other) => index == other.index && generation == other.generation;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is ActorId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => (int)(generation ^ index << 16);

        /// <inheritdoc/>
        public override string ToString() => $"Actor {index}";
    }
}
