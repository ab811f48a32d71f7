using System;
using N = System.Numerics;

namespace UnityEngine
{
    public struct Mathf
    {
        public static float Max(float a, float b) => Math.Max(a, b);
        public static float Clamp(float value, float min, float max) => Math.Min(Math.Max(value, min), max);
        public static float Repeat(float t, float length) => t - MathF.Floor(t / length) * length;
    }

    public struct Rect
    {
    }

    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);
    }

    [Serializable]
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 zero => default;
        public static Vector3 one => new(1, 1, 1);
        public static Vector3 right => new(1, 0, 0);
        public static Vector3 up => new(0, 1, 0);
        public static Vector3 down => new(0, -1, 0);
        public static Vector3 forward => new(0, 0, 1);
        public float sqrMagnitude => Dot(this, this);
        public float magnitude => MathF.Sqrt(sqrMagnitude);
        public Vector3 normalized => magnitude > 1e-5f ? this * (1 / magnitude) : zero;
        internal N.Vector3 Inner => new(x, y, z);

        public static Vector3 operator +(Vector3 a, Vector3 b) => Of(a.Inner + b.Inner);
        public static Vector3 operator -(Vector3 a, Vector3 b) => Of(a.Inner - b.Inner);
        public static Vector3 operator -(Vector3 a) => Of(-a.Inner);
        public static Vector3 operator *(Vector3 a, float d) => Of(a.Inner * d);
        public static float Dot(Vector3 lhs, Vector3 rhs) => N.Vector3.Dot(lhs.Inner, rhs.Inner);
        internal static Vector3 Of(N.Vector3 inner) => new(inner.X, inner.Y, inner.Z);
    }

    public struct Vector4
    {
        public float x, y, z, w;

        public Vector4(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);

        public float this[int index] => index switch { 0 => x, 1 => y, 2 => z, _ => w };

        public static implicit operator Vector4(Vector3 v) => new(v.x, v.y, v.z, 0);
        public static Vector4 operator *(Vector4 a, float d) => new(a.x * d, a.y * d, a.z * d, a.w * d);
        public static float Dot(Vector4 a, Vector4 b) => a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    }

    public struct Quaternion
    {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);

        public static Quaternion identity => new(0, 0, 0, 1);
        internal N.Quaternion Inner => new(x, y, z, w);

        public static Vector3 operator *(Quaternion rotation, Vector3 point) =>
            Vector3.Of(N.Vector3.Transform(point.Inner, rotation.Inner));

        public static Quaternion AngleAxis(float angle, Vector3 axis) =>
            Of(N.Quaternion.CreateFromAxisAngle(axis.normalized.Inner, angle * MathF.PI / 180));

        public static Quaternion FromToRotation(Vector3 fromDirection, Vector3 toDirection)
        {
            var (from, to) = (fromDirection.normalized.Inner, toDirection.normalized.Inner);
            float w = 1 + N.Vector3.Dot(from, to);
            return w < 1e-6f ? new Quaternion(1, 0, 0, 0) : Of(new N.Quaternion(N.Vector3.Cross(from, to), w));
        }

        internal static Quaternion Of(N.Quaternion inner)
        {
            inner = N.Quaternion.Normalize(inner);
            return new Quaternion(inner.X, inner.Y, inner.Z, inner.W);
        }

        public static Quaternion LookRotation(Vector3 forward) => FromToRotation(Vector3.forward, forward);

        public static Quaternion RotateTowards(Quaternion from, Quaternion to, float maxDegreesDelta)
        {
            float cosine = System.Math.Abs(System.Numerics.Quaternion.Dot(from.Inner, to.Inner));
            float degrees = 360 / System.MathF.PI * System.MathF.Acos(System.Math.Min(cosine, 1));
            return degrees <= maxDegreesDelta
                ? to : Of(System.Numerics.Quaternion.Slerp(from.Inner, to.Inner, maxDegreesDelta / degrees));
        }

        public Quaternion normalized => Of(Inner);

        public static Quaternion operator *(Quaternion lhs, Quaternion rhs) => Of(lhs.Inner * rhs.Inner);
        public static Quaternion Inverse(Quaternion rotation) => Of(N.Quaternion.Conjugate(rotation.Inner));
    }

    /// <summary>Affine matrices only.</summary>
    public struct Matrix4x4
    {
        public float m00, m10, m20, m01, m11, m21, m02, m12, m22, m03, m13, m23;

        public Matrix4x4(Vector4 column0, Vector4 column1, Vector4 column2, Vector4 column3)
        {
            (m00, m10, m20, m01, m11, m21) = (column0.x, column0.y, column0.z, column1.x, column1.y, column1.z);
            (m02, m12, m22, m03, m13, m23) = (column2.x, column2.y, column2.z, column3.x, column3.y, column3.z);
        }

        public static Matrix4x4 identity => Scale(Vector3.one);
        public float determinant => Vector3.Dot(X, Vector3.Of(N.Vector3.Cross(Y.Inner, Z.Inner)));
        public Vector3 lossyScale => new(X.magnitude * MathF.Sign(determinant), Y.magnitude, Z.magnitude);

        public Quaternion rotation => Quaternion.Of(N.Quaternion.CreateFromRotationMatrix(
            (this * Scale(Vector3.Of(N.Vector3.One / lossyScale.Inner))).Inner));

        public Matrix4x4 inverse => N.Matrix4x4.Invert(Inner, out var m)
            ? new(new(m.M11, m.M12, m.M13, 0), new(m.M21, m.M22, m.M23, 0), new(m.M31, m.M32, m.M33, 0),
                new(m.M41, m.M42, m.M43, 1))
            : default;

        Vector3 X => new(m00, m10, m20);
        Vector3 Y => new(m01, m11, m21);
        Vector3 Z => new(m02, m12, m22);
        N.Matrix4x4 Inner => new(m00, m10, m20, 0, m01, m11, m21, 0, m02, m12, m22, 0, m03, m13, m23, 1);

        public static Matrix4x4 operator *(Matrix4x4 lhs, Matrix4x4 rhs) => new(
            lhs.MultiplyVector(rhs.X), lhs.MultiplyVector(rhs.Y), lhs.MultiplyVector(rhs.Z),
                lhs.MultiplyPoint3x4(rhs.GetPosition()));

        public static Matrix4x4 Scale(Vector3 vector) => TRS(Vector3.zero, Quaternion.identity, vector);

        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s) =>
            new(q * new Vector3(s.x, 0, 0), q * new Vector3(0, s.y, 0), q * new Vector3(0, 0, s.z), pos);

        public Vector3 GetPosition() => new(m03, m13, m23);

        public Vector3 MultiplyVector(Vector3 v) => new(
            m00 * v.x + m01 * v.y + m02 * v.z, m10 * v.x + m11 * v.y + m12 * v.z, m20 * v.x + m21 * v.y + m22 * v.z);

        public Vector3 MultiplyPoint3x4(Vector3 point) => MultiplyVector(point) + GetPosition();
    }

    public struct Ray
    {
        public Ray(Vector3 origin, Vector3 direction) => (this.origin, this.direction) = (origin, direction.normalized);

        public Vector3 origin { get; }
        public Vector3 direction { get; }
    }

    public struct LayerMask
    {
        int bits;

        public static implicit operator int(LayerMask mask) => mask.bits;
        public static implicit operator LayerMask(int intVal) => new() { bits = intVal };

        internal static readonly string[] Names = new string[32];

        public static string LayerToName(int layer) => Names[layer] ?? "";
    }
}
