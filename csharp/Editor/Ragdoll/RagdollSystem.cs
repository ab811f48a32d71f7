using System;
using System.Collections.Generic;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    internal sealed class RagdollSystem : ISystem
    {
        const string Menu = Menus.Folder + "Ragdoll/";

        public Systems Kind => Systems.Ragdoll;

        public IEnumerable<(string Name, Func<BatchArguments, int> Run)> BatchCommands =>
            new (string, Func<BatchArguments, int>)[]
            {
                ("set-up-ragdoll", given => given.EditPrefab(prefab =>
                    Menus.Tell(CharacterSetup.SetUp(prefab, new SetUpOptions { Systems = Kind })))),
                ("check-ragdoll", given =>
                    Tell(RagdollCheck.Run(given.Prefab())).Passed ? Batch.Done : Batch.FellShort),
                ("remove-ragdoll", given => given.EditPrefab(prefab => CharacterSetup.Remove(prefab, Kind))),
            };

        public static RagdollCheck Tell(RagdollCheck check)
        {
            Debug.Log($"RigForge: {check}");
            foreach (var shortfall in check.Shortfalls)
            {
                Debug.LogWarning($"RigForge: {shortfall}", null);
            }
            return check;
        }

        public void Refuse(GameObject root)
        {
            if (!root.GetComponent<Animator>().hasTransformHierarchy)
            {
                throw new RigForgeException(
                    "bone-not-exposed",
                    $"{root.name} has no bones for a ragdoll to move",
                    "Turn Optimize Game Objects off in the model's Rig tab");
            }
            // Baking would put this character's ragdoll into the profile of another.
            if (CharacterSetup.ProfileOf(root) is { bytes: { Length: > 0 }, Data: { Ragdoll: not null } } profile
                && !Profiles.Stale().Contains(profile) && MismatchOf(root, profile) is { } mismatch)
            {
                throw new RigForgeException(mismatch);
            }
        }

        // Only the bake knows which bones it moves. A sword or a cape may keep its own physics.
        public void Finish(BakeDraft draft)
        {
            using var baked = Profile.Load(draft.Bytes);
            var hips = draft.Nodes[baked.Ragdoll.Parts[0].Bone];
            string[] taken = baked.Ragdoll.PosedBones.Select(bone => draft.Nodes[bone])
                .Where(bone => bone == hips || !hips.IsChildOf(bone))
                .Where(bone => bone.TryGetComponent(out Rigidbody _) || bone.TryGetComponent(out Joint _))
                .Select(bone => bone.name).ToArray();
            if (taken.Length > 0)
            {
                throw new RigForgeException(
                    "foreign-body",
                    $"These bones of {draft.Root.name} have a Rigidbody or joint already: {string.Join(", ", taken)}",
                    "Remove that ragdoll first");
            }
        }

        public void Attach(GameObject root, CharacterProfile profile) =>
            Undoable.Configure<RagdollCharacter>(root, "Apply Ragdoll", character => character.Profile = profile);

        public void Remove(GameObject root) => Undoable.Remove<RagdollCharacter>(root);

        public string Summary(CharacterProfile profile) =>
            $"{profile.name} has a ragdoll. {string.Join(" ", RagdollPanel.Findings(profile.Data.Ragdoll))}";

        public IPanel CreatePanel() => new RagdollPanel();

        static Message MismatchOf(GameObject root, CharacterProfile profile)
        {
            try
            {
                return new RagdollSkeleton(root.transform, profile).Mismatch;
            }
            catch (RigForgeException error) when (error.Code == "bone-not-exposed")
            {
                return new Message(
                    "skeleton-mismatch",
                    $"{root.name} has other bones than {profile.name} was baked for",
                    "Remove RigForge from it, and set it up again");
            }
        }

        [MenuItem(Menu + "Apply To Selected Character", false, 80)]
        static void ApplyToSelected() => Menus.SetUp(Systems.Ragdoll);

        [MenuItem(Menu + "Check Selected Character", false, 81)]
        static void CheckSelected() =>
            Menus.Run("Check Ragdoll", () => Tell(RagdollCheck.Run(Selection.activeGameObject, Menus.ShowProgress)));

        [MenuItem(Menu + "Remove From Selected Character", false, 82)]
        static void RemoveFromSelected() =>
            Menus.Run("Remove Ragdoll", () => CharacterSetup.Remove(Selection.activeGameObject, Systems.Ragdoll));
    }
}
