using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>A plan's JSON as Unity's values. Nothing is converted: a plan is in Unity's terms.</summary>
    internal static class PlanValues
    {
        public static Vector3 ToVector(this Json json) =>
            new(json.Items[0].Float, json.Items[1].Float, json.Items[2].Float);

        public static Quaternion ToRotation(this Json json) =>
            new(json.Items[0].Float, json.Items[1].Float, json.Items[2].Float, json.Items[3].Float);

        public static (Vector3 Position, Quaternion Rotation) ToPose(this Json json) =>
            (json["position"].ToVector(), json["rotation"].ToRotation());

        public static JointDrive ToDrive(this Json json) => new()
        {
            positionSpring = json["position_spring"].Float,
            positionDamper = json["position_damper"].Float,
            maximumForce = json["maximum_force"].Float,
        };

        public static SoftJointLimit ToLimit(this Json json) => new()
        {
            limit = json["limit"].Float,
            bounciness = json["bounciness"].Float,
            contactDistance = json["contact_distance"].Float,
        };

        public static SoftJointLimitSpring ToSpring(this Json json) =>
            new() { spring = json["spring"].Float, damper = json["damper"].Float };

        public static ConfigurableJointMotion ToMotion(this Json json) => json.Text switch
        {
            "locked" => ConfigurableJointMotion.Locked,
            "limited" => ConfigurableJointMotion.Limited,
            _ => ConfigurableJointMotion.Free,
        };

        public static PhysicsMaterialCombine ToCombine(this Json json) => json.Text switch
        {
            "minimum" => PhysicsMaterialCombine.Minimum,
            "multiply" => PhysicsMaterialCombine.Multiply,
            "maximum" => PhysicsMaterialCombine.Maximum,
            _ => PhysicsMaterialCombine.Average,
        };
    }
}
