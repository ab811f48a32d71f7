using System;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>Unity's command line.</summary>
    internal sealed class BatchArguments
    {
        readonly string[] words;

        public BatchArguments(string[] words) => this.words = words;

        /// <summary>The word after a flag, or null.</summary>
        public string this[string flag] => words.SkipWhile(word => word != flag).ElementAtOrDefault(1);

        /// <summary>The asset that -prefab names.</summary>
        public GameObject Prefab()
        {
            string path = this["-prefab"];
            return path != null && path.EndsWith(".prefab", StringComparison.Ordinal)
                && AssetDatabase.LoadAssetAtPath<GameObject>(path) is { } prefab
                ? prefab
                : throw new RigForgeException(
                    "invalid-argument", $"-prefab \"{path}\" is no prefab", "Give a path such as Assets/Hero.prefab");
        }

        /// <summary>Runs a command on that prefab's contents, and saves them unless it throws.</summary>
        public int EditPrefab(Action<GameObject> command)
        {
            string path = AssetDatabase.GetAssetPath(Prefab());
            var contents = PrefabUtility.LoadPrefabContents(path);
            try
            {
                command(contents);
                AssetFiles.SavePrefab(contents, path);
                return Batch.Done;
            }
            finally
            {
                PrefabUtility.UnloadPrefabContents(contents);
            }
        }
    }
}
