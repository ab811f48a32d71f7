using System.Numerics;

namespace RigForge.Core
{
    /// <summary>Every point within a radius of a segment. A sphere has both ends alike.</summary>
    public struct Capsule
    {
        /// <summary>The centre of one cap.</summary>
        public Vector3 A;

        /// <summary>The centre of the other.</summary>
        public Vector3 B;

        /// <summary>In the units of the ends.</summary>
        public float Radius;

        /// <summary>A capsule between two points.</summary>
        public Capsule(Vector3 a, Vector3 b, float radius) => (A, B, Radius) = (a, b, radius);

        /// <summary>A sphere.</summary>
        public static Capsule Sphere(Vector3 center, float radius) => new(center, center, radius);

        internal static Capsule Read(Json json) => new(Point(json["a"]), Point(json["b"]), json["radius"].Float);

        static Vector3 Point(Json json) => new(json.Items[0].Float, json.Items[1].Float, json.Items[2].Float);
    }
}
