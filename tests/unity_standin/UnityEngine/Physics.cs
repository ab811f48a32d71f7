using System.Collections.Generic;
using UnityEngine.SceneManagement;

namespace UnityEngine
{
    public enum QueryTriggerInteraction { Ignore = 1, Collide = 2 }

    public partial class Physics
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
    }

    /// <summary>It is always empty.</summary>
    public partial struct PhysicsScene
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
    }

    public static partial class PhysicsSceneExtensions
    {
        public static PhysicsScene GetPhysicsScene(this Scene scene) => new() { Number = scene.Number };
    }

    public partial struct RaycastHit
    {
        public Collider collider => null;
        public float distance => 0;
        public Vector3 point => default;
        public Vector3 normal => default;
    }

    public partial class Collider : Component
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

    public partial class CharacterController : Collider { }

    public partial class BoxCollider : Collider
    {
        [field: SerializeField] public Vector3 size { get; set; }
    }

    public partial class MeshCollider : Collider
    {
        [field: SerializeField] public Mesh sharedMesh { get; set; }
        [field: SerializeField] public bool convex { get; set; }
    }

    public partial class SphereCollider : Collider
    {
        [field: SerializeField] public float radius { get; set; }
    }

    public partial class CapsuleCollider : Collider
    {
        [field: SerializeField] public float radius { get; set; }
        [field: SerializeField] public float height { get; set; }
    }
}
