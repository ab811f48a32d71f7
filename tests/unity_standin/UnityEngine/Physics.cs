using System.Collections.Generic;
using UnityEngine.SceneManagement;

namespace UnityEngine
{
    public enum CollisionFlags { None = 0 }
    public enum QueryTriggerInteraction { Ignore = 1, Collide = 2 }

    public class Physics
    {
        public static Vector3 gravity { get; set; } = new(0, -9.81f, 0);
        public static PhysicsScene defaultPhysicsScene => default;

        public static void SyncTransforms() { }
        public static bool GetIgnoreCollision(Collider collider1, Collider collider2) =>
            collider1.Ignored.Contains(collider2);

        public static void IgnoreCollision(Collider collider1, Collider collider2, bool ignore)
        {
            if (!collider1.enabled || !collider2.enabled)
            {
                Debug.LogError("Both colliders must be enabled.");
            }
            _ = ignore ? collider1.Ignored.Add(collider2) : collider1.Ignored.Remove(collider2);
            _ = ignore ? collider2.Ignored.Add(collider1) : collider2.Ignored.Remove(collider1);
        }

        public const int DefaultRaycastLayers = ~4;

        public static int defaultSolverIterations { get; set; } = 6;
        public static int defaultSolverVelocityIterations { get; set; } = 1;
        public static float defaultContactOffset { get; set; } = 0.01f;
        public static float bounceThreshold { get; set; } = 2;
        public static float sleepThreshold { get; set; } = 0.005f;
        public static float defaultMaxAngularSpeed { get; set; } = 50;
        public static float defaultMaxDepenetrationVelocity { get; set; } = 10;
        public static bool improvedPatchFriction { get; set; }
    }

    /// <summary>It is always empty.</summary>
    public struct PhysicsScene
    {
        internal int Number;

        public static bool operator ==(PhysicsScene lhs, PhysicsScene rhs) => lhs.Number == rhs.Number;
        public static bool operator !=(PhysicsScene lhs, PhysicsScene rhs) => !(lhs == rhs);
        public override bool Equals(object other) => other is PhysicsScene scene && scene == this;
        public override int GetHashCode() => Number;
        public void Simulate(float step) { }
        public int OverlapBox(Vector3 center, Vector3 halfExtents, Collider[] results, Quaternion orientation,
            int layerMask, QueryTriggerInteraction queryTriggerInteraction) => 0;
        public int OverlapCapsule(Vector3 point0, Vector3 point1, float radius, Collider[] results, int layerMask,
            QueryTriggerInteraction queryTriggerInteraction) => 0;
        public int CapsuleCast(Vector3 point1, Vector3 point2, float radius, Vector3 direction, RaycastHit[] results,
            float maxDistance, int layerMask, QueryTriggerInteraction queryTriggerInteraction) => 0;

        public int Raycast(Vector3 origin, Vector3 direction, RaycastHit[] raycastHits, float maxDistance,
            int layerMask, QueryTriggerInteraction queryTriggerInteraction) => 0;
    }

    public static class PhysicsSceneExtensions
    {
        public static PhysicsScene GetPhysicsScene(this Scene scene) => new() { Number = scene.Number };
    }

    public struct RaycastHit
    {
        public Collider collider => null;
        public float distance => 0;
        public Vector3 point => default;
        public Vector3 normal => default;
    }

    public class Collider : Component
    {
        internal readonly HashSet<Collider> Ignored = new();

        [field: SerializeField] public bool enabled { get; set; } = true;
        [field: SerializeField] public bool isTrigger { get; set; }
        [field: SerializeField] public PhysicsMaterial sharedMaterial { get; set; }
        [field: SerializeField] public LayerMask excludeLayers { get; set; }

        public Rigidbody attachedRigidbody
        {
            get
            {
                Rigidbody body = null;
                for (var node = transform; node is not null && !node.TryGetComponent(out body);)
                {
                    node = node.parent;
                }
                return body;
            }
        }

        public Vector3 ClosestPointOnBounds(Vector3 position) => position;
    }

    public class CharacterController : Collider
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

    public class BoxCollider : Collider
    {
        [field: SerializeField] public Vector3 size { get; set; }
    }

    public class MeshCollider : Collider
    {
        [field: SerializeField] public Mesh sharedMesh { get; set; }
        [field: SerializeField] public bool convex { get; set; }
    }

    public class SphereCollider : Collider
    {
        [field: SerializeField] public float radius { get; set; }
    }

    public class CapsuleCollider : Collider
    {
        [field: SerializeField] public float radius { get; set; }
        [field: SerializeField] public float height { get; set; }
    }
}
