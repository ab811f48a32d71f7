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
        public const string Suffix = ".RigForge.asset";

        /// <summary>Whatever else the profile had is tried too: other characters may use it.</summary>
        public static CharacterProfile Bake(
            GameObject root, CharacterProfile profile, SetUpOptions options, Wanted wanted, Action<Profile> vet = null)
        {
            Library.Require();
            string model = ModelPathOf(root);
            string home = HomeOf(model, root.name);
            profile = profile != null ? profile : ProfileAt(home, model);
            string settingsPath = profile != null ? SettingsFile.PathOf(profile) : home + SettingsFile.Suffix;
            string source = SourceFileOf(profile, options, home);
            var settings = SettingsFile.Read(settingsPath);
            var controllers = ClipCatalog.ControllersOf(root, profile);
            var catalog = new ClipCatalog(root, model, controllers, profile);
            var earlier = profile != null && profile.bytes.Length > 0 ? profile.systems : Systems.None;
            wanted = wanted.AlsoTrying(earlier);

            using var puppet = new Puppet(root);
            var sampler = new RigSampler(puppet);
            using var rig = sampler.Sample(Path.GetFileName(home), catalog, options.Progress);
            using var job = new BakeJob(rig, RequestFor(settings, wanted, source, catalog));
            Await(job, options.Progress);
            var draft = new BakeDraft
            {
                Root = root,
                ModelPath = model,
                Home = home,
                Puppet = puppet,
                Nodes = sampler.Nodes,
                Catalog = catalog,
                Settings = settings,
                Rig = rig,
                Job = job,
                Earlier = profile,
                Bytes = job.ProfileBytes(),
                Report = job.Report(),
                Progress = options.Progress,
            };
            var baked = Finish(draft, wanted, vet);

            if (!File.Exists(settingsPath))
            {
                SettingsFile.Write(settingsPath, settings);
            }
            profile = profile != null ? profile : AssetFiles.Create<CharacterProfile>(home + Suffix);
            Undo.RecordObject(profile, "Bake Profile");
            profile.Unload();
            (profile.bytes, profile.report, profile.systems) = (draft.Bytes, draft.Report.ToString(), baked);
            (profile.clips, profile.clipNames) = (catalog.Clips.ToArray(), catalog.Names.ToArray());
            profile.bonePaths = sampler.Nodes.Select(node => Hierarchy.PathOf(node, puppet.Root)).ToArray();
            profile.layers = ControllerLayers.Of(controllers, sampler.Nodes);
            draft.WhenStored.ForEach(step => step(profile));
            var sources = sampler.Meshes.Concat<UnityEngine.Object>(catalog.Clips).Select(AssetDatabase.GetAssetPath);
            NoteSources(profile, root, model, source, settingsPath, sources);
            EditorUtility.SetDirty(profile);
            AssetDatabase.SaveAssetIfDirty(profile);
            return profile;
        }

        /// <summary>The HTML report of a character that is set up. Its profile stays as it is.</summary>
        public static byte[] Page(GameObject root, CharacterProfile profile, Func<string, float, bool> progress)
        {
            Library.Require();
            string model = ModelPathOf(root), home = HomeOf(model, root.name);
            var (source, settings) =
                (SourceFileOf(profile, new SetUpOptions(), home), SettingsFile.Read(SettingsFile.PathOf(profile)));
            var catalog = new ClipCatalog(root, model, ClipCatalog.ControllersOf(root, profile), profile);
            using var puppet = new Puppet(root);
            using var rig = new RigSampler(puppet).Sample(Path.GetFileName(home), catalog, progress);
            var request = RequestFor(settings, new Wanted(Systems.None, profile.systems), source, catalog);
            using var job = new BakeJob(rig, request, makesPage: true);
            Await(job, progress);
            return job.PageBytes();
        }

        /// <summary>The path of a model's assets, less their endings.</summary>
        public static string HomeOf(string model, string name) => model.StartsWith("Assets/", StringComparison.Ordinal)
            ? Path.ChangeExtension(model, null)
            : $"{AssetFiles.OwnFolder}/{(model.Length > 0 ? Path.GetFileNameWithoutExtension(model) : name)}";

        /// <summary>Waits for the library, and tells its progress. Throws if the user cancels.</summary>
        public static void Await(BakeJob job, Func<string, float, bool> progress)
        {
            for (var state = job.Progress(); !state["finished"].IsTrue; state = job.Progress())
            {
                Report(progress, state["stage"].Text, state["done"].Float / Math.Max(state["total"].Float, 1));
                Thread.Sleep(10);
            }
        }

        /// <summary>Throws if the user cancels.</summary>
        public static void Report(Func<string, float, bool> progress, string stage, float done)
        {
            if (progress?.Invoke(stage, done) == true)
            {
                throw new RigForgeException("cancelled", "The work was cancelled", "Nothing was changed");
            }
        }

        /// <summary>Hero.fbx and Hero.glb have one home, and must not be baked over each other.</summary>
        static CharacterProfile ProfileAt(string home, string model)
        {
            var profile = AssetFiles.LoadOwn<CharacterProfile>(home + Suffix);
            string[] sources = profile == null ? Array.Empty<string>() : profile.sourceGuids
                .Where(guid => guid != profile.sourceFileGuid)
                .Select(guid => AssetDatabase.GUIDToAssetPath(guid)).Where(File.Exists).ToArray();
            string owner = sources.FirstOrDefault(path => HomeOf(path, "") == home);
            return owner == null || sources.Contains(model) ? profile : throw new RigForgeException(
                "profile-taken",
                $"{home}{Suffix} was baked from {owner}, which has the same name as this character's model",
                "Rename one of the models, or delete the profile");
        }

        static Json RequestFor(Json settings, Wanted wanted, string source, ClipCatalog catalog) => Json.Object(
            ("settings", settings),
            ("systems", Wanted.KeysOf(wanted.Required)),
            ("optional_systems", Wanted.KeysOf(wanted.Optional)),
            ("source_file", source.Length > 0 ? Path.GetFullPath(source) : null),
            ("clips", Json.Array(catalog.Clips.Select(SharedWindows.RequestFor))));

        /// <summary>Returns the systems that came through.</summary>
        static Systems Finish(BakeDraft draft, Wanted wanted, Action<Profile> vet)
        {
            using var data = Profile.Load(draft.Bytes);
            vet?.Invoke(data);
            var baked = (data.Hit != null ? Systems.Hit : 0) | (data.Loco != null ? Systems.Loco : 0)
                | (data.Ragdoll != null ? Systems.Ragdoll : 0);
            wanted.LeaveOutRefusing(baked, system => system.Finish(draft));
            draft.Report["warnings"].Items.AddRange(wanted.Warnings.Select(warning => warning.ToJson()));
            return baked & wanted.All;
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
