using System;

namespace UnityEngine
{
    public enum LogType { Error, Assert, Warning, Log, Exception }
    public enum RuntimeInitializeLoadType { SubsystemRegistration = 4 }
    public enum EventType { Layout = 8 }

    public partial class Application
    {
        public delegate void LogCallback(string condition, string stackTrace, LogType type);

        public static event LogCallback logMessageReceived;

        public static bool isPlaying { get; } = Environment.GetEnvironmentVariable("RIGFORGE_PLAY_MODE") == "1";
        public static bool isBatchMode => true;

        internal static void Log(object message, LogType type) =>
            logMessageReceived?.Invoke(message.ToString(), "", type);
    }

    public partial class Debug
    {
        public static void Log(object message) => Application.Log(message, LogType.Log);
        public static void Log(object message, Object context) => Log(message);
        public static void LogWarning(object message, Object context) => Application.Log(message, LogType.Warning);
        public static void LogError(object message) => Application.Log(message, LogType.Error);
        public static void LogError(object message, Object context) => LogError(message);
        public static void LogException(Exception exception, Object context) =>
            Application.Log(exception, LogType.Exception);
    }

    public partial class Time
    {
        public static float deltaTime => 1f / 60;
    }

    public partial struct Color
    {
        public static Color red => default;
        public static Color green => default;
        public static Color yellow => default;
    }

    public sealed partial class Gizmos
    {
        public static Color color { get; set; }

        public static void DrawLine(Vector3 from, Vector3 to) { }
        public static void DrawWireSphere(Vector3 center, float radius) { }
    }

    public sealed partial class Event
    {
        public static Event current { get; } = new();
        public EventType type => EventType.Layout;
    }

    // Unused, but a type of ours with this name would be ambiguous in Unity.
    public partial struct Touch { }

    public sealed partial class GUIStyle { }
    public sealed partial class GUILayoutOption { }

    public partial class GUILayout
    {
        public static bool Button(string text, params GUILayoutOption[] options) => false;
        public static int Toolbar(int selected, string[] texts, params GUILayoutOption[] options) => selected;
    }

    public sealed partial class SerializeField : Attribute { }
    public sealed partial class HideInInspector : Attribute { }
    public sealed partial class DisallowMultipleComponent : Attribute { }
    public sealed partial class PreferBinarySerialization : Attribute { }
    public sealed partial class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    public partial class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public partial class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public sealed partial class MinAttribute : Attribute { public MinAttribute(float min) { } }
    public sealed partial class CreateAssetMenuAttribute : Attribute { public string menuName { get; set; } }

    public partial class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType) => this.loadType = loadType;

        public RuntimeInitializeLoadType loadType { get; }
    }
}

namespace UnityEngine.Scripting
{
    public partial class PreserveAttribute : Attribute { }
}

namespace UnityEngine.SceneManagement
{
    public partial struct Scene { }
}

namespace UnityEngine.TestTools
{
    public static partial class LogAssert
    {
        public static bool ignoreFailingMessages { get; set; }
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction<T0>(T0 arg0);

    public abstract partial class UnityEventBase { }

    public partial class UnityEvent<T0> : UnityEventBase
    {
        UnityAction<T0> listeners;

        public void AddListener(UnityAction<T0> call) => listeners += call;
        public void Invoke(T0 arg0) => listeners?.Invoke(arg0);
    }
}
