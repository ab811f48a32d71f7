using System;
using System.Linq;
using Unity.Collections;

namespace UnityEngine
{
    public struct BoneWeight
    {
        public int boneIndex0 { get; set; }
        public int boneIndex1 { get; set; }
        public int boneIndex2 { get; set; }
        public int boneIndex3 { get; set; }
        public float weight0 { get; set; }
        public float weight1 { get; set; }
        public float weight2 { get; set; }
        public float weight3 { get; set; }

        internal BoneWeight1[] Pulls =>
            new[] { (boneIndex0, weight0), (boneIndex1, weight1), (boneIndex2, weight2), (boneIndex3, weight3) }
            .Where(pull => pull.Item2 > 0)
                .Select(pull => new BoneWeight1 { boneIndex = pull.Item1, weight = pull.Item2 }).ToArray();
    }

    public struct BoneWeight1
    {
        public int boneIndex { get; set; }
        public float weight { get; set; }
    }

    public sealed class Mesh : Object
    {
        Vector3[] positions = Array.Empty<Vector3>();
        int[] indices = Array.Empty<int>();
        Matrix4x4[] binds = Array.Empty<Matrix4x4>();
        BoneWeight[] weights = Array.Empty<BoneWeight>();

        public Vector3[] vertices { get => positions.ToArray(); set => positions = value.ToArray(); }
        public int[] triangles { get => indices.ToArray(); set => indices = value.ToArray(); }
        public Matrix4x4[] bindposes { get => binds.ToArray(); set => binds = value.ToArray(); }
        public BoneWeight[] boneWeights { get => weights.ToArray(); set => weights = value.ToArray(); }

        public void Clear() => (positions, indices) = (Array.Empty<Vector3>(), Array.Empty<int>());
        public void RecalculateNormals() { }
        public NativeArray<byte> GetBonesPerVertex() =>
            new() { Items = weights.Select(vertex => (byte)vertex.Pulls.Length).ToArray() };
        public NativeArray<BoneWeight1> GetAllBoneWeights() =>
            new() { Items = weights.SelectMany(vertex => vertex.Pulls).ToArray() };

        public Rendering.IndexFormat indexFormat { get; set; }
    }

    public class Material : Object
    {
        internal Material() { }
    }

    public sealed class MeshFilter : Component
    {
        [field: SerializeField] public Mesh sharedMesh { get; set; }
    }

    public class Renderer : Component
    {
        [field: SerializeField] public bool enabled { get; set; } = true;
        public Material sharedMaterial { get; set; }
    }

    public class MeshRenderer : Renderer { }

    public class SkinnedMeshRenderer : Renderer
    {
        [SerializeField] Transform[] joints = Array.Empty<Transform>();

        [field: SerializeField] public Mesh sharedMesh { get; set; }
        public Transform[] bones { get => joints.ToArray(); set => joints = value.ToArray(); }
        public bool updateWhenOffscreen { get; set; }
    }
}

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt16 = 0, UInt32 = 1 }
}
