using RigForge.Core;
using UnityEngine;
using CoreQuaternion = System.Numerics.Quaternion;
using CoreVector = System.Numerics.Vector3;

namespace RigForge
{
    /// <summary>Only the types change: a bound profile is in Unity's space already.</summary>
    internal static class Conversions
    {
        public static CoreVector ToCore(this Vector3 vector) => new(vector.x, vector.y, vector.z);

        public static Vector3 ToUnity(this CoreVector vector) => new(vector.X, vector.Y, vector.Z);

        public static CoreQuaternion ToCore(this Quaternion turn) => new(turn.x, turn.y, turn.z, turn.w);

        public static Quaternion ToUnity(this CoreQuaternion turn) => new(turn.X, turn.Y, turn.Z, turn.W);

        public static BonePose ToCore(this Matrix4x4 matrix) => new()
        {
            XAxis = new CoreVector(matrix.m00, matrix.m10, matrix.m20),
            YAxis = new CoreVector(matrix.m01, matrix.m11, matrix.m21),
            ZAxis = new CoreVector(matrix.m02, matrix.m12, matrix.m22),
            Position = new CoreVector(matrix.m03, matrix.m13, matrix.m23),
        };

        public static Matrix4x4 ToUnity(this BonePose pose) => new(
            pose.XAxis.ToUnity(),
            pose.YAxis.ToUnity(),
            pose.ZAxis.ToUnity(),
            new Vector4(pose.Position.X, pose.Position.Y, pose.Position.Z, 1));

        public static Capsule ToCore(this HitCapsule capsule) =>
            new(capsule.A.ToCore(), capsule.B.ToCore(), capsule.Radius);

        public static HitCapsule ToUnity(this Capsule capsule) =>
            new(capsule.A.ToUnity(), capsule.B.ToUnity(), capsule.Radius);

        public static LocalPose LocalPoseOf(Transform node)
        {
            node.GetLocalPositionAndRotation(out var position, out var turn);
            var scale = node.localScale;
            return new() { Translation = position.ToCore(), Rotation = turn.ToCore(), Scale = scale.ToCore() };
        }

        /// <summary>As physics has it, whatever the transform says.</summary>
        public static RigidPose RigidPoseOf(Rigidbody body) =>
            new() { Position = body.position.ToCore(), Rotation = body.rotation.ToCore() };
    }
}
