using System;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>Changes to components that Undo can take back, and that a prefab's instance keeps.</summary>
    internal static class Undoable
    {
        /// <summary>Changes a component, which is added if it is missing.</summary>
        public static T Configure<T>(GameObject host, string undoName, Action<T> change) where T : Component
        {
            var component = host.TryGetComponent(out T present) ? present : Undo.AddComponent<T>(host);
            Undo.RecordObject(component, undoName);
            change(component);
            PrefabUtility.RecordPrefabInstancePropertyModifications(component);
            return component;
        }

        public static void Remove<T>(GameObject host) where T : Component
        {
            if (host.TryGetComponent(out T component))
            {
                Undo.DestroyObjectImmediate(component);
            }
        }
    }
}
