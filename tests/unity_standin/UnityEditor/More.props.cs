using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public partial class AssetImporter
    {
        public string userData { get; set; } = "";
    }

    public sealed partial class AssetDatabase
    {
        static readonly Dictionary<string, Object> Managers = new[] { "Dynamics", "Time" }
            .ToDictionary(name => $"ProjectSettings/{name}Manager.asset", _ => new Object());

        public static Object[] LoadAllAssetsAtPath(string assetPath) =>
            Managers.TryGetValue(assetPath, out var manager) ? new[] { manager } : At(assetPath).ToArray();
    }

    public sealed partial class PrefabUtility
    {
        public static GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath, out bool success)
        {
            success = true;
            return SaveAsPrefabAsset(instanceRoot, assetPath);
        }
    }

    public partial class AnimationUtility
    {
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

    public sealed partial class Selection
    {
        static Object asset;

        public static Object activeObject
        {
            get => activeGameObject ?? asset; set =>
            (asset, activeGameObject) = (value, value as GameObject);
        }
    }

    public partial class EditorUtility
    {
        /// <summary>The user, who is shown a question's text.</summary>
        internal static Func<string, bool> Answer { get; set; } = _ => true;
        internal static string Opened { get; private set; }

        public static bool DisplayDialog(string title, string message, string ok, string cancel) => Answer(message);
        public static void OpenWithDefaultApp(string fileName) => Opened = fileName;

        public static void CopySerialized(Object source, Object dest)
        {
            Object.CopyFields(source, dest, reference => reference);
            foreach (var field in source is Component
                ? Array.Empty<System.Reflection.FieldInfo>() : source.GetType().GetFields(Object.Declared))
            {
                field.SetValue(dest, field.GetValue(source));
            }
        }
    }

    /// <summary>Only the physics settings that have no property.</summary>
    public partial class SerializedObject : IDisposable
    {
        static readonly Dictionary<string, int> Saved = new() { ["m_SolverType"] = 0, ["m_FrictionType"] = 0 };
        readonly Dictionary<string, SerializedProperty> properties =
            Saved.ToDictionary(pair => pair.Key, pair => new SerializedProperty { intValue = pair.Value });

        public SerializedObject(Object obj) { }

        public SerializedProperty FindProperty(string propertyPath) => properties.GetValueOrDefault(propertyPath);
        public void Dispose() { }

        public bool ApplyModifiedPropertiesWithoutUndo()
        {
            properties.ToList().ForEach(pair => Saved[pair.Key] = pair.Value.intValue);
            return true;
        }
    }

    public partial class SerializedProperty
    {
        internal SerializedProperty() { }

        public int intValue { get; set; }
    }
}
