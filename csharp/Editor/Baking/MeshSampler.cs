using System;
using System.Collections.Generic;
using System.Linq;
using RigForge.Core;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>Meshes as flat arrays. Outside Play mode the editor reads them whatever Read/Write says.</summary>
    internal static class MeshSampler
    {
        public static MeshFilter[] ShownUnder(Transform root) => root.GetComponentsInChildren<MeshFilter>(true)
            .Where(filter => filter.sharedMesh != null && IsShown(filter.transform, root)
                && filter.TryGetComponent(out MeshRenderer renderer) && renderer.enabled)
            .ToArray();

        public static SampledMesh Rigid(string name, Mesh mesh, int node) => new()
        {
            Name = name,
            Node = node,
            Positions = Array.ConvertAll(mesh.vertices, vertex => vertex.ToCore()),
            Indices = mesh.triangles,
        };

        public static SampledMesh Skinned(SkinnedMeshRenderer skin, List<Transform> nodes)
        {
            var mesh = skin.sharedMesh;
            var sampled = Rigid(skin.name, mesh, nodes.IndexOf(skin.transform));
            sampled.Joints = Array.ConvertAll(skin.bones, bone => Math.Max(nodes.IndexOf(bone), 0));
            sampled.BindPoses = Array.ConvertAll(mesh.bindposes, matrix => matrix.ToCore());
            sampled.InfluenceCounts = mesh.GetBonesPerVertex().ToArray();
            sampled.Influences = Array.ConvertAll(
                mesh.GetAllBoneWeights().ToArray(), pull =>
                    new Influence { Joint = pull.boneIndex, Weight = pull.weight });
            return sampled;
        }

        /// <summary>All rigid meshes at and below a transform, in its space.</summary>
        public static SampledMesh Merged(Transform root)
        {
            var (positions, indices) = (new List<Vector3>(), new List<int>());
            foreach (var filter in ShownUnder(root))
            {
                var toRoot = root.worldToLocalMatrix * filter.transform.localToWorldMatrix;
                indices.AddRange(filter.sharedMesh.triangles.Select(index => index + positions.Count));
                positions.AddRange(filter.sharedMesh.vertices.Select(toRoot.MultiplyPoint3x4));
            }
            return indices.Count > 0
                ? new SampledMesh
                {
                    Positions = positions.Select(position => position.ToCore()).ToArray(),
                    Indices = indices.ToArray()
                }
                : throw new RigForgeException(
                    "striker-without-shape", $"{root.name} shows no mesh", "Select the weapon's object");
        }

        static bool IsShown(Transform node, Transform root) =>
            node == root || (node.gameObject.activeSelf && IsShown(node.parent, root));
    }
}
