#if UNITY_EDITOR
using System;
using RigForge.Core.Interop;

namespace RigForge.Core
{
    /// <summary>The library's side of a check: it asks for trials, and judges what it is told.</summary>
    internal sealed unsafe class RagdollJudge : NativeObject
    {
        public RagdollJudge(RagdollProfile profile, SampledRig rig, float step) : base(Create(profile, rig, step))
        {
        }

        public Json Ask() => Json.Parse(Library.Read(
            (buffer, capacity, length) => Native.rf_ragdoll_check_ask(Handle, buffer, capacity, length)));

        public void Tell(ReadOnlySpan<RigidPose> poses)
        {
            fixed (RigidPose* first = poses)
            {
                Library.Check(Native.rf_ragdoll_check_tell(Handle, (RfRigidPose*)first, (uint)poses.Length));
            }
        }

        static ulong Create(RagdollProfile profile, SampledRig rig, float step)
        {
            ulong handle;
            Library.Check(Native.rf_ragdoll_check_create(profile.Owner.Handle, rig.Handle, step, &handle));
            return handle;
        }
    }
}
#endif
