namespace UnityEngine
{
    public enum ForceMode { Impulse = 1, VelocityChange = 2, Acceleration = 5 }
    public enum CollisionDetectionMode { Discrete = 0, ContinuousSpeculative = 3 }
    public enum PhysicsMaterialCombine { Average = 0, Multiply = 1, Minimum = 2, Maximum = 3 }

    public enum RigidbodyConstraints
    {
        None = 0,
        FreezePositionX = 2,
        FreezePositionY = 4,
        FreezePositionZ = 8,
        FreezeRotationX = 16,
        FreezeRotationY = 32,
        FreezeRotationZ = 64,
    }

    /// <summary>It keeps what it is told, and never moves by itself. What no prefab saves is not copied.</summary>
    public class Rigidbody : Component
    {
        Vector3 linear, angular, impulses, forces;
        bool isAsleep;

        [field: SerializeField] public bool isKinematic { get; set; }
        [field: SerializeField] public bool useGravity { get; set; } = true;
        [field: SerializeField] public float mass { get; set; } = 1;
        [field: SerializeField] public float linearDamping { get; set; }
        [field: SerializeField] public float angularDamping { get; set; } = 0.05f;
        [field: SerializeField] public Vector3 centerOfMass { get; set; }
        [field: SerializeField] public Vector3 inertiaTensor { get; set; }
        [field: SerializeField] public Quaternion inertiaTensorRotation { get; set; }
        [field: SerializeField] public CollisionDetectionMode collisionDetectionMode { get; set; }
        [field: SerializeField] public RigidbodyConstraints constraints { get; set; }
        public float maxAngularVelocity { get; set; } = 7;
        public float maxDepenetrationVelocity { get; set; } = 10;
        public int solverIterations { get; set; } = 6;
        public int solverVelocityIterations { get; set; } = 1;
        public Vector3 linearVelocity { get => linear; set => linear = Dynamic(value); }
        public Vector3 angularVelocity { get => angular; set => angular = Dynamic(value); }

        public Vector3 position
        {
            get => transform.position;
            set => transform.SetPositionAndRotation(value, rotation);
        }

        public Quaternion rotation
        {
            get => transform.rotation;
            set => transform.SetPositionAndRotation(position, value);
        }

        public void MovePosition(Vector3 position) => this.position = position;
        public void MoveRotation(Quaternion rotation) => this.rotation = rotation;
        public void Sleep() => (isAsleep, linear, angular) = (true, default, default);
        public void WakeUp() => isAsleep = false;
        public bool IsSleeping() => isAsleep;
        public Vector3 GetAccumulatedForce(float step) => forces + impulses * (1 / step);
        public void AddForceAtPosition(Vector3 force, Vector3 position, ForceMode mode) => AddForce(force, mode);

        public void AddForce(Vector3 force, ForceMode mode)
        {
            isAsleep = false;
            var given = isKinematic ? default : force * (mode == ForceMode.Impulse ? 1 : mass);
            (mode == ForceMode.Acceleration ? ref forces : ref impulses) += given;
        }

        Vector3 Dynamic(Vector3 velocity)
        {
            if (isKinematic)
            {
                Debug.LogError("A kinematic body takes no velocity.");
            }
            return velocity;
        }
    }

    public class PhysicsMaterial : Object
    {
        public PhysicsMaterial(string name) => this.name = name;

        public float staticFriction { get; set; }
        public float dynamicFriction { get; set; }
        public float bounciness { get; set; }
        public PhysicsMaterialCombine frictionCombine { get; set; }
        public PhysicsMaterialCombine bounceCombine { get; set; }
    }
}
