using System;
using System.Collections.Generic;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEditor.Animations;
using UnityEngine;

namespace RigForge.Authoring
{
    internal sealed class LocoSystem : ISystem
    {
        public Systems Kind => Systems.Loco;

        public IEnumerable<(string Name, Func<BatchArguments, int> Run)> BatchCommands =>
            new (string, Func<BatchArguments, int>)[]
            {
                ("set-up-loco", given => given.EditPrefab(prefab =>
                    Menus.Tell(CharacterSetup.SetUp(prefab, new SetUpOptions { Systems = Systems.Loco })))),
                ("build-locomotion", Build),
            };

        /// <summary>Adds a warning to the report of the last bake.</summary>
        public static void Note(CharacterProfile profile, Message message)
        {
            var report = Json.Parse(profile.report);
            report["warnings"].Items.Add(message.ToJson());
            profile.report = report.ToString();
            EditorUtility.SetDirty(profile);
        }

        public IPanel CreatePanel() => new LocoPanel();

        public void Finish(BakeDraft draft) => LocoBake.Finish(draft);

        public void Attach(GameObject root, CharacterProfile profile)
        {
            var animator = root.GetComponent<Animator>();
            Undo.RecordObject(animator, "Set Up Character");
            if (animator.avatar == null)
            {
                animator.avatar = OwnAvatar(root, profile);
            }
            if (animator.runtimeAnimatorController == null)
            {
                animator.runtimeAnimatorController = OwnController(profile);
            }
            PrefabUtility.RecordPrefabInstancePropertyModifications(animator);
            BlendController.Wire(BlendController.Of(root), profile, stoodBefore: null);

            Undoable.Configure<LocoCharacter>(root, "Set Up Character", character =>
            {
                character.Profile = profile;
                character.ShowTuning();
            });
            AssetDatabase.SaveAssetIfDirty(profile);
        }

        public void Remove(GameObject root) => Undoable.Remove<LocoCharacter>(root);

        public string Summary(CharacterProfile profile) => new LocoReport(profile).ToString();

        static Avatar OwnAvatar(GameObject root, CharacterProfile profile)
        {
            var avatar = AssetDatabase.LoadAssetAtPath<Avatar>(AssetDatabase.GetAssetPath(profile));
            if (avatar == null)
            {
                avatar = AvatarBuilder.BuildGenericAvatar(root, "");
                avatar.name = $"{root.name} Avatar";
                AssetDatabase.AddObjectToAsset(avatar, profile);
            }
            Note(profile, new Message(
                "avatar-created", $"{root.name} had no avatar, and now has a Generic one", "Nothing needs doing"));
            return avatar;
        }

        static AnimatorController OwnController(CharacterProfile profile)
        {
            string path = LocoBake.ControllerPathOf(AssetDatabase.GetAssetPath(profile));
            var controller = AssetFiles.LoadOwn<AnimatorController>(path);
            bool isNew = controller == null;
            controller = isNew ? AnimatorController.CreateAnimatorControllerAtPath(path) : controller;
            if (profile.layers.All(layer => layer.controller != controller))
            {
                // The profile watches it from now on. What an older one holds is still to be baked.
                profile.layers = profile.layers.Append(new ControllerLayer { controller = controller }).ToArray();
                profile.fingerprint = isNew ? Fingerprint.Of(profile) : profile.fingerprint;
                profile.Unload();
                EditorUtility.SetDirty(profile);
            }
            return controller;
        }

        static int Build(BatchArguments given)
        {
            static T Load<T>(string flag, string path) where T : UnityEngine.Object =>
                AssetDatabase.LoadAssetAtPath<T>(path ?? "") is { } asset ? asset : throw new RigForgeException(
                    "invalid-argument", $"{flag} \"{path}\" has no {typeof(T).Name}",
                    "Give a path such as Assets/Hero.fbx");
            var shared = (given["-clips"] ?? "").Split(',', StringSplitOptions.RemoveEmptyEntries)
                .SelectMany(path => ClipCatalog.ClipsAt(path).DefaultIfEmpty(Load<AnimationClip>("-clips", path)))
                .ToList();
            var report = Locomotion.Build(Load<GameObject>("-model", given["-model"]), shared);
            Menus.Tell(report);
            return report.Warnings.Any(warning => warning.Code is "speed-differs" or "blend-not-played")
                ? Batch.FellShort : Batch.Done;
        }
    }
}
