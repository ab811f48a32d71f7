using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

[assembly: InternalsVisibleTo("RigForge.Tests.EndToEnd")]

namespace UnityEditor
{
    /// <summary>Objects live in memory. Each asset has a file too, whose content changes when it is saved.</summary>
    public sealed class AssetDatabase
    {
        internal static readonly HashSet<string> Dirty = new();
        static readonly Dictionary<string, List<Object>> Objects = new();
        static readonly Dictionary<string, string> Guids = new();

        public static void CreateAsset(Object asset, string path)
        {
            asset.name = Path.GetFileNameWithoutExtension(path);
            Objects[path] = new List<Object>();
            AssetImporter.ByPath.TryAdd(path, new AssetImporter());
            AddObjectToAsset(asset, path);
            Save(path);
        }

        public static void AddObjectToAsset(Object objectToAdd, string path)
        {
            objectToAdd.AssetPath = path;
            Objects[path].Add(objectToAdd);
            Dirty.Add(path);
        }

        public static void AddObjectToAsset(Object objectToAdd, Object assetObject) =>
            AddObjectToAsset(objectToAdd, assetObject.AssetPath);

        public static void RemoveObjectFromAsset(Object objectToRemove)
        {
            Objects[objectToRemove.AssetPath].Remove(objectToRemove);
            Dirty.Add(objectToRemove.AssetPath);
            objectToRemove.AssetPath = "";
        }

        public static bool DeleteAsset(string path)
        {
            foreach (string inside in Guids.Keys.Where(
                each => $"{each}/".StartsWith($"{path}/", StringComparison.Ordinal)).ToList())
            {
                Objects.GetValueOrDefault(inside)?.ForEach(Object.DestroyImmediate);
                _ = (Objects.Remove(inside), Guids.Remove(inside), Dirty.Remove(inside));
                AssetImporter.ByPath.Remove(inside);
                File.Delete(inside);
            }
            if (IsValidFolder(path))
            {
                Directory.Delete(path, recursive: true);
            }
            return true;
        }

        public static void ImportAsset(string path)
        {
            if (File.Exists(path))
            {
                Guids.TryAdd(path, Guid.NewGuid().ToString("N"));
                var none = Array.Empty<string>();
                foreach (var hook in EditorApplication.StaticMethods.Where(
                    method => method.Name == "OnPostprocessAllAssets"))
                {
                    hook.Invoke(null, new object[] { new[] { path }, none, none, none, false });
                }
            }
        }

        public static void SaveAssets() => Dirty.ToList().ForEach(Save);
        public static void SaveAssetIfDirty(Object obj) =>
            Dirty.Where(path => path == obj.AssetPath).ToList().ForEach(Save);
        public static bool IsValidFolder(string path) => Directory.Exists(path);
        public static string CreateFolder(string parentFolder, string newFolderName) =>
            Directory.CreateDirectory($"{parentFolder}/{newFolderName}").Name;
        public static string GenerateUniqueAssetPath(string path) =>
            IsValidFolder(path) ? GenerateUniqueAssetPath(path + " 1") : path;
        public static bool IsNativeAsset(Object obj) => obj.AssetPath != "";
        public static string GetAssetPath(Object assetObject) => assetObject != null ? assetObject.AssetPath : "";
        public static string AssetPathToGUID(string path) => Guids.GetValueOrDefault(path, "");
        public static string GUIDToAssetPath(string guid) => Guids.FirstOrDefault(pair => pair.Value == guid).Key ?? "";
        public static T LoadAssetAtPath<T>(string assetPath) where T : Object =>
            At(assetPath).OfType<T>().FirstOrDefault();
        public static Object LoadMainAssetAtPath(string assetPath) => At(assetPath).FirstOrDefault();
        public static Object[] LoadAllAssetRepresentationsAtPath(string assetPath) => At(assetPath).Skip(1).ToArray();

        public static string[] FindAssets(string filter) =>
            Objects.Where(pair => pair.Value.Any(
                    each => $"t:{(each is GameObject ? "Prefab" : each.GetType().Name)}" == filter))
                .Select(pair => Guids[pair.Key]).ToArray();

        public static string[] GetDependencies(string pathName, bool recursive)
        {
            var paths = new HashSet<string>();
            foreach (var part in At(pathName).OfType<GameObject>()
                .SelectMany(root => root.GetComponentsInChildren<Component>(true)))
            {
                Object.CopyFields(part, Activator.CreateInstance(part.GetType(), nonPublic: true), reference =>
                {
                    paths.Add(reference.AssetPath);
                    return reference;
                });
            }
            return paths.ToArray();
        }

        static IEnumerable<Object> At(string path) => Objects.GetValueOrDefault(path) ?? Enumerable.Empty<Object>();

        static void Save(string path)
        {
            // Its length changes too, since two saves may fall within one tick of the file system's clock.
            File.AppendAllText(path, Guid.NewGuid().ToString());
            Dirty.Remove(path);
            ImportAsset(path);
        }

        static readonly Dictionary<string, Object> Managers = new[] { "Dynamics", "Time" }
            .ToDictionary(name => $"ProjectSettings/{name}Manager.asset", _ => new Object());

        public static Object[] LoadAllAssetsAtPath(string assetPath) =>
            Managers.TryGetValue(assetPath, out var manager) ? new[] { manager } : At(assetPath).ToArray();
    }

    public sealed class PrefabUtility
    {
        /// <summary>The path of a prefab that is locked, or has a missing script.</summary>
        internal static string Unsavable { get; set; }

        public static GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath)
        {
            Object.DestroyImmediate(AssetDatabase.LoadMainAssetAtPath(assetPath));
            var prefab = instanceRoot.Copy(null, assetPath);
            AssetDatabase.CreateAsset(prefab, assetPath);
            return prefab;
        }

        public static Object InstantiatePrefab(Object assetComponentOrGameObject)
        {
            var instance = Object.Instantiate((GameObject)assetComponentOrGameObject, null);
            instance.PrefabPath = assetComponentOrGameObject.AssetPath;
            return instance;
        }

        public static GameObject LoadPrefabContents(string assetPath) =>
            Object.Instantiate(AssetDatabase.LoadAssetAtPath<GameObject>(assetPath), null);
        public static void UnloadPrefabContents(GameObject contentsRoot) => Object.DestroyImmediate(contentsRoot);
        public static string GetPrefabAssetPathOfNearestInstanceRoot(Object instanceComponentOrGameObject) =>
            ((GameObject)instanceComponentOrGameObject).PrefabPath;
        public static void RecordPrefabInstancePropertyModifications(Object targetObject) { }

        public static GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath, out bool success)
        {
            success = assetPath != Unsavable;
            return success ? SaveAsPrefabAsset(instanceRoot, assetPath) : null;
        }
    }

    public class AssetPostprocessor { }

    public class AssetImporter : Object
    {
        /// <summary>Nothing is imported: a test says which files have an importer.</summary>
        internal static readonly Dictionary<string, AssetImporter> ByPath = new();

        public string assetPath => ByPath.FirstOrDefault(entry => ReferenceEquals(entry.Value, this)).Key;
        public string userData { get; set; } = "";
        internal int Reimports { get; private set; }

        public static AssetImporter GetAtPath(string path) => ByPath.GetValueOrDefault(path);
        public void SaveAndReimport() => Reimports++;
    }

    public enum ModelImporterAnimationType { None = 0, Legacy = 1, Generic = 2, Human = 3 }
    public enum ModelImporterAvatarSetup { NoAvatar = 0, CreateFromThisModel = 1 }

    public class ModelImporter : AssetImporter
    {
        internal ModelImporterClipAnimation[] Takes = Array.Empty<ModelImporterClipAnimation>();
        ModelImporterClipAnimation[] cuts = Array.Empty<ModelImporterClipAnimation>();

        public ModelImporterAnimationType animationType { get; set; } = ModelImporterAnimationType.Generic;
        public ModelImporterAvatarSetup avatarSetup { get; set; }
        public ModelImporterClipAnimation[] clipAnimations { get => Copies(cuts); set => cuts = Copies(value); }
        public ModelImporterClipAnimation[] defaultClipAnimations => Copies(Takes);

        static ModelImporterClipAnimation[] Copies(ModelImporterClipAnimation[] all) =>
            Array.ConvertAll(all, cut => cut.Copy());
    }

    public sealed class ModelImporterClipAnimation
    {
        AnimationEvent[] own = Array.Empty<AnimationEvent>();

        public string name { get; set; }
        public string takeName { get; set; }
        public float firstFrame { get; set; }
        public AnimationEvent[] events { get => AnimationEvent.Copies(own); set => own = AnimationEvent.Copies(value); }

        internal ModelImporterClipAnimation Copy() => (ModelImporterClipAnimation)MemberwiseClone();
    }

    public class AnimationClipSettings
    {
        public float startTime, stopTime;
        public bool loopTime, loopBlendOrientation, loopBlendPositionY, loopBlendPositionXZ;
        public bool keepOriginalOrientation, keepOriginalPositionY, keepOriginalPositionXZ;
    }

    public class AnimationUtility
    {
        public static AnimationEvent[] GetAnimationEvents(AnimationClip clip) => AnimationEvent.Copies(clip.Events);
        public static void SetAnimationEvents(AnimationClip clip, AnimationEvent[] events) =>
            clip.Events = AnimationEvent.Copies(events);
        public static AnimationClipSettings GetAnimationClipSettings(AnimationClip clip) =>
            new() { loopTime = clip.isLooping };
        public static void SetAnimationClipSettings(AnimationClip clip, AnimationClipSettings srcClipInfo) =>
            clip.isLooping = srcClipInfo.loopTime;
        public static EditorCurveBinding[] GetCurveBindings(AnimationClip clip) => clip.Curves.Keys
            .Select(key => EditorCurveBinding.FloatCurve(key.Path, key.Type, key.Property)).ToArray();
        public static AnimationCurve GetEditorCurve(AnimationClip clip, EditorCurveBinding binding) =>
            clip.Curves.GetValueOrDefault((binding.path, binding.type, binding.propertyName));

        public static void SetEditorCurves(AnimationClip clip, EditorCurveBinding[] bindings, AnimationCurve[] curves)
        {
            foreach (var (binding, curve) in bindings.Zip(curves, (binding, curve) => (binding, curve)))
            {
                clip.SetCurve(binding.path, binding.type, binding.propertyName, curve);
            }
        }

        public static void SetEditorCurve(AnimationClip clip, EditorCurveBinding binding, AnimationCurve curve)
        {
            var curves = new Dictionary<(string, Type, string), AnimationCurve>(clip.Curves)
            {
                [(binding.path, binding.type, binding.propertyName)] = curve,
            };
            clip.ClearCurves();
            foreach (var ((path, type, property), each) in curves.Where(pair => pair.Value != null))
            {
                clip.SetCurve(path, type, property, each);
            }
        }
    }

    public struct EditorCurveBinding
    {
        public string path, propertyName;

        public Type type { get; set; }

        public static EditorCurveBinding FloatCurve(string inPath, Type inType, string inPropertyName) =>
            new() { path = inPath, type = inType, propertyName = inPropertyName };
    }
}

namespace UnityEditor.SceneManagement
{
    public enum NewSceneSetup { DefaultGameObjects = 1 }

    public sealed class EditorSceneManager
    {
        public static bool SaveCurrentModifiedScenesIfUserWantsTo() => true;
        public static Scene NewScene(NewSceneSetup setup) => default;
        public static bool SaveScene(Scene scene, string dstScenePath) => true;

        public static Scene NewPreviewScene() => new() { Number = 1 };
        public static bool ClosePreviewScene(Scene scene) => true;
    }
}
