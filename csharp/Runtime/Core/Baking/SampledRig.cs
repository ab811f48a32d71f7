#if UNITY_EDITOR
using System;
using System.Linq;
using System.Numerics;
using RigForge.Core.Interop;

namespace RigForge.Core
{
    /// <summary>One joint's pull on one vertex.</summary>
    internal struct Influence
    {
        public int Joint;
        public float Weight;
    }

    /// <summary>A mesh on a node. A rigid one leaves the skin's four arrays empty.</summary>
    internal sealed class SampledMesh
    {
        public string Name = "";
        public int Node;
        public Vector3[] Positions = Array.Empty<Vector3>();
        public int[] Indices = Array.Empty<int>();
        public int[] Joints = Array.Empty<int>();
        public BonePose[] BindPoses = Array.Empty<BonePose>();
        public byte[] InfluenceCounts = Array.Empty<byte>();
        public Influence[] Influences = Array.Empty<Influence>();

        public unsafe Capsule[] FitCapsules(int most)
        {
            Library.Require();
            var capsules = new Capsule[most];
            uint count;
            fixed (Vector3* positions = Positions)
            fixed (int* indices = Indices)
            fixed (Capsule* first = capsules)
            {
                Library.Check(Native.rf_fit_capsules(
                    (RfVec3*)positions, (uint)Positions.Length, (uint*)indices, (uint)Indices.Length,
                    (RfCapsule*)first, (uint)most, &count));
            }
            return capsules.Take((int)count).ToArray();
        }
    }

    /// <summary>A character as Unity has it, on its way to be baked. See docs/c-api.md.</summary>
    internal sealed unsafe class SampledRig : NativeObject
    {
        public SampledRig(Json hierarchy, LocalPose[] rest) : base(Create(hierarchy.ToBytes(), rest))
        {
        }

        public void Add(SampledMesh mesh)
        {
            byte[] name = System.Text.Encoding.UTF8.GetBytes(mesh.Name);
            fixed (byte* nameBytes = name, influenceCounts = mesh.InfluenceCounts)
            fixed (int* indices = mesh.Indices, joints = mesh.Joints)
            fixed (Vector3* positions = mesh.Positions)
            fixed (BonePose* bindPoses = mesh.BindPoses)
            fixed (Influence* influences = mesh.Influences)
            {
                var arrays = new RfMesh
                {
                    name = nameBytes,
                    name_length = (uint)name.Length,
                    node = (uint)mesh.Node,
                    positions = (RfVec3*)positions,
                    vertex_count = (uint)mesh.Positions.Length,
                    indices = (uint*)indices,
                    index_count = (uint)mesh.Indices.Length,
                    joints = (uint*)joints,
                    bind_poses = (RfPose*)bindPoses,
                    joint_count = mesh.InfluenceCounts.Length == mesh.Positions.Length
                        ? (uint)Math.Min(mesh.Joints.Length, mesh.BindPoses.Length)
                        : 0,
                    influence_counts = influenceCounts,
                    influences = (RfInfluence*)influences,
                    influence_count = (uint)mesh.Influences.Length,
                };
                Library.Check(Native.rf_rig_add_mesh(Handle, &arrays));
            }
        }

        /// <summary>Adds a clip: every node's pose, sample after sample, from its start to its end.</summary>
        public void Add(Json clip, LocalPose[] samples)
        {
            byte[] json = clip.ToBytes();
            fixed (byte* text = json)
            fixed (LocalPose* first = samples)
            {
                Library.Check(Native.rf_rig_add_clip(
                    Handle, text, (uint)json.Length, (RfLocalPose*)first, (uint)samples.Length));
            }
        }

        static ulong Create(byte[] json, LocalPose[] rest)
        {
            Library.Require();
            ulong handle;
            fixed (byte* text = json)
            fixed (LocalPose* first = rest)
            {
                Library.Check(Native.rf_rig_create(
                    text, (uint)json.Length, (RfLocalPose*)first, (uint)rest.Length, &handle));
            }
            return handle;
        }
    }
}
#endif
