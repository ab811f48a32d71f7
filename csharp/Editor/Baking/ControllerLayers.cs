using System.Collections.Generic;
using System.Linq;
using UnityEditor.Animations;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>Writes down which bones each layer of a controller moves, which only the editor can see.</summary>
    internal static class ControllerLayers
    {
        // Where each part of a Humanoid mask begins. It goes on down to where the next one does.
        static readonly (HumanBodyBones Bone, AvatarMaskBodyPart Part)[] HumanParts =
        {
            (HumanBodyBones.Hips, AvatarMaskBodyPart.Root),
            (HumanBodyBones.Spine, AvatarMaskBodyPart.Body),
            (HumanBodyBones.Neck, AvatarMaskBodyPart.Head),
            (HumanBodyBones.Head, AvatarMaskBodyPart.Head),
            (HumanBodyBones.LeftUpperLeg, AvatarMaskBodyPart.LeftLeg),
            (HumanBodyBones.RightUpperLeg, AvatarMaskBodyPart.RightLeg),
            (HumanBodyBones.LeftShoulder, AvatarMaskBodyPart.LeftArm),
            (HumanBodyBones.LeftUpperArm, AvatarMaskBodyPart.LeftArm),
            (HumanBodyBones.RightShoulder, AvatarMaskBodyPart.RightArm),
            (HumanBodyBones.RightUpperArm, AvatarMaskBodyPart.RightArm),
        };

        public static ControllerLayer[] Of(IEnumerable<RuntimeAnimatorController> controllers, List<Transform> nodes) =>
            controllers.OfType<AnimatorController>()
                .SelectMany(controller => controller.layers.Select((layer, index) => new ControllerLayer
                {
                    controller = controller,
                    index = index,
                    isAdditive = index > 0 && layer.blendingMode == AnimatorLayerBlendingMode.Additive,
                    isMasked = layer.avatarMask != null,
                    bones = Enumerable.Range(0, nodes.Count)
                    .Where(bone => layer.avatarMask != null && Moves(layer.avatarMask, nodes[bone], nodes[0]))
                        .ToArray(),
                })).ToArray();

        static bool Moves(AvatarMask mask, Transform node, Transform root)
        {
            var animator = root.GetComponent<Animator>();
            if (animator.isHuman)
            {
                var starts = HumanParts.Select(start => (Bone: animator.GetBoneTransform(start.Bone), start.Part));
                var above = starts.Where(start => start.Bone != null && node.IsChildOf(start.Bone));
                var nearest = above.OrderBy(start => Hierarchy.PathOf(start.Bone, root).Length)
                    .Select(start => start.Part);
                return mask.GetHumanoidBodyPartActive(nearest.DefaultIfEmpty(AvatarMaskBodyPart.Root).Last());
            }
            string path = Hierarchy.PathOf(node, root);
            for (int index = 0; index < mask.transformCount; index++)
            {
                if (mask.GetTransformPath(index) == path)
                {
                    return mask.GetTransformActive(index);
                }
            }
            // A socket that was added after the mask goes with its bone.
            return node == root ? mask.transformCount == 0 : Moves(mask, node.parent, root);
        }
    }
}
