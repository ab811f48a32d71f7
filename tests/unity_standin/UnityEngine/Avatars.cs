using System;

namespace UnityEngine
{
    public struct HumanLimit
    {
        public bool useDefaultValues { get; set; }
    }

    public struct HumanBone
    {
        public HumanLimit limit;

        public string boneName { get; set; }
        public string humanName { get; set; }
    }

    public struct SkeletonBone
    {
        public string name;
        public Vector3 position;
        public Quaternion rotation;
        public Vector3 scale;
    }

    public struct HumanDescription
    {
        public HumanBone[] human;
        public SkeletonBone[] skeleton;
    }

    /// <summary>It names bones, and retargets nothing.</summary>
    public class Avatar : Object
    {
        internal readonly HumanBone[] Human;

        internal Avatar(HumanBone[] human) => Human = human;
    }

    public struct HumanPose
    {
        public Vector3 bodyPosition;
        public Quaternion bodyRotation;
        public float[] muscles;
    }

    /// <summary>Its muscles are always slack.</summary>
    public class HumanPoseHandler : IDisposable
    {
        public HumanPoseHandler(Avatar avatar, Transform root) { }

        public void GetHumanPose(ref HumanPose humanPose) =>
            (humanPose.bodyRotation, humanPose.muscles) =
                (Quaternion.identity, new float[HumanTrait.MuscleName.Length]);
        public void Dispose() { }
    }

    public class HumanTrait
    {
        public static string[] MuscleName =>
            new[] { "Left Foot Up-Down", "Left Thumb 1 Stretched", "Right Little Spread" };
    }

    public class AvatarBuilder
    {
        public static Avatar BuildHumanAvatar(GameObject go, HumanDescription humanDescription) =>
            new(humanDescription.human);
        public static Avatar BuildGenericAvatar(GameObject go, string rootMotionTransformName) =>
            new(Array.Empty<HumanBone>());
    }
}
