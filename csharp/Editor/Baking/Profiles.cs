using System;
using System.Collections.Generic;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>Keeps the project's profiles in step with what they were baked from.</summary>
    public static class Profiles
    {
        /// <summary>Whether its model, clips, layers, settings and edited windows are as they were baked.</summary>
        public static bool IsFresh(CharacterProfile profile) => profile.fingerprint == Fingerprint.Of(profile);

        /// <summary>The project's profiles that are not fresh.</summary>
        public static IEnumerable<CharacterProfile> Stale() =>
            AssetFiles.All<CharacterProfile>().Where(profile => !IsFresh(profile));

        /// <summary>Bakes every stale profile, logs what it finds, and returns whether all are fresh now.</summary>
        public static bool BakeStale(Func<string, float, bool> progress = null)
        {
            foreach (var profile in Stale().ToList())
            {
                try
                {
                    Menus.Tell(Bake(profile, progress));
                }
                catch (RigForgeException error) when (error.Code != "cancelled")
                {
                    Debug.LogError($"RigForge: {error.Message}", profile);
                }
            }
            return !Stale().Any();
        }

        /// <summary>Bakes a profile again, from a character that has it or else from its prefab.</summary>
        public static BakeReport Bake(CharacterProfile profile, Func<string, float, bool> progress = null)
        {
            var prefab = AssetDatabase.LoadAssetAtPath<GameObject>(AssetDatabase.GUIDToAssetPath(profile.prefabGuid));
            var bodies = Resources.FindObjectsOfTypeAll<Animator>().Concat(InPrefabsThatUse(profile))
                .Select(animator => animator.gameObject).Where(body => CharacterSetup.ProfileOf(body) == profile)
                .Append(prefab).Where(body => body != null);
            var chosen = bodies.FirstOrDefault()
                ?? throw CannotBake(profile, "no open scene or prefab has its character");
            // A sword that only one scene gives the character must not go without a word.
            static int? WeaponsOf(Profile data) => data.Hit?.Strikers.Count(striker => striker.Kind == "weapon");
            int? weapons = WeaponsOf(profile.Data);
            bool namesStrikers = SettingsFile.Read(SettingsFile.PathOf(profile))["hit"]["strikers"].Items.Count > 0;
            void Vet(Profile baked)
            {
                if (!namesStrikers && WeaponsOf(baked) < weapons)
                {
                    throw CannotBake(profile, $"{chosen.name} lacks a weapon that it had");
                }
            }
            var (options, wanted) = (new SetUpOptions { Progress = progress }, new Wanted(profile.systems, 0));
            return new BakeReport(Baker.Bake(CharacterSetup.RootOf(chosen), profile, options, wanted, Vet));
        }

        internal static Message StaleMessage(CharacterProfile profile) => new(
            "profile-stale",
            $"{AssetDatabase.GetAssetPath(profile)} was baked before its sources last changed",
            "Choose Tools > RigForge > Bake Stale Profiles");

        // Unity finds only objects that are loaded, and a prefab that nobody has opened is not.
        static IEnumerable<Animator> InPrefabsThatUse(CharacterProfile profile) =>
            AssetDatabase.FindAssets("t:Prefab").Select(guid => AssetDatabase.GUIDToAssetPath(guid))
                .Where(path => AssetDatabase.GetDependencies(path, false).Contains(AssetDatabase.GetAssetPath(profile)))
                .SelectMany(path =>
                    AssetDatabase.LoadAssetAtPath<GameObject>(path).GetComponentsInChildren<Animator>(true));

        static RigForgeException CannotBake(CharacterProfile profile, string why) => new(
            "profile-stale", $"{profile.name} cannot be baked again by itself: {why}",
                "Select the character, and set it up again");
    }
}
