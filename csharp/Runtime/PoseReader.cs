using System;
using RigForge.Core;
using Unity.Collections;
using UnityEngine;
using UnityEngine.Jobs;

namespace RigForge
{
    /// <summary>Reads the world poses of many transforms in one job, on the calling thread.</summary>
    internal sealed class PoseReader : IDisposable
    {
        readonly Buffer<Transform> listed = new();
        TransformAccessArray transforms = new(64);
        NativeArray<BonePose> poses = new(64, Allocator.Persistent);

        /// <summary>None may be destroyed. The result lasts until the next call.</summary>
        public ReadOnlySpan<BonePose> Read(ReadOnlySpan<Transform> bones)
        {
            List(bones);
            if (poses.Length < bones.Length)
            {
                poses.Dispose();
                poses = new NativeArray<BonePose>(2 * bones.Length, Allocator.Persistent);
            }
            if (!bones.IsEmpty)
            {
                new Job { Poses = poses }.RunReadOnly(transforms);
            }
            return poses.AsReadOnlySpan()[..bones.Length];
        }

        public void Dispose()
        {
            if (transforms.isCreated)
            {
                transforms.Dispose();
                poses.Dispose();
            }
        }

        // Unity sorts the array again after any change, so a frame like the last makes none.
        void List(ReadOnlySpan<Transform> bones)
        {
            while (listed.Count > bones.Length)
            {
                transforms.RemoveAtSwapBack(--listed.Count);
            }
            for (int index = 0; index < bones.Length; index++)
            {
                if (index == listed.Count)
                {
                    transforms.Add(bones[index]);
                    listed.Add(bones[index]);
                }
                else if (!ReferenceEquals(listed.Span[index], bones[index]))
                {
                    transforms[index] = listed.Span[index] = bones[index];
                }
            }
        }

        struct Job : IJobParallelForTransform
        {
            public NativeArray<BonePose> Poses;

            public void Execute(int index, TransformAccess transform) =>
                Poses[index] = transform.isValid ? transform.localToWorldMatrix.ToCore() : default;
        }
    }
}
