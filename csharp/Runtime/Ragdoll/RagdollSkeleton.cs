using System;
using System.Linq;
using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>The bones that a ragdoll reads and moves. It can always give them back as they were animated.</summary>
    internal sealed class RagdollSkeleton
    {
        readonly Transform root;
        readonly CharacterProfile asset;
        readonly Vector3 bakedScale;
        readonly (bool IsMoved, Local Animated, Local Written)[] changes;

        public RagdollSkeleton(Transform root, CharacterProfile asset)
        {
            (this.root, this.asset, Data) = (root, asset, SectionOf(asset));
            bakedScale = Data.Description["root_scale"].ToVector();
            var all = asset.Loaded.FindBones(root, Data.PosedBones);
            Posed = Array.ConvertAll(Data.PosedBones, bone => all[bone]);
            OfBodies = Data.Parts.Select(part => all[part.Bone]).ToArray();
            changes = new (bool, Local, Local)[Posed.Length];
            var misplaced = Data.Description["landmarks"].Items.Where(landmark =>
                (all[landmark["bone"].Int].localPosition - landmark["position"].ToVector()).magnitude
                > landmark["tolerance"].Float);
            string names = string.Join(", ", misplaced.Select(landmark => all[landmark["bone"].Int].name));
            Mismatch = names.Length == 0 ? null : new Message(
                "skeleton-mismatch",
                $"{root.name} has other proportions than {asset.name} was baked for, at {names}",
                "Remove RigForge from it, and set it up again");
        }

        public RagdollProfile Data { get; }

        public Transform[] Posed { get; }

        public Transform[] OfBodies { get; }

        /// <summary>Null if it is the skeleton that was baked.</summary>
        public Message Mismatch { get; }

        /// <summary>Against the baked one. NaN if no rigid bodies can have it.</summary>
        public float Size
        {
            get
            {
                var scale = root.lossyScale;
                var (x, y, z) = (scale.x / bakedScale.x, scale.y / bakedScale.y, scale.z / bakedScale.z);
                bool isEven = Math.Max(Math.Abs(x - y), Math.Abs(z - y)) < 0.02f * y;
                return isEven && y is > 0.02f and < 50 ? y : float.NaN;
            }
        }

        public bool IsWhole => Array.TrueForAll(Posed, bone => bone != null);

        public void ReadJoints(Span<JointReading> readings)
        {
            Span<BonePose> bones = stackalloc BonePose[OfBodies.Length];
            for (int body = 0; body < bones.Length; body++)
            {
                bones[body] = OfBodies[body].localToWorldMatrix.ToCore();
            }
            // The profile may have been loaded anew since.
            SectionOf(asset).ReadJoints(bones, readings);
        }

        public void Write(ReadOnlySpan<RigidPose> locals)
        {
            for (int index = 0; index < Posed.Length; index++)
            {
                var (bone, pose) = (Posed[index], locals[index]);
                if (pose.Rotation == default)
                {
                    continue;
                }
                var animated = new Local(bone);
                if (bone == root)
                {
                    bone.SetPositionAndRotation(pose.Position.ToUnity(), pose.Rotation.ToUnity());
                }
                else
                {
                    bone.SetLocalPositionAndRotation(pose.Position.ToUnity(), pose.Rotation.ToUnity());
                }
                changes[index] = (true, animated, new Local(bone));
            }
        }

        /// <summary>
        /// An Animator writes only what its clips have, and nothing while it is off or culled. What
        /// still holds our value is put back, so that it never passes for animation.
        /// </summary>
        public void Restore()
        {
            for (int index = 0; index < Posed.Length; index++)
            {
                ref var change = ref changes[index];
                if (change.IsMoved && Posed[index] != null)
                {
                    var now = new Local(Posed[index]);
                    Posed[index].SetLocalPositionAndRotation(
                        now.IsAt(change.Written) ? change.Animated.Position : now.Position,
                        now.IsTurnedAs(change.Written) ? change.Animated.Rotation : now.Rotation);
                }
                change.IsMoved = false;
            }
        }

        static RagdollProfile SectionOf(CharacterProfile asset) => asset.Data.Ragdoll ?? throw new RigForgeException(
            "section-missing", $"{asset.name} has no Ragdoll section", "Choose Tools > RigForge > Ragdoll > Apply");

        readonly struct Local
        {
            public readonly Vector3 Position;
            public readonly Quaternion Rotation;

            public Local(Transform bone) => bone.GetLocalPositionAndRotation(out Position, out Rotation);

            // Unity's == has a tolerance.
            public bool IsAt(in Local other) => Position.ToCore() == other.Position.ToCore();

            public bool IsTurnedAs(in Local other) => Rotation.ToCore() == other.Rotation.ToCore();
        }
    }
}
