using System;
using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>
    /// Reads and sets the bones of a lock. An Animator writes only what its clips key, and nothing while
    /// it is culled. So whatever is still as the lock left it counts as what was animated before.
    /// </summary>
    internal sealed class LocoBones
    {
        /// <summary>Unity normalises a rotation as it is set.</summary>
        const float SameRotation = 1e-12f;

        readonly Transform[] nodes;
        readonly LocalPose[] animated, shown;
        bool areChanged;

        /// <summary>The root comes first.</summary>
        public LocoBones(Transform[] nodes) =>
            (this.nodes, animated, shown) = (nodes, new LocalPose[nodes.Length], new LocalPose[nodes.Length]);

        /// <summary>Adds the animated poses. A destroyed bone's is flat, which the library refuses.</summary>
        public void Read(Buffer<LocalPose> poses)
        {
            poses.Add(LocalPose.Identity);
            for (int index = 1; index < nodes.Length; index++)
            {
                poses.Add(animated[index] = nodes[index] != null ? Animated(index) : default);
            }
        }

        public void Write(ReadOnlySpan<LocalPose> poses)
        {
            for (int index = 1; index < nodes.Length; index++)
            {
                Set(nodes[index], shown[index] = poses[index]);
            }
            areChanged = true;
        }

        /// <summary>Takes back what the lock did.</summary>
        public void Release()
        {
            for (int index = 1; areChanged && index < nodes.Length; index++)
            {
                if (nodes[index] != null)
                {
                    Set(nodes[index], Animated(index));
                }
            }
            areChanged = false;
        }

        public static void Set(Transform node, in LocalPose pose) =>
            node.SetLocalPositionAndRotation(pose.Translation.ToUnity(), pose.Rotation.ToUnity());

        LocalPose Animated(int index)
        {
            var pose = Conversions.LocalPoseOf(nodes[index]);
            if (areChanged && pose.Translation == shown[index].Translation)
            {
                pose.Translation = animated[index].Translation;
            }
            if (areChanged && (pose.Rotation - shown[index].Rotation).LengthSquared() < SameRotation)
            {
                pose.Rotation = animated[index].Rotation;
            }
            return pose;
        }
    }
}
