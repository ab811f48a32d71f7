using System;
using System.Collections.Generic;
using RigForge.Core.Interop;

namespace RigForge.Core
{
    /// <summary>A baked character. All its instances share one.</summary>
    public sealed unsafe class Profile : NativeObject
    {
        Profile(ulong handle) : base(handle)
        {
            var json = Json.Parse(Library.Read((buffer, capacity, length) =>
                Native.rf_profile_describe(handle, buffer, capacity, length)));
            Name = json["name"].Text;
            BoneNames = json["bones"].Map(bone => bone["name"].Text);
            Hit = json["hit"].IsNull ? null : new HitProfile(json["hit"]);
            Loco = json["loco"].IsNull ? null : new LocoProfile(json["loco"]);
            Ragdoll = json["ragdoll"].IsNull ? null : new RagdollProfile(this, json["ragdoll"]);
        }

        /// <summary>The model's name.</summary>
        public string Name { get; }

        /// <summary>Every bone index points into this list. Parents come first.</summary>
        public IReadOnlyList<string> BoneNames { get; }

        /// <summary>Strikers, hurtboxes and attacks, or null if Hit was not baked.</summary>
        public HitProfile? Hit { get; }

        /// <summary>Strides and the speed map, or null if Loco was not baked.</summary>
        public LocoProfile? Loco { get; }

        /// <summary>Bodies and joints, or null if Ragdoll was not baked.</summary>
        public RagdollProfile? Ragdoll { get; }

        /// <summary>Loads the bytes of a .rfprofile file.</summary>
        public static Profile Load(ReadOnlySpan<byte> bytes)
        {
            Library.Require();
            ulong handle;
            fixed (byte* start = bytes)
            {
                Library.Check(Native.rf_profile_load(start, (uint)bytes.Length, &handle));
            }
            return new Profile(handle);
        }
    }
}
