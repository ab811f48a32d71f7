using System;
using RigForge.Core.Interop;

namespace RigForge.Core
{
    /// <summary>All that steps change in a <see cref="HitWorld"/>, as it was on one frame.</summary>
    public sealed class HitWorldState : NativeObject
    {
        internal HitWorldState(ulong handle) : base(handle)
        {
        }
    }

    public sealed unsafe partial class HitWorld
    {
        /// <summary>Saves the world into a new state, which has room for the actors that it has now.</summary>
        public HitWorldState CreateState()
        {
            ulong state;
            Library.Check(Native.rf_hit_world_create_state(Handle, &state));
            return new HitWorldState(state);
        }

        /// <summary>Writes over a state. It allocates only if the world has outgrown it.</summary>
        public void Save(HitWorldState state) => Library.Check(Native.rf_hit_world_save(Handle, HandleOf(state)));

        /// <summary>
        /// Returns to a state of this world: the same frames then give the same hits, bit for bit.
        /// Which actors exist, and their capsules and owners, stay as they are.
        /// </summary>
        public void Restore(HitWorldState state) =>
            Library.Check(Native.rf_hit_world_restore(Handle, HandleOf(state)));

        static ulong HandleOf(HitWorldState state) => (state ?? throw new ArgumentNullException(nameof(state))).Handle;
    }
}
