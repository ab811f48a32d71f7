using System;
using System.Collections.Generic;
using System.IO;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>Phys in the menus and in batch mode.</summary>
    internal static class PhysCommands
    {
        const string Folder = Menus.Folder + "Phys/";

        public static IEnumerable<(string Name, Func<BatchArguments, int> Run)> ForBatch =>
            new (string, Func<BatchArguments, int>)[]
            {
                ("review-physics", given => Tell(PhysSetup.Review(given["-passport"]))),
                ("set-up-physics", given => Tell(PhysSetup.SetUp(given["-passport"], Switch(given, "-decompose")))),
                ("check-physics", given => Tell(PhysSetup.Check(given["-passport"]))),
                ("tune-physics", given => Tell(PhysSetup.Tune(given["-passport"]))),
                ("match-physics", given => Tell(PhysSetup.MatchProject(given["-passport"]))),
            };

        /// <summary>
        /// The passport of what is selected: itself, its model, its prefab or an instance of that. Or null.
        /// </summary>
        public static string Selected()
        {
            var (asset, inScene) = (AssetDatabase.GetAssetPath(Selection.activeObject), Selection.activeGameObject);
            return PhysFiles.PassportOf(string.IsNullOrEmpty(asset) && inScene != null
                ? PrefabUtility.GetPrefabAssetPathOfNearestInstanceRoot(inScene) ?? "" : asset ?? "");
        }

        /// <summary>Prints a report, and gives its exit code.</summary>
        public static int Tell(PhysReport report)
        {
            if (report.Passed == false)
            {
                Debug.LogWarning(report, report.Prefab);
            }
            else
            {
                Debug.Log(report, report.Prefab);
            }
            return report.Refusals.Count > 0 ? Batch.BadInput : report.Passed == false ? Batch.FellShort : Batch.Done;
        }

        public static void Match(string passport) => Tell(PhysSetup.MatchProject(passport, Confirm));

        public static void OpenReport(string passport) =>
            EditorUtility.OpenWithDefaultApp(Path.GetFullPath(PhysSetup.Page(passport)));

        static bool Confirm(IReadOnlyList<string> changes) => EditorUtility.DisplayDialog(
            "Match Project Physics to Blender",
            $"These settings hold for everything in the project:\n\n{string.Join("\n", changes)}",
            "Change Them",
            "Cancel");

        static int Tell(IReadOnlyList<string> changes)
        {
            Debug.Log(changes.Count == 0
                ? "RigForge: the project's physics already matches Blender's."
                : $"RigForge: the project's physics was changed.\n{string.Join("\n", changes)}");
            return Batch.Done;
        }

        static bool? Switch(BatchArguments given, string flag) => given[flag] switch
        {
            null => null,
            "on" => true,
            "off" => false,
            var word => throw new RigForgeException("invalid-argument", $"{flag} is \"{word}\"", "Give on or off"),
        };

        static void OnSelected(string name, Action<string> command) => Menus.Run(name, () => command(
            Selected() ?? throw new RigForgeException(
                "passport-missing", "No passport is selected",
                $"Select NAME{PhysFiles.Suffix}, its model or its prefab")));

        [MenuItem(Folder + "Set Up Physics", false, 70)]
        static void SetUp() => OnSelected("Set Up Physics", passport => Tell(PhysSetup.SetUp(passport)));

        [MenuItem(Folder + "Check Physics", false, 71)]
        static void Check() =>
            OnSelected("Check Physics", passport => Tell(PhysSetup.Check(passport, Menus.ShowProgress)));

        [MenuItem(Folder + "Tune Physics", false, 72)]
        static void Tune() =>
            OnSelected("Tune Physics", passport => Tell(PhysSetup.Tune(passport, Menus.ShowProgress)));

        [MenuItem(Folder + "Match Project Physics to Blender", false, 73)]
        static void Match() => OnSelected("Match Project Physics", Match);

        [MenuItem(Folder + "Open Report", false, 74)]
        static void OpenReport() => OnSelected("Open Report", OpenReport);

        [MenuItem(Folder + "Window", false, 75)]
        static void OpenWindow() => EditorWindow.GetWindow<PhysWindow>("RigForge Phys");
    }
}
