namespace UnityEngine
{
    public enum ConfigurableJointMotion { Locked = 0, Limited = 1, Free = 2 }
    public enum RotationDriveMode { XYAndZ = 0, Slerp = 1 }
    public enum JointProjectionMode { None = 0, PositionAndRotation = 1 }

    public struct SoftJointLimit
    {
        [field: SerializeField] public float limit { get; set; }
        [field: SerializeField] public float bounciness { get; set; }
        [field: SerializeField] public float contactDistance { get; set; }
    }

    public struct SoftJointLimitSpring
    {
        [field: SerializeField] public float spring { get; set; }
        [field: SerializeField] public float damper { get; set; }
    }

    public struct JointDrive
    {
        [field: SerializeField] public float positionSpring { get; set; }
        [field: SerializeField] public float positionDamper { get; set; }
        [field: SerializeField] public float maximumForce { get; set; }
    }

    public class Joint : Component
    {
        [field: SerializeField] public Rigidbody connectedBody { get; set; }
        [field: SerializeField] public Vector3 axis { get; set; }
        [field: SerializeField] public Vector3 anchor { get; set; }
        [field: SerializeField] public Vector3 connectedAnchor { get; set; }
        [field: SerializeField] public bool autoConfigureConnectedAnchor { get; set; }
        [field: SerializeField] public bool enableCollision { get; set; }
        [field: SerializeField] public bool enablePreprocessing { get; set; }
        [field: SerializeField] public float breakForce { get; set; }
        [field: SerializeField] public float breakTorque { get; set; }

        public Vector3 currentForce { get; internal set; }
        public Vector3 currentTorque => default;
    }

    public class ConfigurableJoint : Joint
    {
        [field: SerializeField] public Vector3 secondaryAxis { get; set; }
        [field: SerializeField] public Vector3 targetPosition { get; set; }
        [field: SerializeField] public Vector3 targetVelocity { get; set; }
        [field: SerializeField] public Vector3 targetAngularVelocity { get; set; }
        [field: SerializeField] public ConfigurableJointMotion xMotion { get; set; }
        [field: SerializeField] public ConfigurableJointMotion yMotion { get; set; }
        [field: SerializeField] public ConfigurableJointMotion zMotion { get; set; }
        [field: SerializeField] public ConfigurableJointMotion angularXMotion { get; set; }
        [field: SerializeField] public ConfigurableJointMotion angularYMotion { get; set; }
        [field: SerializeField] public ConfigurableJointMotion angularZMotion { get; set; }
        [field: SerializeField] public SoftJointLimit linearLimit { get; set; }
        [field: SerializeField] public SoftJointLimit lowAngularXLimit { get; set; }
        [field: SerializeField] public SoftJointLimit highAngularXLimit { get; set; }
        [field: SerializeField] public SoftJointLimit angularYLimit { get; set; }
        [field: SerializeField] public SoftJointLimit angularZLimit { get; set; }
        [field: SerializeField] public SoftJointLimitSpring linearLimitSpring { get; set; }
        [field: SerializeField] public SoftJointLimitSpring angularXLimitSpring { get; set; }
        [field: SerializeField] public SoftJointLimitSpring angularYZLimitSpring { get; set; }
        [field: SerializeField] public JointDrive xDrive { get; set; }
        [field: SerializeField] public JointDrive yDrive { get; set; }
        [field: SerializeField] public JointDrive zDrive { get; set; }
        [field: SerializeField] public JointDrive angularXDrive { get; set; }
        [field: SerializeField] public JointDrive angularYZDrive { get; set; }
        [field: SerializeField] public JointDrive slerpDrive { get; set; }
        [field: SerializeField] public Quaternion targetRotation { get; set; }
        [field: SerializeField] public RotationDriveMode rotationDriveMode { get; set; }
        [field: SerializeField] public JointProjectionMode projectionMode { get; set; }
        [field: SerializeField] public float projectionDistance { get; set; }
        [field: SerializeField] public float projectionAngle { get; set; }
    }
}
