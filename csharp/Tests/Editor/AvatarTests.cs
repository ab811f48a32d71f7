using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using RigForge.Authoring;
using UnityEditor.Animations;
using UnityEngine;

namespace RigForge.Tests
{
    /// <summary>Humanoid avatars, and Optimize Game Objects.</summary>
    public class AvatarTests
    {
        static readonly string[] Trunk = { "Hips", "Spine", "Chest", "Neck", "Head" }, Sides = { "Left", "Right" };
        static readonly (string Human, string Own)[] Limbs =
        {
            ("Shoulder", "Clavicle"), ("UpperArm", "UpperArm"), ("LowerArm", "Forearm"), ("Hand", "Hand"),
            ("UpperLeg", "Thigh"), ("LowerLeg", "Shin"), ("Foot", "Foot"),
        };

        Workshop shop;
        GameObject fighter;

        Animator Animator => fighter.GetComponent<Animator>();

        List<Transform> Nodes => fighter.GetComponentsInChildren<Transform>(true).ToList();

        [SetUp]
        public void Open() => fighter = (shop = new Workshop()).Fighter();

        [TearDown]
        public void Close() => shop.Dispose();

        [TestCase(AvatarMaskBodyPart.RightArm,
            "RightClavicle RightUpperArm RightForearm RightHand RightFingers RightFingertips Sword")]
        [TestCase(AvatarMaskBodyPart.Body, "Spine Chest")]
        public void AHumanoidMaskLeavesOutTheBonesOfAPartAndWhatTheyHold(AvatarMaskBodyPart part, string expected)
        {
            MakeHumanoid();
            var (mask, controller, nodes) = (new AvatarMask(), ControllerOf(new AnimationClip()), Nodes);
            mask.SetHumanoidBodyPartActive(part, false);
            var layers = controller.layers;
            layers[0].avatarMask = mask;
            controller.layers = layers;
            var moved = ControllerLayers.Of(new[] { controller }, nodes)[0].bones.Select(bone => nodes[bone]);
            Assert.That(string.Join(" ", nodes.Except(moved).Select(node => node.name)), Is.EqualTo(expected));
        }

        [Test, Category("NeedsUnity")]
        public void AHumanoidClipIsSampledAsTheAnimatorRetargetsIt()
        {
            MakeHumanoid();
            var clip = new AnimationClip();
            clip.SetCurve("", typeof(Animator), "Right Arm Front-Back",
                new AnimationCurve(new Keyframe(0, 1, 0, 0), new Keyframe(1, -1, 0, 0)));
            Animator.runtimeAnimatorController = ControllerOf(clip);
            using var puppet = new Puppet(fighter);
            Vector3 HandAt(float time)
            {
                puppet.Pose(clip, time);
                return Workshop.Bone(puppet.Root.gameObject, "RightHand").position;
            }
            Animator.Update(0);
            Animator.Update(0.5f);
            Assert.That((HandAt(0.5f) - HandAt(0)).magnitude, Is.GreaterThan(0.1f));
            Assert.That((HandAt(0.5f) - Workshop.Bone(fighter, "RightHand").position).magnitude, Is.LessThan(0.001f));
        }

        [Test, Category("NeedsUnity")]
        public void AnOptimisedCharacterIsBakedAsBefore()
        {
            Animator.avatar = AvatarBuilder.BuildGenericAvatar(fighter, "");
            var profile = CharacterSetup.SetUp(fighter).Profile;
            var slash = Workshop.Clip(fighter, "Slash");
            float reach = profile.HitClipOf(slash).FrameData.Reach;
            AnimatorUtility.OptimizeTransformHierarchy(
                fighter, profile.Data.Hit.PosedBones.Select(bone => profile.bonePaths[bone]).ToArray());
            Assert.That(!Animator.hasTransformHierarchy);
            CharacterSetup.SetUp(fighter);
            Assert.That(profile.HitClipOf(slash).FrameData.Reach, Is.EqualTo(reach).Within(0.001f));
        }

        [Test]
        public void ASocketIsFoundBelowAnExposedBone()
        {
            var sword = Workshop.Bone(fighter, "Sword");
            string path = Hierarchy.PathOf(sword, fighter.transform);
            sword.parent.SetParent(fighter.transform, true);
            Assert.That(Hierarchy.FindBone(fighter.transform, path) == sword);
        }

        AnimatorController ControllerOf(AnimationClip clip) =>
            AnimatorController.CreateAnimatorControllerAtPathWithClip($"{shop.Folder}/Avatar.controller", clip);

        void MakeHumanoid()
        {
            var names = Trunk.Select(name => (Human: name, Own: name))
                .Concat(Sides.SelectMany(
                    side => Limbs.Select(limb => (Human: side + limb.Human, Own: side + limb.Own))));
            var limit = new HumanLimit { useDefaultValues = true };
            Animator.avatar = AvatarBuilder.BuildHumanAvatar(fighter, new HumanDescription
            {
                human = names.Select(
                    name => new HumanBone { humanName = name.Human, boneName = name.Own, limit = limit }).ToArray(),
                skeleton = Nodes.Select(node => new SkeletonBone
                {
                    name = node.name,
                    position = node.localPosition,
                    rotation = node.localRotation,
                    scale = node.localScale,
                }).ToArray(),
            });
        }
    }
}
