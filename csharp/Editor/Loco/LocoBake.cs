using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEditor.Animations;
using UnityEngine;
using Object = UnityEngine.Object;

namespace RigForge.Authoring
{
    /// <summary>What follows the library's bake: making the strides' clips, and measuring their blend.</summary>
    internal static class LocoBake
    {
        public static void Finish(BakeDraft draft)
        {
            RefuseOthersBlend(draft);
            using var profile = Profile.Load(draft.Bytes);
            using var puppet = new Puppet(draft.Root);
            var (loco, findings) = (profile.Loco, draft.Report["loco"]);
            var all = puppet.Root.GetComponentsInChildren<Transform>(true);
            var sampled = draft.Puppet.Root.GetComponentsInChildren<Transform>(true);
            var nodes = draft.Nodes.Select(node => all[Array.IndexOf(sampled, node)]).ToArray();
            var strides = loco.Strides.Select((_, index) => new StrideCurves(draft, loco, index, nodes)).ToList();
            (findings["keyed_bones"], findings["scaled_bones"]) = (Json.Null, Json.Null);

            var earlier = draft.Earlier != null && draft.Earlier.systems.HasFlag(Systems.Loco)
                ? Json.Parse(draft.Earlier.report)["loco"] : Json.Null;
            if (earlier["digest"].Text == findings["digest"].Text && !earlier["survey"].IsNull)
            {
                // Moving a hit window must not cost a survey.
                (draft.Bytes, findings["survey"]) =
                    (LocoSurvey.WithMapOf(draft.Earlier.Data, profile), earlier["survey"]);
            }
            else
            {
                using var survey = new BlendSurvey(loco, nodes);
                findings["survey"] = survey.Run(draft, profile, strides) ?? Json.Null;
            }
            draft.Report["warnings"].Items.InsertRange(0, findings["survey"].IsNull
                ? new List<Json> { NotPlayed(draft.Root).ToJson() } : findings["survey"]["warnings"].Items);
            var stood = earlier.IsNull ? null : BlendController.StandingClipOf(draft.Earlier);
            draft.WhenStored.Add(stored => Store(stored, strides, stood));
        }

        /// <summary>Makes the next bake play the blend again, even if the strides are the same.</summary>
        public static void ForgetSurvey(CharacterProfile profile)
        {
            var report = Json.Parse(profile.report);
            report["loco"]["digest"] = Json.Null;
            profile.report = report.ToString();
        }

        /// <summary>Of the controller that is made for a character which has none.</summary>
        public static string ControllerPathOf(string profilePath) =>
            Path.ChangeExtension(profilePath, BlendController.Extension);

        static void RefuseOthersBlend(BakeDraft draft)
        {
            string path = draft.Earlier != null ? AssetDatabase.GetAssetPath(draft.Earlier) : draft.Home + Baker.Suffix;
            var controller = BlendController.Of(draft.Root);
            controller = controller != null
                ? controller : AssetFiles.LoadOwn<AnimatorController>(ControllerPathOf(path));
            if (controller != null && BlendController.OwnerOf(controller) is { } owner && owner != draft.Earlier)
            {
                throw new RigForgeException(
                    "controller-taken",
                    $"{controller.name} already blends the strides of {owner.name}, which do not fit {draft.Root.name}",
                    "Give this character a copy of the controller, and clear the Motion of its Locomotion state");
            }
        }

        static Message NotPlayed(GameObject root) => new(
            "blend-not-played",
            $"The Animator of {root.name} played nothing in Edit mode, so its speed map is only modelled",
            "Check that its avatar is valid, and set it up again");

        // A clip that keeps its name keeps its identity, for the user's own states.
        static void Store(CharacterProfile profile, List<StrideCurves> strides, AnimationClip stoodBefore)
        {
            var controllers = AssetFiles.All<AnimatorController>()
                .Where(controller => BlendController.OwnerOf(controller) == profile).ToList();
            var before = ClipCatalog.ClipsAt(AssetDatabase.GetAssetPath(profile))
                .Union(profile.strides.Where(stride => stride != null)).ToList();
            profile.strides = strides.Select(stride =>
            {
                var clip = stride.WriteInto(before.Find(old => old.name == stride.Name) ?? new AnimationClip());
                if (!before.Remove(clip))
                {
                    AssetDatabase.AddObjectToAsset(clip, profile);
                }
                EditorUtility.SetDirty(clip);
                return clip;
            }).ToArray();
            profile.Unload();
            controllers.ForEach(controller => BlendController.Wire(controller, profile, stoodBefore));
            foreach (var gone in before)
            {
                AssetDatabase.RemoveObjectFromAsset(gone);
                Object.DestroyImmediate(gone);
            }
        }
    }
}
