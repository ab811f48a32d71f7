using System;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>The commands for Unity's batch mode. See docs/unity-editor.md.</summary>
    public static class Batch
    {
        const int Done = 0, FellShort = 1, BadInput = 2;

        /// <summary>For -executeMethod. Ends Unity with 0 (done), 1 (a check fell short) or 2 (bad input).</summary>
        public static void Run() => EditorApplication.Exit(Execute(Environment.GetCommandLineArgs()));

        internal static int Execute(params string[] arguments)
        {
            string Value(string flag) => arguments.SkipWhile(word => word != flag).ElementAtOrDefault(1);
            try
            {
                return Value("-rigforge") switch
                {
                    "set-up" => Edit(Value("-prefab"), prefab =>
                        Menus.Tell(CharacterSetup.SetUp(prefab, new SetUpOptions { SourceFile = Value("-source") }))),
                    "remove" => Edit(Value("-prefab"), CharacterSetup.Remove),
                    "fit-weapon" => Edit(Value("-prefab"), prefab => CharacterSetup.FitWeapon(prefab)),
                    "measure" => Measure(Load(Value("-prefab"))),
                    "write-events" => OnProfile(Value("-prefab"), ClipEvents.Write),
                    "remove-events" => OnProfile(Value("-prefab"), ClipEvents.Remove),
                    "read-events" =>
                        OnProfile(Value("-prefab"), profile => ClipEvents.Read(profile, Value("-on"), Value("-off"))),
                    "bake" => Profiles.BakeStale() ? Done : FellShort,
                    "check" => Check(),
                    "demo" => DemoScene.Build() != null ? Done : FellShort,
                    var other => throw new RigForgeException(
                        "invalid-argument",
                        $"-rigforge \"{other}\" is no command",
                        "Give set-up, measure, remove, fit-weapon, write-events, remove-events, read-events, bake, check or demo"),
                };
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

        static GameObject Load(string path) =>
            path != null && path.EndsWith(".prefab", StringComparison.Ordinal)
                && AssetDatabase.LoadAssetAtPath<GameObject>(path) is { } prefab
                ? prefab
                : throw new RigForgeException(
                    "invalid-argument", $"-prefab \"{path}\" is no prefab", "Give a path such as Assets/Hero.prefab");

        static int Edit(string path, Action<GameObject> command)
        {
            Load(path);
            var contents = PrefabUtility.LoadPrefabContents(path);
            try
            {
                command(contents);
                PrefabUtility.SaveAsPrefabAsset(contents, path);
                return Done;
            }
            finally
            {
                PrefabUtility.UnloadPrefabContents(contents);
            }
        }

        static int OnProfile(string path, Action<CharacterProfile> command)
        {
            command(CharacterSetup.CharacterOf(Load(path)).Profile);
            return Profiles.BakeStale() ? Done : FellShort;
        }

        static int Measure(GameObject prefab)
        {
            var rates = CharacterSetup.Measure(prefab);
            Debug.Log($"RigForge:\n{string.Join("\n", rates)}");
            return rates.Count > 0 && rates.All(rate => rate.MissedPercent <= 1) ? Done : FellShort;
        }

        static int Check()
        {
            var stale = Profiles.Stale().ToList();
            stale.ForEach(profile => Debug.LogError($"RigForge: {Profiles.StaleMessage(profile)}", profile));
            return stale.Count == 0 ? Done : FellShort;
        }
    }
}
