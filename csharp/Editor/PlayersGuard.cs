using System;
using System.IO;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace RigForge.Authoring
{
    /// <summary>Stops the build of a player that would have no native library.</summary>
    internal sealed class PlayersGuard : IPreprocessBuildWithReport
    {
        const string Code = "player-library-missing";
        const string BuildOne = "Build one as RigForge's install.md says";

        public int callbackOrder => 0;

        public void OnPreprocessBuild(BuildReport report)
        {
            if (Lack(report.summary.platform) is { } lack)
            {
                throw new BuildFailedException($"RigForge: {lack}");
            }
        }

        /// <summary>Null if all is there. A library that the user built and imported counts too.</summary>
        internal static Message Lack(BuildTarget platform)
        {
            var libraries = PluginImporter.GetImporters(platform)
                .Where(plugin => Path.GetFileNameWithoutExtension(plugin.assetPath)
                    is "rigforge_native" or "librigforge_native")
                .ToList();
            if (libraries.Count == 0)
            {
                return new Message(Code, $"There is no native library for {platform}", BuildOne);
            }
            if (platform != BuildTarget.Android)
            {
                return null;
            }
            // An app installs on each processor that is ticked, and would fail there at its start.
            var present = libraries.Select(plugin => plugin.GetPlatformData(platform, "CPU"));
            string lacking =
                string.Join(" and ", AndroidProcessors().Except(present, StringComparer.OrdinalIgnoreCase));
            return lacking == "" ? null : new Message(
                Code,
                $"There is no native library for Android on {lacking}",
                "In the Player settings, choose IL2CPP and leave only ARM64 in Target Architectures");
        }

        // By name, because later versions of Unity have made X86_64 obsolete.
        static string[] AndroidProcessors() => "ARMv7 ARM64 X86_64".Split(' ')
            .Where(name => Enum.TryParse(name, out AndroidArchitecture one)
                && PlayerSettings.Android.targetArchitectures.HasFlag(one))
            .ToArray();
    }
}
