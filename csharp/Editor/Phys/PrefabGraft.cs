using System.Collections.Generic;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>
    /// Brings our parts of a prefab up to date in place, from a fresh build. So the user's parts stay, and
    /// so do the references and overrides of scenes and variants.
    /// </summary>
    internal sealed class PrefabGraft
    {
        readonly Dictionary<Component, Component> twins = new();
        readonly HashSet<Component> unclaimed;
        readonly bool setsLayers;

        /// <summary>The fresh build is used up. Layers stay the user's unless the plan needs them.</summary>
        public PrefabGraft(GameObject fresh, GameObject kept, IEnumerable<Component> own, bool setsLayers)
        {
            (unclaimed, this.setsLayers) = (own.ToHashSet(), setsLayers);
            // Physics would object to what stands there half way, such as a concave collider that moves.
            bool wasActive = kept.activeSelf;
            kept.SetActive(false);
            Merge(fresh.transform, kept.transform);
            foreach (var joint in twins.Keys.OfType<Joint>().Where(joint => joint.connectedBody != null))
            {
                ((Joint)twins[joint]).connectedBody = (Rigidbody)twins[joint.connectedBody];
            }
            kept.SetActive(wasActive);
        }

        /// <summary>Ours, from now on.</summary>
        public IEnumerable<Component> Parts => twins.Values;

        public List<Message> Notes { get; } = new();

        static Transform[] Children(Transform node) =>
            Enumerable.Range(0, node.childCount).Select(node.GetChild).ToArray();

        static RigForgeException InTheWay(string what) =>
            new("foreign-object", $"Your {what} stands where Blender's is to go", "Rename or move yours");

        void Merge(Transform fresh, Transform kept)
        {
            twins[fresh] = kept;
            foreach (var part in fresh.gameObject.GetComponents<Component>().Where(part => part is not Transform))
            {
                twins[part] = MergePart(part, kept.gameObject);
            }
            var children = Children(kept).ToLookup(child => child.name);
            foreach (var child in Children(fresh))
            {
                Merge(child, Place(child, children[child.name], kept));
            }
            foreach (var child in Children(kept).Where(unclaimed.Contains))
            {
                Retire(child);
            }
            foreach (var part in kept.gameObject.GetComponents<Component>().Where(part => part is not Transform))
            {
                if (unclaimed.Remove(part))
                {
                    Object.DestroyImmediate(part);
                }
            }
        }

        Component MergePart(Component part, GameObject host)
        {
            var like = PrefabParts.Like(part, host).ToList();
            var twin = like.Find(unclaimed.Remove);
            if (twin is Animator)
            {
                // None of its values comes from Blender.
                return twin;
            }
            if (twin == null && like.Count > 0 && part is not (Collider or Joint))
            {
                throw InTheWay($"{part.GetType().Name} on {host.name}");
            }
            twin = twin != null ? twin : host.AddComponent(part.GetType());
            EditorUtility.CopySerialized(part, twin);
            return twin;
        }

        Transform Place(Transform fresh, IEnumerable<Transform> namesakes, Transform parent)
        {
            var twin = namesakes.FirstOrDefault(unclaimed.Remove);
            bool isNew = twin == null;
            if (isNew)
            {
                twin = namesakes.Any() ? throw InTheWay($"object {fresh.name}") : new GameObject(fresh.name).transform;
                twin.SetParent(parent, false);
            }
            bool isPhysical = fresh.TryGetComponent(out Collider _) || fresh.TryGetComponent(out Rigidbody _);
            if (isNew || (setsLayers && isPhysical))
            {
                twin.gameObject.layer = fresh.gameObject.layer;
            }
            twin.SetLocalPositionAndRotation(fresh.localPosition, fresh.localRotation);
            twin.localScale = fresh.localScale;
            return twin;
        }

        void Retire(Transform node)
        {
            if (node.GetComponentsInChildren<Component>(true).All(unclaimed.Contains))
            {
                Object.DestroyImmediate(node.gameObject);
                return;
            }
            Notes.Add(new Message(
                "left-over",
                $"{node.name} is gone from the export but holds things of yours, so it is only switched off",
                "Move them, and delete it"));
            node.name += " (left over)";
            node.gameObject.SetActive(false);
        }
    }
}
