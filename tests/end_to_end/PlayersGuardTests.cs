using NUnit.Framework;
using RigForge.Authoring;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace RigForge.Tests
{
    public class PlayersGuardTests
    {
        const string Plugins = "Packages/com.rigforge.unity/Plugins/";

        [SetUp]
        public void ImportPlugins()
        {
            Import(Plugins + "Windows/rigforge_native.dll", BuildTarget.StandaloneWindows64, "x86_64");
            Import(Plugins + "Android/librigforge_native.so", BuildTarget.Android, "ARM64");
            Import("Assets/rigforge_native/libother.a", BuildTarget.iOS, "ARM64");
        }

        [TearDown]
        public void ForgetThem()
        {
            AssetImporter.ByPath.Clear();
            PlayerSettings.Android.targetArchitectures = AndroidArchitecture.ARM64;
        }

        [Test]
        public void APlatformWithNoLibraryStopsTheBuildAndIsNamed()
        {
            Build(BuildTarget.StandaloneWindows64);
            Assert.That(Refusal(BuildTarget.iOS), Is.StringContaining("for iOS."));
            Assert.That(Refusal(BuildTarget.StandaloneWindows), Is.StringEnding("[player-library-missing]"));
            Import("Assets/Plugins/librigforge_native.a", BuildTarget.iOS, "ARM64");
            Build(BuildTarget.iOS);
        }

        [Test]
        public void AndroidNeedsALibraryForEachProcessorThatIsTicked()
        {
            Build(BuildTarget.Android);
            PlayerSettings.Android.targetArchitectures |= AndroidArchitecture.ARMv7;
            Assert.That(Refusal(BuildTarget.Android), Is.StringContaining("for Android on ARMv7."));
            Import("Assets/Plugins/librigforge_native.so", BuildTarget.Android, "ARMv7");
            Build(BuildTarget.Android);
        }

        static void Import(string path, BuildTarget platform, string processor) =>
            AssetImporter.ByPath[path] = new PluginImporter { Processors = { [platform] = processor } };

        static void Build(BuildTarget platform) => new PlayersGuard().OnPreprocessBuild(new BuildReport(platform));

        static string Refusal(BuildTarget platform) =>
            Assert.Throws<BuildFailedException>(() => Build(platform)).Message;
    }
}
