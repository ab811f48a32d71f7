using RigForge.Core;
using UnityEngine;
using CoreRotation = System.Numerics.Quaternion;

namespace RigForge
{
    internal static class RigidPoses
    {
        public static Quaternion Turn(this in RigidPose pose) => Turn(pose.Rotation);

        public static Quaternion Turn(CoreRotation turn) => new(turn.X, turn.Y, turn.Z, turn.W);

        /// <summary>As physics has it, whatever the transform says.</summary>
        public static RigidPose Of(Rigidbody body)
        {
            var turn = body.rotation;
            return new RigidPose
            {
                Position = body.position.ToCore(),
                Rotation = new CoreRotation(turn.x, turn.y, turn.z, turn.w),
            };
        }
    }
}
