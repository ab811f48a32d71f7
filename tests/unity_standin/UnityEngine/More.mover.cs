namespace UnityEngine
{
    public enum CollisionFlags { None = 0 }

    public partial class Physics
    {
        public const int DefaultRaycastLayers = ~4;
    }

    public partial struct PhysicsScene
    {
        public int Raycast(Vector3 origin, Vector3 direction, RaycastHit[] raycastHits, float maxDistance,
            int layerMask, QueryTriggerInteraction queryTriggerInteraction) => 0;
    }

    /// <summary>Nothing stops it but a floor at the height 0.</summary>
    public partial class CharacterController
    {
        public bool isGrounded { get; private set; }

        public CollisionFlags Move(Vector3 motion)
        {
            var place = transform.position + motion;
            (isGrounded, place.y) = (place.y <= 0, Mathf.Max(place.y, 0));
            transform.position = place;
            return CollisionFlags.None;
        }
    }

    public partial struct Quaternion
    {
        public static Quaternion LookRotation(Vector3 forward) => FromToRotation(Vector3.forward, forward);

        public static Quaternion RotateTowards(Quaternion from, Quaternion to, float maxDegreesDelta)
        {
            float cosine = System.Math.Abs(System.Numerics.Quaternion.Dot(from.Inner, to.Inner));
            float degrees = 360 / System.MathF.PI * System.MathF.Acos(System.Math.Min(cosine, 1));
            return degrees <= maxDegreesDelta
                ? to : Of(System.Numerics.Quaternion.Slerp(from.Inner, to.Inner, maxDegreesDelta / degrees));
        }
    }

    public partial class Transform
    {
        public Vector3 up => rotation * Vector3.up;
    }
}
