using System.Collections.Generic;
using System.Linq;
using RigForge.Authoring;
using UnityEditor;
using UnityEngine;

namespace RigForge.Tests
{
    /// <summary>The fighter as a Humanoid, whose walks are muscle clips in files of their own.</summary>
    public static class HumanoidFighter
    {
        static readonly string[] Trunk = { "Hips", "Spine", "Chest", "Neck", "Head" }, Sides = { "Left", "Right" };
        static readonly (string Human, string Own)[] Limbs =
        {
            ("Shoulder", "Clavicle"), ("UpperArm", "UpperArm"), ("LowerArm", "Forearm"), ("Hand", "Hand"),
            ("UpperLeg", "Thigh"), ("LowerLeg", "Shin"), ("Foot", "Foot"), ("Toes", "Toes"),
        };

        static readonly HumanLimit Usual = new() { useDefaultValues = true };

        public static Avatar AvatarOf(GameObject fighter) => AvatarBuilder.BuildHumanAvatar(fighter, new()
        {
            human = Trunk.Select(name => (Human: name, Own: name))
                .Concat(Sides.SelectMany(side =>
                Limbs.Select(limb => (Human: side + limb.Human, Own: side + limb.Own))))
                .Select(name => new HumanBone { humanName = name.Human, boneName = name.Own, limit = Usual })
                .ToArray(),
            skeleton = fighter.GetComponentsInChildren<Transform>(true).Select(node => new SkeletonBone
            {
                name = node.name,
                position = node.localPosition,
                rotation = node.localRotation,
                scale = node.localScale,
            }).ToArray(),
        });

        /// <summary>The model's own clips are emptied, so that only the muscle clips can walk.</summary>
        public static List<AnimationClip> MakeWithMuscleClips(GameObject fighter, string folder)
        {
            var (avatar, own) = (AvatarOf(fighter), ClipCatalog.ClipsAt($"{folder}/{fighter.name}.asset").ToList());
            var takes = own.Where(clip => clip.name.Contains("Forward")).Select(clip => Recorded(fighter, avatar, clip))
                .ToList();
            takes.ForEach(take => AssetDatabase.CreateAsset(take, $"{folder}/{take.name}.anim"));
            own.ForEach(clip => clip.ClearCurves());
            fighter.GetComponent<Animator>().avatar = avatar;
            return takes;
        }

        static AnimationClip Recorded(GameObject fighter, Avatar avatar, AnimationClip source)
        {
            using var puppet = new Puppet(fighter);
            using var handler = new HumanPoseHandler(avatar, puppet.Root);
            float step = source.length / 60;
            var frames = Enumerable.Range(0, 61).Select(frame =>
            {
                var pose = default(HumanPose);
                puppet.Pose(source, frame * step);
                handler.GetHumanPose(ref pose);
                var (at, turn) = (pose.bodyPosition, pose.bodyRotation);
                return new[] { at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w }.Concat(pose.muscles).ToArray();
            }).ToArray();
            var clip = new AnimationClip { name = $"Human {source.name}" };
            var names = "xyz".Select(axis => $"RootT.{axis}").Concat("xyzw".Select(axis => $"RootQ.{axis}"));
            foreach (var (name, index) in names.Concat(HumanTrait.MuscleName).Select((name, index) => (name, index)))
            {
                clip.SetCurve("", typeof(Animator), name, new AnimationCurve(
                    frames.Select((values, frame) => new Keyframe(frame * step, values[index], 0, 0)).ToArray()));
            }
            return clip;
        }
    }
}
