using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEditor
{
    public enum BuildTarget
    {
        StandaloneOSX = 2,
        StandaloneWindows = 5,
        iOS = 9,
        Android = 13,
        StandaloneWindows64 = 19,
        WebGL = 20,
        StandaloneLinux64 = 24,
    }

    [Flags]
    public enum AndroidArchitecture : uint
    {
        None = 0,
        ARMv7 = 1,
        ARM64 = 2,
    }

    public sealed class PlayerSettings : UnityEngine.Object
    {
        PlayerSettings() { }

        public class Android
        {
            public static AndroidArchitecture targetArchitectures { get; set; } = AndroidArchitecture.ARM64;
        }
    }

    public sealed class PluginImporter : AssetImporter
    {
        /// <summary>The processor for each platform that the plugin is enabled on.</summary>
        internal readonly Dictionary<BuildTarget, string> Processors = new();

        public static PluginImporter[] GetImporters(BuildTarget platform) =>
            ByPath.Values.OfType<PluginImporter>().Where(plugin => plugin.Processors.ContainsKey(platform)).ToArray();

        public string GetPlatformData(BuildTarget platform, string key) =>
            key == "CPU" ? Processors.GetValueOrDefault(platform, "") : "";
    }
}

namespace UnityEditor.Build.Reporting
{
    public struct BuildSummary
    {
        internal BuildSummary(BuildTarget platform) => this.platform = platform;

        public BuildTarget platform { get; }
    }

    public sealed class BuildReport : UnityEngine.Object
    {
        internal BuildReport(BuildTarget platform) => summary = new BuildSummary(platform);

        public BuildSummary summary { get; }
    }
}

namespace UnityEditor.Build
{
    public interface IOrderedCallback
    {
        int callbackOrder { get; }
    }

    public interface IPreprocessBuildWithReport : IOrderedCallback
    {
        void OnPreprocessBuild(Reporting.BuildReport report);
    }

    public class BuildFailedException : Exception
    {
        public BuildFailedException(string message) : base(message) { }
    }
}
