using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace RigForge.Authoring
{
    /// <summary>A passport's prefab: its plan, with the imported model's nodes on the bodies.</summary>
    internal sealed class PhysPrefab
    {
        readonly PhysFiles files;
        readonly Json plan, seats;
        readonly ILookup<string, Transform> nodes;
        readonly Json stamp, import;

        /// <summary>It refuses all that can be foreseen, and changes nothing.</summary>
        public PhysPrefab(PhysFiles files, PhysScene scene)
        {
            var setUp = PhysFiles.About(files.Passport, scene.SetUp);
            (this.files, plan, stamp) = (files, setUp["plan"], setUp["stamp"]);
            PhysFiles.RefuseForeign(files.Prefab, files.Shared);
            if (HasKeys)
            {
                PhysFiles.RefuseForeign(files.Clip, files.Controller);
            }
            string path = files.Beside(setUp["model"].Text);
            var model = PhysFiles.IsAsset(path) ? AssetDatabase.LoadAssetAtPath<GameObject>(path) : null;
            if (model == null)
            {
                throw new RigForgeException(
                    "model-missing", $"{path} is not there, or Unity cannot import it", "Keep it beside its passport");
            }
            nodes = Enumerable.Range(0, model.transform.childCount).Select(model.transform.GetChild)
                .ToLookup(node => node.name);
            var matrices =
                Json.Object(nodes.Select(node => (node.Key, Columns(node.First().localToWorldMatrix))).ToArray());
            seats = PhysFiles.About(path, () => scene.Fit(matrices))["bodies"];
            import = Json.Object(("model", setUp["model"]), ("settings", Fingerprint.OfFile(path + ".meta")));
        }

        bool HasKeys => plan["tracks"].Items.Count > 0;

        /// <summary>
        /// A note if the model's import settings have changed since the set-up. The prefab has copies of its
        /// nodes, which follow neither a new scale nor other materials.
        /// </summary>
        public static IEnumerable<Message> ImportNotes(PhysFiles files)
        {
            var import = PhysFiles.RecordOf(files.Prefab)["import"];
            if (import["model"].Text is { Length: > 0 } model
                && import["settings"].Text != Fingerprint.OfFile(files.Beside(model) + ".meta"))
            {
                yield return new Message(
                    "model-changed",
                    $"The import settings of {model} have changed, so the prefab may show it wrongly",
                    "Run Set Up Physics");
            }
        }

        /// <summary>Makes it, or brings it up to date. Returns what the user should know.</summary>
        public List<Message> Save()
        {
            var fresh = new GameObject(Path.GetFileNameWithoutExtension(files.Prefab));
            var (kept, assets) = ((GameObject)null, Array.Empty<Object>());
            try
            {
                var applied = new AppliedPlan(plan, fresh.transform);
                assets = applied.Assets;
                Dress(fresh, applied);
                if (!File.Exists(files.Prefab))
                {
                    Write(fresh, PrefabParts.All(fresh).ToList(), assets);
                    return LayerNotes().ToList();
                }
                kept = PrefabUtility.LoadPrefabContents(files.Prefab);
                var own = PrefabParts.Find(kept, PhysFiles.RecordOf(files.Prefab)["parts"]);
                var graft = PhysFiles.About(
                    files.Prefab, () => new PrefabGraft(fresh, kept, own, plan["layers"].Items.Count > 0));
                Write(kept, graft.Parts, assets);
                return graft.Notes.Concat(LayerNotes()).ToList();
            }
            finally
            {
                if (kept != null)
                {
                    PrefabUtility.UnloadPrefabContents(kept);
                }
                Object.DestroyImmediate(fresh);
                Array.ForEach(
                    Array.FindAll(assets, asset => !EditorUtility.IsPersistent(asset)), Object.DestroyImmediate);
            }
        }

        static Json Columns(Matrix4x4 m) => Json.Array(
            new Json[] { m.m00, m.m10, m.m20, m.m01, m.m11, m.m21, m.m02, m.m12, m.m22, m.m03, m.m13, m.m23 });

        void Dress(GameObject root, AppliedPlan applied)
        {
            for (int body = 0; body < applied.Bodies.Length; body++)
            {
                // Saving over a prefab matches its objects by name.
                for (int index = 1; index < applied.Colliders[body].Length; index++)
                {
                    applied.Colliders[body][index].name += $" {index + 1}";
                }
                var node = nodes[applied.Bodies[body].name].First();
                var shown = Object.Instantiate(node.gameObject, applied.Bodies[body].transform).transform;
                var (position, rotation) = seats.Items[body].ToPose();
                (shown.name, shown.localScale) = ("Model", seats.Items[body]["scale"].ToVector());
                shown.SetLocalPositionAndRotation(position, rotation);
                // Such as the colliders that an importer can be told to add.
                foreach (var part in PrefabParts.All(shown.gameObject)
                    .Where(part => part is not (Transform or MeshFilter or Renderer)))
                {
                    Object.DestroyImmediate(part);
                }
            }
            if (HasKeys)
            {
                // So that the clip pushes other bodies as MovePosition would, seen or not.
                var animator = root.AddComponent<Animator>();
                (animator.updateMode, animator.animatePhysics) = (AnimatorUpdateMode.Fixed, true);
                animator.cullingMode = AnimatorCullingMode.AlwaysAnimate;
            }
        }

        void Write(GameObject root, IEnumerable<Component> parts, Object[] assets)
        {
            PhysAssets.StoreShared(files.Shared, assets, root);
            if (HasKeys)
            {
                PhysAssets.StoreKeys(files, plan, root.GetComponent<Animator>());
            }
            AssetDatabase.SaveAssets();
            AssetFiles.SavePrefab(root, files.Prefab);
            PhysFiles.Record(
                files.Prefab, ("stamp", stamp), ("import", import), ("parts", PrefabParts.List(root, parts)));
        }

        IEnumerable<Message> LayerNotes() => plan["layers"].Map(layer => layer["index"].Int).Distinct()
            .Where(layer => layer != 0 && LayerMask.LayerToName(layer).Length > 0)
            .Select(layer => new Message(
                "layer-in-use",
                $"A collision collection takes layer {layer}, which this project calls {LayerMask.LayerToName(layer)}",
                "Move yours to a lower layer, or bodies may pass through what is on it"));
    }
}
