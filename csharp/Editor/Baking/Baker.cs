using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>
    /// Samples a character, has the library bake it, and stores the result. Until then nothing is written.
    /// </summary>
    internal static class Baker
    {
        const string Suffix = ".RigForge.asset";

        public static CharacterProfile Bake(
            GameObject root, CharacterProfile profile, SetUpOptions options, Action<Profile> vet = null)
        {
            Library.Require();
            string model = ModelPathOf(root);
            string home = model.StartsWith("Assets/", StringComparison.Ordinal)
                ? Path.ChangeExtension(model, null)
                : $"{AssetFiles.OwnFolder}/{(model.Length > 0 ? Path.GetFileNameWithoutExtension(model) : root.name)}";
            profile = profile != null ? profile : AssetFiles.LoadOwn<CharacterProfile>(home + Suffix);
            string settingsPath = profile != null ? SettingsFile.PathOf(profile) : home + SettingsFile.Suffix;
            string source = SourceFileOf(profile, options, home);
            var settings = SettingsFile.Read(settingsPath);
            var controllers = ClipCatalog.ControllersOf(root, profile);
            var catalog = new ClipCatalog(root, model, controllers, profile);

            using var puppet = new Puppet(root);
            var sampler = new RigSampler(puppet);
            using var rig = sampler.Sample(Path.GetFileName(home), catalog, options.Progress);
            var request = Json.Object(
                ("settings", settings),
                ("source_file", source.Length > 0 ? Path.GetFullPath(source) : null),
                ("clips", Json.Array(catalog.Clips.Select(SharedWindows.RequestFor))));
            using var job = new BakeJob(rig, request);
            for (var state = job.Progress(); !state["finished"].IsTrue; state = job.Progress())
            {
                Report(options.Progress, state["stage"].Text, state["done"].Float / Math.Max(state["total"].Float, 1));
                Thread.Sleep(10);
            }
            byte[] bytes = job.ProfileBytes();
            using (var baked = Profile.Load(bytes))
            {
                vet?.Invoke(baked);
            }

            if (!File.Exists(settingsPath))
            {
                SettingsFile.Write(settingsPath, settings);
            }
            profile = profile != null ? profile : AssetFiles.Create<CharacterProfile>(home + Suffix);
            Undo.RecordObject(profile, "Bake Profile");
            profile.Unload();
            (profile.bytes, profile.report) = (bytes, job.Report().ToString());
            (profile.clips, profile.clipNames) = (catalog.Clips.ToArray(), catalog.Names.ToArray());
            profile.bonePaths = sampler.Nodes.Select(node => Hierarchy.PathOf(node, puppet.Root)).ToArray();
            profile.layers = ControllerLayers.Of(controllers, sampler.Nodes);
            var sources = sampler.Meshes.Concat<UnityEngine.Object>(catalog.Clips).Select(AssetDatabase.GetAssetPath);
            NoteSources(profile, root, model, source, settingsPath, sources);
            EditorUtility.SetDirty(profile);
            AssetDatabase.SaveAssetIfDirty(profile);
            return profile;
        }

        /// <summary>Throws if the user cancels.</summary>
        public static void Report(Func<string, float, bool> progress, string stage, float done)
        {
            if (progress?.Invoke(stage, done) == true)
            {
                throw new RigForgeException("cancelled", "The work was cancelled", "Nothing was changed");
            }
        }

        static void NoteSources(CharacterProfile profile, GameObject root, string model, string source, string settings,
            IEnumerable<string> assets)
        {
            string prefab = EditorUtility.IsPersistent(root)
                ? AssetDatabase.GetAssetPath(root)
                : PrefabUtility.GetPrefabAssetPathOfNearestInstanceRoot(root);
            if (!string.IsNullOrEmpty(prefab))
            {
                profile.prefabGuid = AssetDatabase.AssetPathToGUID(prefab);
            }
            profile.sourceFileGuid = AssetDatabase.AssetPathToGUID(source);
            profile.settingsGuid = AssetFiles.Imported(settings);
            profile.sourceGuids = assets.Append(model).Append(source).Where(File.Exists).Distinct()
                .Select(path => AssetDatabase.AssetPathToGUID(path)).ToArray();
            profile.fingerprint = Fingerprint.Of(profile);
        }

        /// <summary>The file that the largest skin, or else the character itself, comes from.</summary>
        static string ModelPathOf(GameObject root) => root.GetComponentsInChildren<SkinnedMeshRenderer>(true)
            .OrderByDescending(skin => skin.bones.Length)
            .Select(skin => AssetDatabase.GetAssetPath(skin.sharedMesh))
            .Append(PrefabUtility.GetPrefabAssetPathOfNearestInstanceRoot(root))
            .FirstOrDefault(File.Exists) ?? "";

        static string SourceFileOf(CharacterProfile profile, SetUpOptions options, string home)
        {
            bool isRemembered = options.SourceFile == null && profile != null && profile.bytes.Length > 0;
            string path = isRemembered
                ? AssetDatabase.GUIDToAssetPath(profile.sourceFileGuid)
                : options.SourceFile ?? new[] { home + ".rfrig", home + ".rfprofile" }.FirstOrDefault(File.Exists)
                    ?? "";
            bool isWanted = isRemembered ? profile.sourceFileGuid.Length > 0 : path.Length > 0;
            return !isWanted || (File.Exists(path) && AssetFiles.Imported(path).Length > 0)
                ? path : throw new RigForgeException(
                "file-unreadable",
                $"The rig file \"{path}\" is not in the project",
                "Put it under Assets, or clear Rig File in the RigForge window");
        }
    }
}
