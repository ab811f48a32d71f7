using System.Linq;
using UnityEditor;
using UnityEditor.Animations;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>Two fighters, one of whom keeps slashing the other.</summary>
    internal static class DemoScene
    {
        /// <summary>
        /// Builds it in a new folder, which it returns; null if the user would rather keep the open scene.
        /// </summary>
        public static string Build()
        {
            Core.Library.Require();
            if (!Application.isBatchMode && !EditorSceneManager.SaveCurrentModifiedScenesIfUserWantsTo())
            {
                return null;
            }
            var scene = EditorSceneManager.NewScene(NewSceneSetup.DefaultGameObjects);
            string folder = AssetDatabase.GenerateUniqueAssetPath("Assets/RigForge Demo");
            var fighter = FighterModel.Create($"{folder}/Fighter.asset", FighterModel.MirrorX, FighterModel.MirrorX);
            CharacterSetup.SetUp(fighter, new SetUpOptions { Progress = Menus.ShowProgress });
            fighter.AddComponent<HitLogger>();
            var prefab = PrefabUtility.SaveAsPrefabAsset(fighter, $"{folder}/Fighter.prefab");
            Object.DestroyImmediate(fighter);

            var attacker = Place(
                prefab, "Attacker", $"{folder}/Slash.controller", "Slash", new Vector3(-0.6f, 0, -7), Vector3.right);
            Place(prefab, "Defender", $"{folder}/Idle.controller", "Idle", new Vector3(0.6f, 0, -7), -Vector3.right);
            AssetDatabase.SaveAssets();
            CharacterSetup.SetUp(attacker);
            EditorSceneManager.SaveScene(scene, $"{folder}/Demo.unity");
            Selection.activeGameObject = attacker;
            Debug.Log("RigForge: press Play, and the hits appear here.");
            return folder;
        }

        static GameObject Place(
            GameObject prefab, string name, string controller, string clipName, Vector3 position, Vector3 facing)
        {
            var clip = prefab.GetComponent<HitCharacter>().Profile.Clips.First(each => each.name == clipName);
            var settings = AnimationUtility.GetAnimationClipSettings(clip);
            settings.loopTime = true;
            AnimationUtility.SetAnimationClipSettings(clip, settings);
            EditorUtility.SetDirty(clip);

            var fighter = (GameObject)PrefabUtility.InstantiatePrefab(prefab);
            fighter.name = name;
            (fighter.transform.localPosition, fighter.transform.localRotation) =
                (position, Quaternion.FromToRotation(Vector3.forward, facing));
            var animator = fighter.GetComponent<Animator>();
            animator.runtimeAnimatorController =
                AnimatorController.CreateAnimatorControllerAtPathWithClip(controller, clip);
            PrefabUtility.RecordPrefabInstancePropertyModifications(animator);
            PrefabUtility.RecordPrefabInstancePropertyModifications(fighter.transform);
            return fighter;
        }
    }
}
