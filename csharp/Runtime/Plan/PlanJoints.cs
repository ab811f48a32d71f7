using System.Collections.Generic;
using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>A plan's joints as ConfigurableJoints, field by field.</summary>
    internal static class PlanJoints
    {
        /// <summary>The bodies must stand as the plan has them: Unity takes the joint's zero from that.</summary>
        public static ConfigurableJoint Add(Json json, IReadOnlyList<Rigidbody> bodies)
        {
            var joint = bodies[json["body"].Int].gameObject.AddComponent<ConfigurableJoint>();
            joint.connectedBody = json["connected_body"].IsNull ? null : bodies[json["connected_body"].Int];
            joint.anchor = json["anchor"].ToVector();
            joint.axis = json["axis"].ToVector();
            joint.secondaryAxis = json["secondary_axis"].ToVector();
            joint.autoConfigureConnectedAnchor = json["connected_anchor"].IsNull;
            if (!joint.autoConfigureConnectedAnchor)
            {
                joint.connectedAnchor = json["connected_anchor"].ToVector();
            }
            SetLimits(joint, json);
            SetDrives(joint, json);
            joint.projectionMode = json["projection_distance"].IsNull
                ? JointProjectionMode.None : JointProjectionMode.PositionAndRotation;
            joint.projectionDistance = json["projection_distance"].Float;
            joint.projectionAngle = json["projection_angle"].Float;
            joint.breakForce = json["break_force"].IsNull ? float.PositiveInfinity : json["break_force"].Float;
            joint.breakTorque = json["break_torque"].IsNull ? float.PositiveInfinity : json["break_torque"].Float;
            joint.enableCollision = json["enable_collision"].IsTrue;
            joint.enablePreprocessing = json["enable_preprocessing"].IsTrue;
            return joint;
        }

        public static void SetDrives(ConfigurableJoint joint, Json json)
        {
            var (linear, rotation) = (json["linear_drives"].Map(PlanValues.ToDrive), json["rotation_drive"]);
            (joint.xDrive, joint.yDrive, joint.zDrive) = (linear[0], linear[1], linear[2]);
            joint.targetPosition = json["target_position"].ToVector();
            joint.targetVelocity = json["target_velocity"].ToVector();
            joint.targetRotation = json["target_rotation"].ToRotation();
            joint.targetAngularVelocity = json["target_angular_velocity"].ToVector();
            if (rotation["mode"].Text == "slerp")
            {
                (joint.rotationDriveMode, joint.slerpDrive) = (RotationDriveMode.Slerp, rotation.ToDrive());
            }
            else
            {
                joint.rotationDriveMode = RotationDriveMode.XYAndZ;
                (joint.angularXDrive, joint.angularYZDrive) = (rotation["x"].ToDrive(), rotation["yz"].ToDrive());
            }
        }

        static void SetLimits(ConfigurableJoint joint, Json json)
        {
            var linear = json["linear_motion"].Map(PlanValues.ToMotion);
            var angular = json["angular_motion"].Map(PlanValues.ToMotion);
            (joint.xMotion, joint.yMotion, joint.zMotion) = (linear[0], linear[1], linear[2]);
            (joint.angularXMotion, joint.angularYMotion, joint.angularZMotion) = (angular[0], angular[1], angular[2]);
            joint.linearLimit = json["linear_limit"].ToLimit();
            joint.lowAngularXLimit = json["low_angular_x_limit"].ToLimit();
            joint.highAngularXLimit = json["high_angular_x_limit"].ToLimit();
            joint.angularYLimit = json["angular_y_limit"].ToLimit();
            joint.angularZLimit = json["angular_z_limit"].ToLimit();
            joint.linearLimitSpring = json["linear_limit_spring"].ToSpring();
            joint.angularXLimitSpring = json["angular_x_limit_spring"].ToSpring();
            joint.angularYZLimitSpring = json["angular_yz_limit_spring"].ToSpring();
        }
    }
}
