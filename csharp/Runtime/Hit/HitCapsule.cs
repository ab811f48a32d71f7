using System;
using UnityEngine;

namespace RigForge
{
    /// <summary>Every point within a radius of a segment. A sphere has both ends alike.</summary>
    [Serializable]
    public struct HitCapsule
    {
        /// <summary>The centre of one cap.</summary>
        public Vector3 A;

        /// <summary>The centre of the other.</summary>
        public Vector3 B;

        /// <summary>In the units of the ends.</summary>
        [Min(0)] public float Radius;

        /// <summary>A capsule between two points.</summary>
        public HitCapsule(Vector3 a, Vector3 b, float radius) => (A, B, Radius) = (a, b, radius);

        /// <summary>A sphere.</summary>
        public static HitCapsule Sphere(Vector3 center, float radius) => new(center, center, radius);

        /// <summary>The capsule carried by a matrix. Under uneven scale the radius takes the largest.</summary>
        public readonly HitCapsule Transformed(Matrix4x4 matrix)
        {
            float scale = Mathf.Max(matrix.MultiplyVector(Vector3.right).magnitude, Mathf.Max(
                matrix.MultiplyVector(Vector3.up).magnitude, matrix.MultiplyVector(Vector3.forward).magnitude));
            return new HitCapsule(matrix.MultiplyPoint3x4(A), matrix.MultiplyPoint3x4(B), Radius * scale);
        }

        /// <summary>How far a point is from the surface; negative inside.</summary>
        internal readonly float Distance(Vector3 point)
        {
            var axis = B - A;
            float along = Vector3.Dot(point - A, axis) / Mathf.Max(axis.sqrMagnitude, 1e-20f);
            return (A + axis * Mathf.Clamp(along, 0, 1) - point).magnitude - Radius;
        }
    }
}
