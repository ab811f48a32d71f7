using System;
using System.Collections.Generic;
using System.Linq;
using RigForge.Core;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>Tells our components in a prefab from the user's: by path, type and place among their like.</summary>
    internal static class PrefabParts
    {
        /// <summary>A Transform stands for its object. One whose script is missing is left out.</summary>
        public static IEnumerable<Component> All(GameObject root) =>
            root.GetComponentsInChildren<Component>(true).Where(part => part != null);

        public static IEnumerable<Component> Like(Component part, GameObject host) =>
            host.GetComponents<Component>().Where(each => each != null && each.GetType() == part.GetType());

        public static Json List(GameObject root, IEnumerable<Component> parts) =>
            Json.Array(parts.Select(part => (Json)KeyOf(part, root)));

        /// <summary>Those of a list that are still there, in the order of the hierarchy.</summary>
        public static List<Component> Find(GameObject root, Json list)
        {
            var keys = list.Items.Select(key => key.Text).ToHashSet();
            return All(root).Where(part => keys.Remove(KeyOf(part, root))).ToList();
        }

        static string KeyOf(Component part, GameObject root)
        {
            int place = Array.IndexOf(Like(part, part.gameObject).ToArray(), part);
            return $"{Hierarchy.PathOf(part.transform, root.transform)}:{part.GetType().Name}:{place}";
        }
    }
}
