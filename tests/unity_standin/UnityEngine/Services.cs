using System;

namespace UnityEngine
{
    public enum LogType { Error, Assert, Warning, Log, Exception }
    public enum RuntimeInitializeLoadType { SubsystemRegistration = 4 }
    public enum EventType { Layout = 8 }

    public class Application
    {
        public delegate void LogCallback(string condition, string stackTrace, LogType type);

        public static event LogCallback logMessageReceived;

        public static bool isPlaying { get; private set; } =
            Environment.GetEnvironmentVariable("RIGFORGE_PLAY_MODE") == "1";
        public static bool isBatchMode => true;

        internal static void Log(object message, LogType type) =>
            logMessageReceived?.Invoke(message.ToString(), "", type);
    }

    public class Debug
    {
        public static void Log(object message) => Application.Log(message, LogType.Log);
        public static void Log(object message, Object context) => Log(message);
        public static void LogWarning(object message, Object context) => Application.Log(message, LogType.Warning);
        public static void LogError(object message) => Application.Log(message, LogType.Error);
        public static void LogError(object message, Object context) => LogError(message);
        public static void LogException(Exception exception, Object context) =>
            Application.Log(exception, LogType.Exception);
    }

    public class Time
    {
        public static float deltaTime => 1f / 60;

        public static float fixedDeltaTime { get; set; } = 0.02f;
    }

    public struct Color
    {
        public static Color red => default;
        public static Color green => default;
        public static Color yellow => default;

        public static Color cyan => default;
        public static Color magenta => default;
    }

    public sealed class Gizmos
    {
        public static Color color { get; set; }

        public static void DrawLine(Vector3 from, Vector3 to) { }
        public static void DrawWireSphere(Vector3 center, float radius) { }
    }

    public sealed class Event
    {
        public static Event current { get; } = new();
        public EventType type => EventType.Layout;
    }

    // Unused, but a type of ours with this name would be ambiguous in Unity.
    public struct Touch { }

    public sealed class GUIStyle { }
    public sealed class GUILayoutOption { }

    public class GUILayout
    {
        public static bool Button(string text, params GUILayoutOption[] options) => false;
        public static int Toolbar(int selected, string[] texts, params GUILayoutOption[] options) => selected;
    }

    public sealed class SerializeField : Attribute { }
    public sealed class HideInInspector : Attribute { }
    public sealed class DisallowMultipleComponent : Attribute { }
    public sealed class PreferBinarySerialization : Attribute { }
    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    public class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public sealed class MinAttribute : Attribute { public MinAttribute(float min) { } }
    public sealed class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }
    public sealed class CreateAssetMenuAttribute : Attribute { public string menuName { get; set; } }

    public class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType) => this.loadType = loadType;

        public RuntimeInitializeLoadType loadType { get; }
    }
}

namespace UnityEngine.Scripting
{
    public class PreserveAttribute : Attribute { }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        internal int Number;

        public static bool operator ==(Scene lhs, Scene rhs) => lhs.Number == rhs.Number;
        public static bool operator !=(Scene lhs, Scene rhs) => !(lhs == rhs);
        public override bool Equals(object other) => other is Scene scene && scene == this;
        public override int GetHashCode() => Number;
    }

    public class SceneManager
    {
        public static void MoveGameObjectToScene(GameObject go, Scene scene) { }
    }
}

namespace UnityEngine.TestTools
{
    public static class LogAssert
    {
        public static bool ignoreFailingMessages { get; set; }
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction<T0>(T0 arg0);

    public abstract class UnityEventBase { }

    public class UnityEvent<T0> : UnityEventBase
    {
        UnityAction<T0> listeners;

        public void AddListener(UnityAction<T0> call) => listeners += call;
        public void Invoke(T0 arg0) => listeners?.Invoke(arg0);
    }
}
