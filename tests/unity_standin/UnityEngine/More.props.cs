using System;

namespace UnityEngine
{
    public enum PrimitiveType { Cube = 3 }

    public partial class TextAsset : Object
    {
        public TextAsset(string text) { }
    }

    public partial class Object
    {
        public static T Instantiate<T>(
            T original, Vector3 position, Quaternion rotation, Transform parent) where T : Object
        {
            var copy = Instantiate(original, parent);
            ((GameObject)(Object)copy).transform.SetPositionAndRotation(position, rotation);
            return copy;
        }
    }

    public sealed partial class GameObject
    {
        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            var made = new GameObject(type.ToString());
            Array.ForEach(
                new[] { typeof(MeshFilter), typeof(MeshRenderer), typeof(BoxCollider) }, part => made.Attach(part));
            return made;
        }

        public Component AddComponent(Type componentType) => Attach(componentType);
    }

    public partial class Animator
    {
        [field: SerializeField] public bool animatePhysics { get; set; }
    }

    public partial class Joint
    {
        public Vector3 currentForce { get; internal set; }
        public Vector3 currentTorque => default;
    }

    public partial class Physics
    {
        public static int defaultSolverIterations { get; set; } = 6;
        public static int defaultSolverVelocityIterations { get; set; } = 1;
        public static float defaultContactOffset { get; set; } = 0.01f;
        public static float bounceThreshold { get; set; } = 2;
        public static float sleepThreshold { get; set; } = 0.005f;
        public static float defaultMaxAngularSpeed { get; set; } = 50;
        public static float defaultMaxDepenetrationVelocity { get; set; } = 10;
        public static bool improvedPatchFriction { get; set; }
    }

    public partial struct LayerMask
    {
        internal static readonly string[] Names = new string[32];

        public static string LayerToName(int layer) => Names[layer] ?? "";
    }

    public partial struct Quaternion
    {
        public Quaternion normalized => Of(Inner);
    }
}
