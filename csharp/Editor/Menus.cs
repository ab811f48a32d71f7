using System;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    internal static class Menus
    {
        public const string Folder = "Tools/RigForge/";

        /// <summary>A progress bar with a button to cancel.</summary>
        public static bool ShowProgress(string stage, float done) =>
            EditorUtility.DisplayCancelableProgressBar("RigForge", stage, done);

        /// <summary>Runs a command as one step of Undo. A refusal becomes one line in the Console.</summary>
        public static void Run(string name, Action command)
        {
            Undo.IncrementCurrentGroup();
            Undo.SetCurrentGroupName(name);
            try
            {
                command();
            }
            catch (RigForgeException error) when (error.Code == "cancelled")
            {
                Debug.Log($"RigForge: {error.Message}");
            }
            catch (RigForgeException error)
            {
                Debug.LogError($"RigForge: {error.Message}");
            }
            finally
            {
                EditorUtility.ClearProgressBar();
            }
        }

        public static void Tell(BakeReport report)
        {
            var profile = report.Profile;
            foreach (var warning in report.Warnings)
            {
                Debug.LogWarning($"RigForge: {warning}", profile);
            }
            foreach (var system in ISystem.Among(profile.systems))
            {
                Debug.Log($"RigForge: {system.Summary(profile)}", profile);
            }
        }

        /// <summary>Sets the selected character up with some systems, and tells what was found.</summary>
        public static void SetUp(Systems systems) => Run($"Set Up {systems}", () => Tell(CharacterSetup.SetUp(
            Selection.activeGameObject, new SetUpOptions { Systems = systems, Progress = ShowProgress })));

        public static void OpenReport(GameObject character) =>
            EditorUtility.OpenWithDefaultApp(CharacterSetup.WriteReport(character, ShowProgress));

        [MenuItem(Folder + "Window", false, 0)]
        static void OpenWindow() => EditorWindow.GetWindow<RigForgeWindow>("RigForge");

        [MenuItem(Folder + "Set Up Selected Character", false, 20)]
        static void SetUpAll() => Run("Set Up Character", () =>
            Tell(CharacterSetup.SetUpAll(Selection.activeGameObject, new SetUpOptions { Progress = ShowProgress })));

        [MenuItem(Folder + "Open Report For Selected Character", false, 21)]
        static void OpenSelectedReport() => Run("Open Report", () => OpenReport(Selection.activeGameObject));

        [MenuItem(Folder + "Hit/Set Up Selected Character", false, 40)]
        static void SetUpHit() => SetUp(Systems.Hit);

        [MenuItem(Folder + "Hit/Measure Selected Character", false, 41)]
        static void Measure() => Run("Measure Character", () =>
            HitSystem.Tell(CharacterSetup.Measure(Selection.activeGameObject, ShowProgress)));

        [MenuItem(Folder + "Remove From Selected Character", false, 22)]
        static void Remove() => Run("Remove RigForge", () => CharacterSetup.Remove(Selection.activeGameObject));

        [MenuItem(Folder + "Hit/Fit Selected Weapon", false, 42)]
        static void FitWeapon() => Run("Fit Weapon", () => CharacterSetup.FitWeapon(Selection.activeGameObject));

        [MenuItem(Folder + "Hit/Fit Selected Weapon", true)]
        static bool HasSelection() => Selection.activeGameObject != null;

        [MenuItem(Folder + "Bake Stale Profiles", false, 23)]
        static void BakeStale() => Run("Bake Profiles", () => Profiles.BakeStale(ShowProgress));

        [MenuItem(Folder + "Build Demo Scene", false, 100)]
        static void BuildDemo() => Run("Build Demo Scene", () => DemoScene.Build());
    }
}
