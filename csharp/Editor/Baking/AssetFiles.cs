using System.IO;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>Making assets without ever replacing the user's.</summary>
    internal static class AssetFiles
    {
        /// <summary>For what belongs to no model, or to one that cannot be written beside.</summary>
        public const string OwnFolder = "Assets/RigForge";

        /// <summary>Null if nothing is there. Anything else of that name is refused.</summary>
        public static T LoadOwn<T>(string path) where T : Object
        {
            var asset = AssetDatabase.LoadAssetAtPath<T>(path);
            return asset != null || !File.Exists(path) ? asset : throw Foreign(path);
        }

        public static RigForgeException Foreign(string path) =>
            new("foreign-file", $"{path} is in the way, and RigForge did not make it", "Move or rename it");

        public static T Create<T>(string path) where T : ScriptableObject
        {
            var asset = ScriptableObject.CreateInstance<T>();
            MakeFolder(Path.GetDirectoryName(path));
            AssetDatabase.CreateAsset(asset, path);
            return asset;
        }

        public static void SavePrefab(GameObject root, string path)
        {
            PrefabUtility.SaveAsPrefabAsset(root, path, out bool isSaved);
            if (!isSaved)
            {
                throw new RigForgeException(
                    "write-failed", $"{path} cannot be saved", "Check it out, and remove any missing scripts from it");
            }
        }

        public static void MakeFolder(string folder)
        {
            folder = folder.Replace('\\', '/');
            if (!AssetDatabase.IsValidFolder(folder))
            {
                string parent = Path.GetDirectoryName(folder).Replace('\\', '/');
                MakeFolder(parent);
                AssetDatabase.CreateFolder(parent, Path.GetFileName(folder));
            }
        }

        /// <summary>The GUID of a file that Unity may not have noticed yet; empty outside the project.</summary>
        public static string Imported(string path)
        {
            if (AssetDatabase.AssetPathToGUID(path).Length == 0 && !Path.IsPathRooted(path))
            {
                AssetDatabase.ImportAsset(path);
            }
            return AssetDatabase.AssetPathToGUID(path);
        }

        public static T[] All<T>() where T : Object => System.Array.FindAll(
            System.Array.ConvertAll(
                AssetDatabase.FindAssets($"t:{typeof(T).Name}"),
                guid => AssetDatabase.LoadAssetAtPath<T>(AssetDatabase.GUIDToAssetPath(guid))),
            asset => asset != null);
    }
}
