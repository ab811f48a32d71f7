using System;
using System.Collections.Generic;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>The commands for Unity's batch mode. See docs/unity-editor.md.</summary>
    public static class Batch
    {
        internal const int Done = 0, FellShort = 1, BadInput = 2;

        static IEnumerable<(string Name, Func<BatchArguments, int> Run)> Commands =>
            new (string, Func<BatchArguments, int>)[]
            {
                ("set-up", given => SetUp(given, CharacterSetup.SetUpAll)),
                ("set-up-hit", given => SetUp(given, CharacterSetup.SetUp)),
                ("remove", given => given.EditPrefab(CharacterSetup.Remove)),
                ("bake", _ => Profiles.BakeStale() ? Done : FellShort),
                ("check", _ => Check()),
                ("demo", _ => DemoScene.Build() != null ? Done : FellShort),
            }
            .Concat(ISystem.All.SelectMany(system => system.BatchCommands))
            .Concat(PhysCommands.ForBatch);

        /// <summary>For -executeMethod. Ends Unity with 0 (done), 1 (a check fell short) or 2 (bad input).</summary>
        public static void Run() => EditorApplication.Exit(Execute(Environment.GetCommandLineArgs()));

        internal static int Execute(params string[] arguments)
        {
            var given = new BatchArguments(arguments);
            try
            {
                var run = Commands.FirstOrDefault(command => command.Name == given["-rigforge"]).Run;
                return run?.Invoke(given) ?? throw new RigForgeException(
                    "invalid-argument",
                    $"-rigforge \"{given["-rigforge"]}\" is no command",
                    $"Give one of {string.Join(", ", Commands.Select(command => command.Name))}");
            }
            catch (RigForgeException error)
            {
                Debug.LogError($"RigForge: {error.Message}");
                return BadInput;
            }
            finally
            {
                AssetDatabase.SaveAssets();
            }
        }

        static int SetUp(BatchArguments given, Func<GameObject, SetUpOptions, BakeReport> setUp) =>
            given.EditPrefab(prefab => Menus.Tell(setUp(prefab, new SetUpOptions { SourceFile = given["-source"] })));

        static int Check()
        {
            var stale = Profiles.Stale().ToList();
            stale.ForEach(profile => Debug.LogError($"RigForge: {Profiles.StaleMessage(profile)}", profile));
            return stale.Count == 0 ? Done : FellShort;
        }
    }
}
