using System;

namespace UnityEngine
{
    public partial struct HumanLimit
    {
        public bool useDefaultValues { get; set; }
    }

    public partial struct HumanBone
    {
        public HumanLimit limit;

        public string boneName { get; set; }
        public string humanName { get; set; }
    }

    public partial struct SkeletonBone
    {
        public string name;
        public Vector3 position;
        public Quaternion rotation;
        public Vector3 scale;
    }

    public partial struct HumanDescription
    {
        public HumanBone[] human;
        public SkeletonBone[] skeleton;
    }

    /// <summary>It names bones, and retargets nothing.</summary>
    public partial class Avatar : Object
    {
        internal readonly HumanBone[] Human;

        internal Avatar(HumanBone[] human) => Human = human;
    }

    public partial class AvatarBuilder
    {
        public static Avatar BuildHumanAvatar(GameObject go, HumanDescription humanDescription) =>
            new(humanDescription.human);
        public static Avatar BuildGenericAvatar(GameObject go, string rootMotionTransformName) =>
            new(Array.Empty<HumanBone>());
    }
}
