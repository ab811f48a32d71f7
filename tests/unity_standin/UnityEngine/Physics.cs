using UnityEngine.SceneManagement;

namespace UnityEngine
{
    public enum QueryTriggerInteraction { Collide = 2 }
    public enum ForceMode { VelocityChange = 2 }

    public partial class Physics
    {
        public static void SyncTransforms() { }
    }

    /// <summary>It is always empty.</summary>
    public partial struct PhysicsScene
    {
        public int OverlapBox(Vector3 center, Vector3 halfExtents, Collider[] results, Quaternion orientation,
            int layerMask, QueryTriggerInteraction queryTriggerInteraction) => 0;
        public int OverlapCapsule(Vector3 point0, Vector3 point1, float radius, Collider[] results, int layerMask,
            QueryTriggerInteraction queryTriggerInteraction) => 0;
        public int CapsuleCast(Vector3 point1, Vector3 point2, float radius, Vector3 direction, RaycastHit[] results,
            float maxDistance, int layerMask, QueryTriggerInteraction queryTriggerInteraction) => 0;
    }

    public static partial class PhysicsSceneExtensions
    {
        public static PhysicsScene GetPhysicsScene(this Scene scene) => default;
    }

    public partial struct RaycastHit
    {
        public Collider collider => null;
        public float distance => 0;
        public Vector3 point => default;
        public Vector3 normal => default;
    }

    public partial class Rigidbody : Component
    {
        [field: SerializeField] public bool isKinematic { get; set; }

        public void AddForce(Vector3 force, ForceMode mode) { }
    }

    public partial class Collider : Component
    {
        [field: SerializeField] public bool isTrigger { get; set; }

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
