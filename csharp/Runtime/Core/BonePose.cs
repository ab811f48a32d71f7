using System.Numerics;

namespace RigForge.Core
{
    /// <summary>From a bone's space to the world's. A matrix, since bones may be mirrored.</summary>
    public struct BonePose
    {
        /// <summary>The bone's X axis, as long as its scale.</summary>
        public Vector3 XAxis;

        /// <summary>Its Y axis.</summary>
        public Vector3 YAxis;

        /// <summary>Its Z axis.</summary>
        public Vector3 ZAxis;

        /// <summary>Its origin, in metres.</summary>
        public Vector3 Position;

        /// <summary>A pose that is neither turned nor scaled.</summary>
        public static BonePose At(Vector3 position) => new()
        {
            XAxis = Vector3.UnitX,
            YAxis = Vector3.UnitY,
            ZAxis = Vector3.UnitZ,
            Position = position,
        };
    }
}
