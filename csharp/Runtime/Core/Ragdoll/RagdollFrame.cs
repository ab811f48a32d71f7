using System;
using System.Numerics;

// The library writes these fields. rigforge.h documents them.
#pragma warning disable CS0649

namespace RigForge.Core
{
    [Flags]
    internal enum RagdollWishes
    {
        Limp = 1,
        Powered = 2,
        Reset = 4,
    }

    [Flags]
    internal enum RagdollNews
    {
        Started = 1,
        Settled = 2,
        Asleep = 4,
        FaceUp = 8,
        Broken = 16,
    }

    internal struct RigidPose
    {
        public Vector3 Position;
        public Quaternion Rotation;
    }

    internal struct RagdollEntry
    {
        public ulong Ragdoll;
        public int FirstBone, FirstBody;
        public RagdollWishes Wishes;
        public float RiseTime, SettleSpeed, SettleTime;
        public float Trunk, LeftArm, RightArm, LeftLeg, RightLeg;
        public int Reserved;
    }

    internal struct RagdollStatus
    {
        public int State;
        public RagdollNews News;
        public float Closing;
        public RigidPose RiseRoot;

        // HasFlag boxes on some runtimes.
        public readonly bool Has(RagdollNews news) => (News & news) != 0;
    }

    internal struct RagdollOrder
    {
        public ulong Ignored;
        public RigidPose Pose;
        public Vector3 LinearVelocity, AngularVelocity;
        public Quaternion TargetRotation;
        public float Spring, Damper, Gravity;
    }

    /// <summary>The arrays of one step. Each output is as long as the input above it.</summary>
    internal ref struct RagdollBatch
    {
        public ReadOnlySpan<RagdollEntry> Entries;
        public Span<RagdollStatus> Statuses;
        public ReadOnlySpan<BonePose> Bones;
        public Span<RigidPose> Locals;
        public ReadOnlySpan<RigidPose> Bodies;
        public Span<RagdollOrder> Orders;
    }
}
