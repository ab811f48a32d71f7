using System;
using System.IO;
using System.Linq;
using NUnit.Framework;
using RigForge.Authoring;
using RigForge.Core;
using UnityEditor;
using UnityEditor.Animations;
using UnityEngine;
using Object = UnityEngine.Object;

namespace RigForge.Tests
{
    /// <summary>What building locomotion makes, and what it leaves alone.</summary>
    public class LocoBuildTests
    {
        Workshop shop;
        GameObject fighter;

        CharacterProfile Profile => CharacterSetup.ProfileOf(fighter);

        AnimatorStateMachine Machine => BlendController.Of(fighter).layers[0].stateMachine;

        string Settings => $"{shop.Folder}/Fighter.rigforge.json";

        [SetUp]
        public void Open() => fighter = WalkingStage.ForwardOnly(shop = new Workshop(), "Fighter");

        [TearDown]
        public void Close() => shop.Dispose();

        [Test]
        public void ItMakesLoopingStridesThatPoseAsTheirSourcesAndAControllerThatStandsAndWalks()
        {
            var codes = Locomotion.Build(fighter).Warnings.Select(warning => warning.Code);
            Assert.That(codes, Has.Member("avatar-created"));
            Assert.That(fighter.GetComponent<Animator>().avatar != null && Profiles.IsFresh(Profile));
            Assert.That(Machine.defaultState.motion == Clip("Idle"));
            var tree = (BlendTree)State("Locomotion").motion;
            Assert.That(tree.children.Select(child => child.threshold),
                Is.EqualTo(new[] { 1.3f, 3.5f }).Within(3).Percent);

            using var puppet = new Puppet(fighter);
            Vector3 HandIn(AnimationClip clip, float time)
            {
                puppet.Pose(clip, time);
                return Workshop.Bone(puppet.Root.gameObject, "LeftHand").position;
            }
            var (stride, source) = ((AnimationClip)tree.children[0].motion, Clip("Walk_Forward"));
            Assert.That(stride.isLooping && !source.isLooping);
            float later = Mathf.Repeat(Profile.Data.Loco.Strides[0].Start + 0.3f, source.length);
            Assert.That((HandIn(stride, 0.3f) - HandIn(source, later)).magnitude, Is.LessThan(0.001f));
        }

        [Test]
        public void RebuildingFollowsTheSettingsAndKeepsTheUsersStatesAndTheStridesThatStay()
        {
            Locomotion.Build(fighter);
            var (walk, run, blend) = (Profile.strides[0], Profile.strides[1], State("Locomotion"));
            Machine.AddState("Mine").motion = Clip("Slash");
            blend.AddTransition(State("Mine"));
            blend.name = "Renamed";
            File.WriteAllText(
                Settings, File.ReadAllText(Settings).Replace("Walk_Left", "Run_Forward").Replace("Walk_Right", "Gone"));
            Assert.That(Profiles.BakeStale());

            Assert.That(Machine.states.Select(child => child.state.name),
                Is.EquivalentTo(new[] { "Idle", "Renamed", "Mine" }));
            Assert.That(blend.transitions.Length, Is.EqualTo(2));
            var tree = (BlendTree)blend.motion;
            Assert.That(tree.blendType, Is.EqualTo(BlendTreeType.FreeformDirectional2D));
            Assert.That(tree.children.Select(child => child.motion), Is.EquivalentTo(Profile.strides));
            Assert.That(Profile.strides.Contains(walk) && run == null);
            Assert.That(ClipCatalog.ClipsAt(AssetDatabase.GetAssetPath(Profile)), Is.EquivalentTo(Profile.strides));
            Assert.That(Profile.Clips.Intersect(Profile.strides), Is.Empty);
        }

        [Test]
        public void EveryStrideFiresItsSourcesEventsInThePoseThatTheyMarked()
        {
            File.WriteAllText(Settings, File.ReadAllText(Settings).Replace("Walk_Left", "Run_Forward"));
            foreach (var clip in new[] { Clip("Walk_Forward"), Clip("Walk_Left") })
            {
                AnimationUtility.SetAnimationEvents(
                    clip, new[] { new AnimationEvent { functionName = "Step", time = 0.3f } });
            }
            Locomotion.Build(fighter);

            using var puppet = new Puppet(fighter);
            float Height(AnimationClip clip, float time, string bone)
            {
                puppet.Pose(clip, time);
                return Workshop.Bone(puppet.Root.gameObject, bone).position.y;
            }
            float[] Feet(AnimationClip clip, float time) => new[] { "LeftFoot", "RightFoot" }
                .Select(foot => Height(clip, time, foot)).OrderBy(height => height).ToArray();
            Assert.That(Profile.strides.Length, Is.GreaterThan(3), "Some are mirrored, and some filled in.");
            foreach (var (clip, stride) in Profile.strides.Zip(Profile.Data.Loco.Strides, (a, b) => (a, b)))
            {
                Assert.That(Feet(clip, AnimationUtility.GetAnimationEvents(clip).Single().time),
                    Is.EqualTo(Feet(Profile.Clips[stride.Clip], 0.3f)).Within(0.005f), clip.name);
            }
        }

        [Test]
        public void TheUsersControllerGainsOneStateAndIsRefusedToAnotherBody()
        {
            var controller = AnimatorController.CreateAnimatorControllerAtPathWithClip(
                $"{shop.Folder}/Mine.controller", Clip("Slash"));
            var (other, own) =
                (WalkingStage.ForwardOnly(shop, "Other"), controller.layers[0].stateMachine.defaultState);
            fighter.GetComponent<Animator>().runtimeAnimatorController = controller;
            other.GetComponent<Animator>().runtimeAnimatorController = controller;
            Locomotion.Build(fighter);
            Locomotion.Build(fighter);
            Assert.That((Machine.states.Length, controller.parameters.Length), Is.EqualTo((2, 5)));
            Assert.That(Machine.defaultState == own && own.motion == Clip("Slash"));
            Assert.That(own.transitions.Single().destinationState.transitions.Single().destinationState == own);

            Check.Refused("controller-taken", () => Locomotion.Build(other));
            Assert.That(BlendController.OwnerOf(controller) == Profile && !other.TryGetComponent(out LocoCharacter _));
        }

        [Test]
        public void ClipsAreSharedFromOtherFilesAndWithoutAnyEachClipGetsItsReason()
        {
            var donor = WalkingStage.ForwardOnly(shop, "Donor");
            var shared = ClipCatalog.ClipsAt($"{shop.Folder}/{donor.name}.asset")
                .Where(clip => clip.name == "Run_Forward").ToList();
            Array.ForEach(new[] { Clip("Walk_Forward"), Clip("Run_Forward") }, clip => clip.ClearCurves());
            string reasons = Check.Refused("no-strides", () => Locomotion.Build(fighter));
            Assert.That(reasons.Contains("\"Slash\": ") && reasons.Contains("\"Walk_Back\": "), reasons);
            Assert.That(Directory.GetFiles(shop.Folder, "*.RigForge.*"), Is.Empty);

            Locomotion.Build(fighter, shared);
            Assert.That(Profile.Clips[Profile.Data.Loco.Strides.Single().Clip] == shared[0]);
        }

        [Test]
        public void AHumanoidsStridesHaveMusclesAndKeepTheCurvesThatAreNoBones()
        {
            var smile = EditorCurveBinding.FloatCurve("Body", typeof(SkinnedMeshRenderer), "blendShape.Smile");
            var others = new[] { "Effort", "MotionT.z" }
                .Select(name => EditorCurveBinding.FloatCurve("", typeof(Animator), name)).Append(smile).ToArray();
            AnimationUtility.SetEditorCurves(Clip("Walk_Forward"), others,
                Array.ConvertAll(others, _ => new AnimationCurve(new Keyframe(0, 7, 0, 0))));
            fighter.GetComponent<Animator>().avatar = HumanoidFighter.AvatarOf(fighter);
            Locomotion.Build(fighter);
            var bindings = AnimationUtility.GetCurveBindings(Profile.strides[0]);
            Assert.That(new[] { "RootT.y", "RootQ.w", "Left Foot Up-Down", "LeftHand.Thumb.1 Stretched",
                "RightHand.Little.Spread", "Effort" },
                Is.SubsetOf(bindings.Select(binding => binding.propertyName).ToList()));
            Assert.That(bindings.Select(binding => binding.propertyName), Has.No.Member("MotionT.z"));
            Assert.That(bindings.Any(binding => binding.path.EndsWith("Thigh", StringComparison.Ordinal)), Is.False);
            Assert.That(bindings.Any(binding => binding.path.EndsWith("Fingertips", StringComparison.Ordinal)));
            Assert.That(AnimationUtility.GetEditorCurve(Profile.strides[0], smile).Evaluate(0.5f), Is.EqualTo(7));
        }

        [Test]
        public void TheMenuBuildsAndTellsAndRemoveTakesTheComponent()
        {
            Selection.objects = new Object[] { fighter };
            Workshop.Choose("Loco/Build Locomotion For Selected Model", fighter);
            Assert.That(shop.Console.Any(line => line.Contains("2 strides in a 1D blend")));
            var (settings, character) = (SettingsFile.Read(Settings), fighter.GetComponent<LocoCharacter>());
            Assert.That(character.Tuning.Acceleration,
                Is.EqualTo(settings["loco"]["tuning"]["acceleration_mps2"].Float));
            CharacterSetup.Remove(fighter);
            Assert.That(character == null);
        }

        [Test]
        public void TheWrapperRefusesWhatTheLibraryDoesNotKnow()
        {
            var data = Locomotion.Build(fighter).Profile.Data;
            using var world = new LocoWorld();
            var frame = new LocoFrame
            {
                Character = world.Add(data),
                Root = BonePose.At(default),
                Tuning = data.Loco.Tuning
            };
            var (wishes, stances) =
                (new[] { new LocoWish { Frame = frame } }, new[] { new LocoStance { Frame = frame } });
            world.Move(wishes, new LocoMove[1]);
            Check.Refused("invalid-argument", () => world.Move(wishes, default));
            Check.Refused("invalid-argument", () => world.Move(new[] { wishes[0], wishes[0] }, new LocoMove[2]));
            Check.Refused("invalid-argument", () => world.Lock(stances, new LocalPose[3], new LocoFoot[2]));
            var feet = new LocoFoot[2];
            world.Lock(stances, new LocalPose[data.Loco.PosedBones.Count], feet);
            Assert.That(feet[0].Flags, Is.EqualTo(LocoStates.Refused));
            world.Remove(frame.Character);
            Check.Refused("invalid-argument", () => world.Move(wishes, new LocoMove[1]));

            using var survey = new LocoSurvey(data);
            Check.Refused("invalid-survey", () => survey.Tell(1, new LocalPose[3]));
            Check.Refused("invalid-survey", () => survey.Report());
        }

        AnimationClip Clip(string name) =>
            ClipCatalog.ClipsAt($"{shop.Folder}/Fighter.asset").First(clip => clip.name == name);

        AnimatorState State(string name) => Machine.states.Single(child => child.state.name == name).state;
    }
}
