using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>How to set a character up.</summary>
    public sealed class SetUpOptions
    {
        /// <summary>
        /// A .rfrig or .rfprofile in the project to take shapes and windows from. Null keeps the last
        /// choice, or at first looks beside the model. Empty samples the character in Unity alone.
        /// </summary>
        public string SourceFile { get; set; }

        /// <summary>The systems to add. Set Up fails if the character cannot have one of them.</summary>
        public Systems Systems { get; set; } = Systems.Hit;

        /// <summary>Is told the stage and how far it has come, from 0 to 1. It returns true to cancel.</summary>
        public Func<string, float, bool> Progress { get; set; }
    }

    /// <summary>What baking a profile found.</summary>
    public sealed class BakeReport
    {
        internal BakeReport(CharacterProfile profile)
        {
            var json = Json.Parse(profile.report);
            Profile = profile;
            Warnings = json["warnings"].Map(warning => new Message(warning));
            StrikerErrorsMm = json["strikers"]
                .Items.ToDictionary(row => row["name"].Text, row => row["error_mm"].Float);
        }

        /// <summary>The asset.</summary>
        public CharacterProfile Profile { get; }

        /// <summary>None of them stopped the bake.</summary>
        public IReadOnlyList<Message> Warnings { get; }

        /// <summary>By striker, the farthest that Unity poses it from where the source has it.</summary>
        internal IReadOnlyDictionary<string, float> StrikerErrorsMm { get; }
    }

    /// <summary>The commands of Tools > RigForge. A refusal is a <see cref="RigForgeException"/>.</summary>
    public static class CharacterSetup
    {
        /// <summary>
        /// Bakes a character in a scene or an open prefab, and gives it the components of the options'
        /// systems. Those that it has already are brought up to date. With Undo.
        /// </summary>
        public static BakeReport SetUp(GameObject selected, SetUpOptions options = null)
        {
            options ??= new SetUpOptions();
            return SetUp(RootOf(selected), options, new Wanted(options.Systems, Systems.None));
        }

        /// <summary>
        /// Sets up every system that the character can have, whatever the options' systems. For each
        /// that it cannot have, as Loco without a walk, the report has a warning.
        /// </summary>
        public static BakeReport SetUpAll(GameObject selected, SetUpOptions options = null) =>
            SetUp(RootOf(selected), options ?? new SetUpOptions(), new Wanted(Systems.Hit, ~Systems.None));

        /// <summary>
        /// Takes away the components that Set Up added. The profile and the settings stay. With Undo.
        /// </summary>
        public static void Remove(GameObject selected) => Remove(selected, ~Systems.None);

        /// <summary>Takes away the components of these systems. With Undo.</summary>
        public static void Remove(GameObject selected, Systems systems)
        {
            var root = RootOf(selected);
            if ((SystemsOn(root) & systems) == Systems.None)
            {
                throw NotSetUp(root);
            }
            RequireEditable(root);
            foreach (var system in ISystem.Among(systems))
            {
                system.Remove(root);
            }
        }

        /// <summary>Replays every window through the runtime component, beside a trigger overlap.</summary>
        public static IReadOnlyList<MissRate> Measure(GameObject selected, Func<string, float, bool> progress = null) =>
            MissMeter.Measure(CharacterOf(selected), progress);

        /// <summary>Writes the HTML report of a character that is set up, and returns its path under Library.</summary>
        public static string WriteReport(GameObject selected, Func<string, float, bool> progress = null)
        {
            var root = RootOf(selected);
            var profile = ProfileOf(root) ?? throw NotSetUp(root);
            string path = Path.GetFullPath($"Library/RigForge/{profile.name}.html");
            WholeFile.Write(path, Baker.Page(root, profile, progress));
            return path;
        }

        /// <summary>Gives a weapon a <see cref="HitWeapon"/> with capsules around its meshes. With Undo.</summary>
        public static HitWeapon FitWeapon(GameObject weapon)
        {
            RequireEditable(weapon);
            var capsules = Array.ConvertAll(MeshSampler.Merged(weapon.transform).FitCapsules(4), Conversions.ToUnity);
            return Undoable.Configure<HitWeapon>(weapon, "Fit Weapon", component => component.SetCapsules(capsules));
        }

        /// <summary>The object with the Animator: the selected one, or one below or above it.</summary>
        internal static GameObject RootOf(GameObject selected)
        {
            if (selected == null)
            {
                throw new RigForgeException(
                    "nothing-selected", "No character is selected", "Select one in the Hierarchy");
            }
            var animator = selected.GetComponentsInChildren<Animator>(true).FirstOrDefault();
            animator = animator != null ? animator : Hierarchy.Nearest<Animator>(selected.transform);
            return animator != null ? animator.gameObject : throw new RigForgeException(
                "animator-missing",
                $"{selected.name} has no Animator",
                "Add one to the model's root, or import the model with a Generic or Humanoid rig");
        }

        internal static HitCharacter CharacterOf(GameObject selected) =>
            RootOf(selected).TryGetComponent(out HitCharacter character) && character.Profile != null
                ? character : throw NotSetUp(selected);

        /// <summary>The profile of a character's components, or null.</summary>
        internal static CharacterProfile ProfileOf(GameObject root) =>
            root.GetComponents<IProfileUser>().Select(user => user.Profile).FirstOrDefault(profile => profile != null);

        internal static Systems SystemsOn(GameObject root) =>
            root.GetComponents<IProfileUser>().Aggregate(Systems.None, (systems, user) => systems | user.System);

        internal static RigForgeException NotSetUp(GameObject selected) => new(
            "profile-missing", $"{selected.name} is not set up", "Choose Tools > RigForge > Set Up Selected Character");

        internal static void RequireEditable(GameObject target)
        {
            if (Application.isPlaying)
            {
                throw new RigForgeException(
                    "in-play-mode", $"Changes to {target.name} would be lost when the game stops", "Leave Play mode");
            }
            if (EditorUtility.IsPersistent(target))
            {
                throw new RigForgeException(
                    "not-in-scene", $"{target.name} is an asset",
                        "Drag it into a scene, or open its prefab, and select it there");
            }
        }

        static BakeReport SetUp(GameObject root, SetUpOptions options, Wanted wanted)
        {
            RequireEditable(root);
            wanted.Required |= SystemsOn(root);
            wanted.LeaveOutRefusing(~Systems.None, system => system.Refuse(root));
            var profile = Baker.Bake(root, ProfileOf(root), options, wanted);
            foreach (var system in ISystem.Among(wanted.All & profile.systems))
            {
                system.Attach(root, profile);
            }
            return new BakeReport(profile);
        }
    }
}
