using System;
using System.Numerics;
using RigForge.Core.Interop;

namespace RigForge.Core
{
    /// <summary>One character's ragdoll in the library.</summary>
    internal sealed unsafe class RagdollActor : NativeObject
    {
        public RagdollActor(RagdollProfile profile, float size) : base(Create(profile, size))
        {
        }

        /// <summary>One call for all ragdolls: after the animation, or else before a physics step.</summary>
        public static void Step(in RagdollBatch batch, float deltaTime, bool isFrame)
        {
            fixed (RagdollEntry* entries = batch.Entries)
            fixed (RagdollStatus* statuses = batch.Statuses)
            fixed (BonePose* bones = batch.Bones)
            fixed (RigidPose* locals = batch.Locals, bodies = batch.Bodies)
            fixed (RagdollOrder* orders = batch.Orders)
            {
                var native = new RfRagdollBatch
                {
                    entries = (RfRagdollEntry*)entries,
                    statuses = (RfRagdollStatus*)statuses,
                    bones = (RfPose*)bones,
                    locals = (RfRigidPose*)locals,
                    bodies = (RfRigidPose*)bodies,
                    orders = (RfRagdollOrder*)orders,
                    entry_count = (uint)Math.Min(batch.Entries.Length, batch.Statuses.Length),
                    bone_count = (uint)Math.Min(batch.Bones.Length, batch.Locals.Length),
                    body_count = (uint)Math.Min(batch.Bodies.Length, batch.Orders.Length),
                    dt_s = deltaTime,
                };
                Library.Check(isFrame ? Native.rf_ragdolls_show(&native) : Native.rf_ragdolls_guide(&native));
            }
        }

        /// <summary>The body to push, and the point in its space.</summary>
        public (int Body, Vector3 Point) Strike(Vector3 point)
        {
            uint body;
            Vector3 onBody;
            Library.Check(Native.rf_ragdoll_strike(Handle, (RfVec3*)&point, &body, (RfVec3*)&onBody));
            return ((int)body, onBody);
        }

        static ulong Create(RagdollProfile profile, float size)
        {
            ulong handle;
            Library.Check(Native.rf_ragdoll_create(profile.Owner.Handle, size, &handle));
            return handle;
        }
    }
}
