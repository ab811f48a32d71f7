using System.Linq;
using UnityEditor;
using UnityEditor.Animations;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>All four systems in one scene: two fighters under a <see cref="DemoFight"/>, and a sign.</summary>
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
            var (fighter, sign) = (CreateFighter(folder), PhysDemo.CreateSign(folder));

            var floor = GameObject.CreatePrimitive(PrimitiveType.Cube).transform;
            (floor.name, floor.localPosition, floor.localScale) = ("Floor", Vector3.up * -0.5f, new Vector3(40, 1, 40));
            Place(sign, "Sign", new Vector3(5, 0, 2), yaw: 0);
            var defender = Place(fighter, "Defender", new Vector3(1, 0, -3), yaw: -90);
            var attacker = Place(fighter, "Attacker", new Vector3(-1, 0, -3), yaw: 90);
            attacker.AddComponent<DemoFight>().Defender = defender.GetComponent<RagdollCharacter>();

            AssetDatabase.SaveAssets();
            EditorSceneManager.SaveScene(scene, $"{folder}/Demo.unity");
            Selection.activeGameObject = attacker;
            Debug.Log("RigForge: press Play.");
            return folder;
        }

        static GameObject CreateFighter(string folder)
        {
            string model = $"{folder}/Fighter.asset";
            var fighter = FighterModel.Create(model, FighterModel.MirrorX, FighterModel.MirrorX);
            var controller = AnimatorController.CreateAnimatorControllerAtPath($"{folder}/Fighter.controller");
            var mask = MaskFrom(fighter.transform, "Spine");
            AssetDatabase.CreateAsset(mask, $"{folder}/UpperBody.mask");
            AddSlashLayer(controller, ClipCatalog.ClipsAt(model).First(clip => clip.name == "Slash"), mask);
            fighter.GetComponent<Animator>().runtimeAnimatorController = controller;

            CharacterSetup.SetUpAll(fighter, new SetUpOptions { Progress = Menus.ShowProgress });
            fighter.AddComponent<HitLogger>();
            var prefab = PrefabUtility.SaveAsPrefabAsset(fighter, $"{folder}/Fighter.prefab");
            Object.DestroyImmediate(fighter);
            return prefab;
        }

        static AvatarMask MaskFrom(Transform root, string boneName)
        {
            var nodes = root.GetComponentsInChildren<Transform>(true);
            var (bone, mask) = (nodes.First(node => node.name == boneName), new AvatarMask());
            mask.transformCount = nodes.Length;
            for (int index = 0; index < nodes.Length; index++)
            {
                mask.SetTransformPath(index, Hierarchy.PathOf(nodes[index], root));
                mask.SetTransformActive(index, nodes[index].IsChildOf(bone));
            }
            return mask;
        }

        static void AddSlashLayer(AnimatorController controller, AnimationClip clip, AvatarMask mask)
        {
            controller.AddParameter(new() { name = DemoFight.Slashing, type = AnimatorControllerParameterType.Bool });
            controller.AddLayer("Upper Body");
            var layers = controller.layers;
            (layers[1].avatarMask, layers[1].defaultWeight) = (mask, 1);
            controller.layers = layers;

            var (free, slash) = (layers[1].stateMachine.AddState("Free"), layers[1].stateMachine.AddState("Slash"));
            slash.motion = clip;
            var (start, end) = (free.AddTransition(slash), slash.AddTransition(free));
            start.AddCondition(AnimatorConditionMode.If, 0, DemoFight.Slashing);
            (start.duration, end.duration, end.hasExitTime, end.exitTime) = (0.1f, 0.2f, true, 0.8f);
        }

        static GameObject Place(GameObject prefab, string name, Vector3 position, float yaw)
        {
            var placed = (GameObject)PrefabUtility.InstantiatePrefab(prefab);
            placed.name = name;
            placed.transform.SetLocalPositionAndRotation(position, Quaternion.AngleAxis(yaw, Vector3.up));
            PrefabUtility.RecordPrefabInstancePropertyModifications(placed);
            PrefabUtility.RecordPrefabInstancePropertyModifications(placed.transform);
            return placed;
        }
    }
}
