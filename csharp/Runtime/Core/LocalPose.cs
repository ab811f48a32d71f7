using System.Numerics;

namespace RigForge.Core
{
    /// <summary>A bone's place relative to its parent: scaled, then turned, then moved.</summary>
    public struct LocalPose
    {
        /// <summary>In the parent's units.</summary>
        public Vector3 Translation;

        /// <summary>Of unit length.</summary>
        public Quaternion Rotation;

        /// <summary>Along the bone's own axes.</summary>
        public Vector3 Scale;

        /// <summary>Leaves everything where it is.</summary>
        public static LocalPose Identity => new() { Rotation = Quaternion.Identity, Scale = Vector3.One };
    }
}
