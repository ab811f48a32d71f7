using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace RigForge.Authoring
{
    /// <summary>Tools > RigForge > Loco. A refusal is a <see cref="RigForgeException"/>.</summary>
    public static class Locomotion
    {
        const string PrefabSuffix = ".RigForge.prefab";

        /// <summary>
        /// Makes the strides, the Animator Controller and the profile of a model, and a prefab that walks:
        /// Hero.RigForge.prefab, beside Hero.fbx. A prefab, or a character in a scene, is set up as it is.
        /// Building again updates all that in place, and keeps what you added.
        /// </summary>
        /// <param name="model">A model, a prefab, or a character in a scene.</param>
        /// <param name="sharedClips">Clips from other files, which become its Extra Clips.</param>
        /// <param name="progress">As <see cref="SetUpOptions.Progress"/>.</param>
        public static BakeReport Build(
            GameObject model, IEnumerable<AnimationClip> sharedClips = null, Func<string, float, bool> progress = null)
        {
            Library.Require();
            if (model == null)
            {
                throw new RigForgeException(
                    "nothing-selected", "No model is selected", "Select one in the Project window");
            }
            var shared = (sharedClips ?? Enumerable.Empty<AnimationClip>()).ToList();
            BakeReport SetUp(GameObject body) => Locomotion.SetUp(body, shared, progress);
            string path = AssetDatabase.GetAssetPath(model);
            if (path.Length == 0)
            {
                return SetUp(model);
            }
            if (path.EndsWith(".prefab", StringComparison.Ordinal))
            {
                return Save(PrefabUtility.LoadPrefabContents(path), path, SetUp, PrefabUtility.UnloadPrefabContents);
            }

            string prefabPath = Baker.HomeOf(path, model.name) + PrefabSuffix;
            var prefab = AssetFiles.LoadOwn<GameObject>(prefabPath);
            if (prefab != null && prefab.GetComponentsInChildren<IProfileUser>(true).Length == 0)
            {
                throw AssetFiles.Foreign(prefabPath);
            }
            bool madeAvatar = GiveAvatar(path);
            var report = prefab != null ? Build(prefab, shared, progress) : Save(
                (GameObject)PrefabUtility.InstantiatePrefab(AssetDatabase.LoadAssetAtPath<GameObject>(path)),
                prefabPath, SetUp, Object.DestroyImmediate);
            if (madeAvatar)
            {
                LocoSystem.Note(report.Profile, new Message(
                    "avatar-created", $"{path} had no avatar, and is now set to Create From This Model",
                    "Nothing needs doing"));
                AssetDatabase.SaveAssetIfDirty(report.Profile);
            }
            return new BakeReport(report.Profile);
        }

        static BakeReport SetUp(GameObject body, List<AnimationClip> shared, Func<string, float, bool> progress)
        {
            CharacterSetup.RequireEditable(body);
            var added = new List<Component>();
            if (body.GetComponentsInChildren<Animator>(true).Length == 0
                && Hierarchy.Nearest<Animator>(body.transform) == null)
            {
                added.Add(Undo.AddComponent<Animator>(body));
            }
            var root = CharacterSetup.RootOf(body);
            if (!root.TryGetComponent(out LocoCharacter character))
            {
                added.Add(character = Undo.AddComponent<LocoCharacter>(root));
            }
            Undo.RecordObject(character, "Build Locomotion");
            shared.Except(character.ExtraClips).ToList().ForEach(character.ExtraClips.Add);
            if (CharacterSetup.ProfileOf(root) is { } profile)
            {
                LocoBake.ForgetSurvey(profile);
            }
            try
            {
                return CharacterSetup.SetUp(root, new SetUpOptions { Systems = Systems.Loco, Progress = progress });
            }
            catch (RigForgeException)
            {
                added.ForEach(Undo.DestroyObjectImmediate);
                throw;
            }
        }

        static BakeReport Save(
            GameObject body, string path, Func<GameObject, BakeReport> setUp, Action<GameObject> discard)
        {
            try
            {
                var report = setUp(body);
                AssetFiles.MakeFolder(Path.GetDirectoryName(path));
                AssetFiles.SavePrefab(body, path);
                report.Profile.prefabGuid = AssetDatabase.AssetPathToGUID(path);
                EditorUtility.SetDirty(report.Profile);
                AssetDatabase.SaveAssetIfDirty(report.Profile);
                return report;
            }
            finally
            {
                discard(body);
            }
        }

        /// <summary>Whether the model's importer had to be told to make one.</summary>
        static bool GiveAvatar(string path)
        {
            if (AssetImporter.GetAtPath(path)
                is not ModelImporter { avatarSetup: ModelImporterAvatarSetup.NoAvatar } importer)
            {
                return false;
            }
            if (importer.animationType == ModelImporterAnimationType.Legacy)
            {
                throw new RigForgeException(
                    "animator-missing", $"{path} has a Legacy rig, which no Animator plays",
                    "Set its rig to Generic or Humanoid");
            }
            if (importer.animationType == ModelImporterAnimationType.None)
            {
                importer.animationType = ModelImporterAnimationType.Generic;
            }
            importer.avatarSetup = ModelImporterAvatarSetup.CreateFromThisModel;
            importer.SaveAndReimport();
            return true;
        }

        // Clips and animation files that are selected with the model are shared with it.
        [MenuItem(Menus.Folder + "Loco/Build Locomotion For Selected Model", false, 43)]
        static void BuildSelected() => Menus.Run("Build Locomotion", () =>
        {
            var model = Selection.objects.OfType<GameObject>().Prepend(Selection.activeGameObject)
                .FirstOrDefault(each => each != null && each.GetComponentsInChildren<Renderer>(true).Length > 0)
                ?? Selection.activeGameObject;
            var shared = Selection.objects.Where(each => each != model).SelectMany(each =>
                each is AnimationClip clip ? new[] { clip } : ClipCatalog.ClipsAt(AssetDatabase.GetAssetPath(each)));
            var report = Build(model, shared, Menus.ShowProgress);
            Menus.Tell(report);
            EditorUtility.ClearProgressBar();
            if (!Application.isBatchMode)
            {
                var lines = report.Warnings.Select(warning => warning.Text)
                    .Append(new LocoReport(report.Profile).Overview);
                EditorUtility.DisplayDialog("RigForge", string.Join("\n\n", lines), "OK");
            }
        });
    }
}
