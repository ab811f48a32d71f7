using N = System.Numerics;

namespace UnityEngine
{
    public partial struct Quaternion
    {
        public static Quaternion operator *(Quaternion lhs, Quaternion rhs) => Of(lhs.Inner * rhs.Inner);
        public static Quaternion Inverse(Quaternion rotation) => Of(N.Quaternion.Conjugate(rotation.Inner));
    }

    public partial class Transform
    {
        // Like Unity's, it is the product of the local rotations, each mirrored by the scale above it.
        public Quaternion rotation
        {
            get
            {
                var turn = localRotation;
                for (var above = parent; above is not null; above = above.parent)
                {
                    turn = above.localRotation * above.Mirrored(turn);
                }
                return turn;
            }
            set => localRotation = parent is null ? value : parent.Inward(value);
        }

        public void GetLocalPositionAndRotation(out Vector3 localPosition, out Quaternion localRotation) =>
            (localPosition, localRotation) = (this.localPosition, this.localRotation);

        public void SetLocalPositionAndRotation(Vector3 localPosition, Quaternion localRotation) =>
            (this.localPosition, this.localRotation) = (localPosition, localRotation);

        public void SetPositionAndRotation(Vector3 position, Quaternion rotation)
        {
            localPosition = parent is null ? position : parent.worldToLocalMatrix.MultiplyPoint3x4(position);
            this.rotation = rotation;
        }

        Quaternion Inward(Quaternion turn) =>
            Mirrored(Quaternion.Inverse(localRotation) * (parent is null ? turn : parent.Inward(turn)));

        Quaternion Mirrored(Quaternion turn)
        {
            var (x, y, z) = (localScale.x < 0 ? -1 : 1, localScale.y < 0 ? -1 : 1, localScale.z < 0 ? -1 : 1);
            return new Quaternion(turn.x * y * z, turn.y * x * z, turn.z * x * y, turn.w);
        }
    }

    public partial class Time
    {
        public static float fixedDeltaTime { get; set; } = 0.02f;
    }

    public partial struct Color
    {
        public static Color cyan => default;
        public static Color magenta => default;
    }

    public sealed partial class RangeAttribute : System.Attribute { public RangeAttribute(float min, float max) { } }
}

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt16 = 0, UInt32 = 1 }
}

namespace UnityEngine
{
    public sealed partial class Mesh
    {
        public Rendering.IndexFormat indexFormat { get; set; }
    }
}

namespace UnityEngine.SceneManagement
{
    public partial struct Scene
    {
        internal int Number;

        public static bool operator ==(Scene lhs, Scene rhs) => lhs.Number == rhs.Number;
        public static bool operator !=(Scene lhs, Scene rhs) => !(lhs == rhs);
        public override bool Equals(object other) => other is Scene scene && scene == this;
        public override int GetHashCode() => Number;
    }

    public partial class SceneManager
    {
        public static void MoveGameObjectToScene(GameObject go, Scene scene) { }
    }
}
