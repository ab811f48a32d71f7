using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum PlayModeStateChange { EnteredEditMode = 0 }
    public enum MessageType { Info = 1, Warning = 2 }
    [Flags] public enum GizmoType { Selected = 4, InSelectionHierarchy = 16 }

    public class InitializeOnLoadMethodAttribute : Attribute { }
    public sealed class DrawGizmo : Attribute { public DrawGizmo(GizmoType gizmo) { } }

    public sealed class MenuItem : Attribute
    {
        internal readonly string Command;

        public MenuItem(string itemName, bool isValidateFunction) => Command = isValidateFunction ? null : itemName;
        public MenuItem(string itemName, bool isValidateFunction, int priority) : this(itemName, isValidateFunction) { }
    }

    public sealed class EditorApplication
    {
        internal static readonly MethodInfo[] StaticMethods = Assembly.Load("RigForge.Editor").GetTypes()
            .SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic))
                .ToArray();

        public static CallbackFunction delayCall;

        public delegate void CallbackFunction();

        public static event Action<PlayModeStateChange> playModeStateChanged { add { } remove { } }

        public static bool isPlayingOrWillChangePlaymode => Application.isPlaying;

        public static void Exit(int returnValue) => Environment.Exit(returnValue);

        public static bool ExecuteMenuItem(string menuItemPath)
        {
            var command =
                StaticMethods.FirstOrDefault(method => method.GetCustomAttribute<MenuItem>()?.Command == menuItemPath);
            command?.Invoke(null, null);
            return command != null;
        }
    }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload { add { } remove { } }
    }

    public sealed class Selection
    {
        public static GameObject activeGameObject { get; set; }

        public static Object[] objects { get; set; } = Array.Empty<Object>();

        static Object asset;

        public static Object activeObject
        {
            get => activeGameObject ?? asset; set =>
            (asset, activeGameObject) = (value, value as GameObject);
        }
    }

    public class EditorUtility
    {
        public static bool IsPersistent(Object target) => target.AssetPath != "";
        public static bool DisplayCancelableProgressBar(string title, string info, float progress) => false;
        public static void ClearProgressBar() { }
        public static void SetDirty(Object target) =>
            AssetDatabase.Dirty.UnionWith(IsPersistent(target) ? new[] { target.AssetPath } : Array.Empty<string>());

        public static bool DisplayDialog(string title, string message, string ok) => true;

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

    public class Undo
    {
        static readonly Stack<Action> Group = new();

        public static void IncrementCurrentGroup() => Group.Clear();
        public static void SetCurrentGroupName(string name) { }

        public static void PerformUndo()
        {
            while (Group.Count > 0)
            {
                Group.Pop()();
            }
        }

        public static void RecordObject(Object objectToUndo, string name)
        {
            object before = Activator.CreateInstance(objectToUndo.GetType(), nonPublic: true);
            Object.CopyFields(objectToUndo, before, reference => reference);
            Group.Push(() =>
            {
                Object.CopyFields(before, objectToUndo, reference => reference);
                objectToUndo.Send("OnValidate");
            });
        }

        public static T AddComponent<T>(GameObject gameObject) where T : Component
        {
            var added = gameObject.AddComponent<T>();
            Group.Push(() => Object.DestroyImmediate(added));
            return added;
        }

        public static void DestroyObjectImmediate(Object objectToUndo)
        {
            var component = (Component)objectToUndo;
            Object.DestroyImmediate(component);
            Group.Push(() =>
            {
                component.IsDestroyed = false;
                component.Owner.Components.Add(component);
                Object.Scripts.Add(component);
            });
        }
    }

    public class AnimationMode
    {
        static readonly Stack<Action> Restore = new();
        static bool isOn;

        public static bool InAnimationMode() => isOn;
        public static void StartAnimationMode() => isOn = true;
        public static void BeginSampling() { }
        public static void EndSampling() { }

        public static void StopAnimationMode()
        {
            for (isOn = false; Restore.Count > 0;)
            {
                Restore.Pop()();
            }
        }

        public static void SampleAnimationClip(GameObject gameObject, AnimationClip clip, float time)
        {
            foreach (var node in gameObject.GetComponentsInChildren<Transform>(true))
            {
                var before = (node.localPosition, node.localRotation);
                Restore.Push(() => (node.localPosition, node.localRotation) = before);
            }
            clip.SampleAnimation(gameObject, time);
        }
    }

    public class EditorWindow : ScriptableObject
    {
        public static T GetWindow<T>(string title) where T : EditorWindow => CreateInstance<T>();
        public void Repaint() { }
    }

    public class SceneView
    {
        public static void RepaintAll() { }
    }

    public sealed class EditorStyles
    {
        public static GUIStyle boldLabel => null;
    }

    /// <summary>Nobody touches a control.</summary>
    public sealed class EditorGUILayout
    {
        public static void Space() { }
        public static void HelpBox(string message, MessageType type) { }
        public static void LabelField(string label, params GUILayoutOption[] options) { }
        public static void LabelField(string label, GUIStyle style, params GUILayoutOption[] options) { }
        public static Rect BeginHorizontal(params GUILayoutOption[] options) => default;
        public static void EndHorizontal() { }
        public static Vector2 BeginScrollView(Vector2 scrollPosition, params GUILayoutOption[] options) =>
            scrollPosition;
        public static void EndScrollView() { }
        public static bool Toggle(string label, bool value, params GUILayoutOption[] options) => value;
        public static float FloatField(string label, float value, params GUILayoutOption[] options) => value;
        public static string TextField(string label, string text, params GUILayoutOption[] options) => text;
        public static int Popup(string label, int selectedIndex, string[] displayedOptions,
            params GUILayoutOption[] options) => selectedIndex;
        public static float Slider(
            string label, float value, float leftValue, float rightValue, params GUILayoutOption[] options) => value;
        public static void MinMaxSlider(string label, ref float minValue, ref float maxValue, float minLimit,
            float maxLimit, params GUILayoutOption[] options)
        { }
        public static Object ObjectField(
            string label, Object obj, Type objType, bool allowSceneObjects, params GUILayoutOption[] options) => obj;
    }
}
