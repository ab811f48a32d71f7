using UnityEngine;

namespace RigForge
{
    /// <summary>Walking and ending objects, alike in Edit mode and Play mode.</summary>
    internal static class Hierarchy
    {
        /// <summary>The nearest one at or above a transform. It allocates nothing, even in the editor.</summary>
        public static T Nearest<T>(Transform transform) where T : class
        {
            for (; transform != null; transform = transform.parent)
            {
                if (transform.TryGetComponent(out T found))
                {
                    return found;
                }
            }
            return null;
        }

        /// <summary>Unlike isActiveAndEnabled, it does not wait for OnEnable.</summary>
        public static bool IsOn(this Behaviour behaviour) =>
            behaviour != null && behaviour.enabled && behaviour.gameObject.activeInHierarchy;

        public static string PathOf(Transform node, Transform root) =>
            node == root ? "" : node.parent == root ? node.name : $"{PathOf(node.parent, root)}/{node.name}";

        /// <summary>Optimize Game Objects leaves exposed bones directly under the root, with what they hold.</summary>
        public static Transform FindBone(Transform root, string path)
        {
            var bone = path.Length == 0 ? root : root.Find(path);
            return bone != null || !path.Contains('/') ? bone : FindBone(root, path[(path.IndexOf('/') + 1)..]);
        }

        public static void Destroy(Object target)
        {
            if (Application.isPlaying)
            {
                Object.Destroy(target);
            }
            else
            {
                Object.DestroyImmediate(target);
            }
        }
    }
}
