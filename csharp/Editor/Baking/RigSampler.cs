using System;
using System.Collections.Generic;
using System.Linq;
using RigForge.Core;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>Writes down a character's hierarchy, meshes and clips as Unity has them. It decides nothing.</summary>
    internal sealed class RigSampler
    {
        // Unity curves between keys, so a clip's own frames are not enough.
        const float LeastSamplesPerSecond = 60;

        readonly Puppet puppet;
        readonly SkinnedMeshRenderer[] skins;
        readonly MeshFilter[] rigid;

        public RigSampler(Puppet puppet)
        {
            this.puppet = puppet;
            skins = puppet.Root.GetComponentsInChildren<SkinnedMeshRenderer>(false)
                .Where(skin => skin.enabled && skin.sharedMesh != null).ToArray();
            rigid = MeshSampler.ShownUnder(puppet.Root);
            var tips = skins.SelectMany(skin => skin.bones.Append(skin.transform))
                .Concat(rigid.Select(filter => filter.transform)).Where(tip => tip != null).ToArray();
            // Effects and markers that the user hung on the bones are no part of the skeleton.
            Nodes = puppet.Root.GetComponentsInChildren<Transform>(true)
                .Where(node => node == puppet.Root || skins.Length == 0 || tips.Any(tip => tip.IsChildOf(node)))
                    .ToList();
        }

        /// <summary>The root first, and parents before children.</summary>
        public List<Transform> Nodes { get; }

        public IEnumerable<Mesh> Meshes =>
            skins.Select(skin => skin.sharedMesh).Concat(rigid.Select(filter => filter.sharedMesh));

        public SampledRig Sample(string name, ClipCatalog catalog, Func<string, float, bool> progress)
        {
            var nodes = Nodes.Select(node => Json.Object(
                ("name", node.name), ("parent", node == puppet.Root ? Json.Null : Nodes.IndexOf(node.parent))));
            var rig = new SampledRig(
                Json.Object(("name", name), ("nodes", Json.Array(nodes))),
                Nodes.Select(Conversions.LocalPoseOf).ToArray());
            try
            {
                Array.ForEach(skins, skin => rig.Add(MeshSampler.Skinned(skin, Nodes)));
                Array.ForEach(rigid, filter =>
                    rig.Add(MeshSampler.Rigid(filter.name, filter.sharedMesh, Nodes.IndexOf(filter.transform))));
                for (int index = 0; index < catalog.Clips.Count; index++)
                {
                    Baker.Report(progress, "Sampling the clips", (float)index / catalog.Clips.Count);
                    Add(rig, catalog.Clips[index], catalog.Names[index]);
                }
                return rig;
            }
            catch
            {
                rig.Dispose();
                throw;
            }
        }

        void Add(SampledRig rig, AnimationClip clip, string name)
        {
            float frameRate = Mathf.Clamp(clip.frameRate, 1, 1000);
            int steps = (int)Math.Round(clip.length * frameRate * Math.Ceiling(LeastSamplesPerSecond / frameRate));
            var samples = new List<LocalPose>((steps + 1) * Nodes.Count);
            for (int step = 0; step <= steps; step++)
            {
                puppet.Pose(clip, clip.length * step / Math.Max(steps, 1));
                samples.AddRange(Nodes.Select(Conversions.LocalPoseOf));
            }
            rig.Add(Json.Object(("name", name), ("duration_s", clip.length), ("frame_rate", frameRate)),
                samples.ToArray());
        }
    }
}
