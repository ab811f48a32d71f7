using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using RigForge.Authoring;
using UnityEditor.Animations;
using UnityEngine;

namespace RigForge.Tests
{
    /// <summary>When a striker is live.</summary>
    public class AnimationTests : Arena
    {
        Player attacker;

        [SetUp]
        public void Place()
        {
            attacker = Spawn();
            Ball(Ahead, 1);
        }

        [Test]
        public void ACrossFadeIntoTheMiddleOfAWindowHits()
        {
            var animator = Script();
            animator.Current[0] = new ClipState(Clip("Idle"), 0);
            Scene.Step(Frame);
            (animator.Next, animator.Arrived) = (new ClipState(Slash, 0.5f), 0.2f);
            attacker.Show(animator.Next);
            Scene.Step(Frame);
            Assert.That(Hits.Count, Is.EqualTo(1));
        }

        [Test]
        public void RestartingAnAttackThatIsLiveFromItsStartIsANewSwing()
        {
            Play(Clip("Spin"), 0, 0.7f, Frame, attacker);
            Play(Clip("Spin"), 0, 0.7f, Frame, attacker);
            Assert.That(Hits.Select(hit => hit.Swing).Distinct().Count(), Is.EqualTo(2));
        }

        [TestCase(0)]
        [TestCase(1)]
        public void AnAttackWithNoWeightOrFadingOutDoesNotHit(float startWeight)
        {
            for (int frame = 0; frame < 10; frame++)
            {
                float weight = startWeight * (1 - 0.05f * frame);
                attacker.Show(
                    new ClipState(Slash, 0.3f + frame * Frame) { Weight = weight },
                    new ClipState(Clip("Idle"), frame * Frame) { Weight = 1 - weight });
                Scene.Step(Frame);
            }
            Assert.That(Hits, Is.Empty);
        }

        [Test]
        public void AHitStopRepeatsNoHitAndTheSwingGoesOn()
        {
            Play(Slash, 0, 0.5f, 0.05f - 1e-4f, attacker);
            for (int frame = 0; frame < 10; frame++)
            {
                Scene.Step(0);
            }
            Ball(Ahead, 1);
            Play(Slash, 0.52f, 1, Frame, attacker);
            Assert.That(Hits.Count, Is.EqualTo(2));
            Assert.That(Hits[1].Swing, Is.EqualTo(Hits[0].Swing));
            Assert.That(Hits.All(hit => float.IsFinite(hit.Velocity.magnitude)));
        }

        [Test]
        public void AWindowBetweenTwoFramesStillHits()
        {
            Play(Slash, WindowOf(Slash).Start - 0.204f, 1, 0.2f, attacker);
            Assert.That(Hits.Count, Is.EqualTo(1));
        }

        [TestCase(1)]
        [TestCase(-1)]
        [TestCase(3)]
        public void EachPassOfALoopIsOneSwing(float speed)
        {
            for (float time = 0; Mathf.Max(time, -time) < 3 * Slash.length; time += speed * Frame)
            {
                attacker.Show(
                    new ClipState(Slash, Mathf.Repeat(time, Slash.length)) { Speed = speed, IsLooping = true });
                Scene.Step(Frame);
            }
            Assert.That(Hits.Select(hit => hit.Swing).Distinct().Count(), Is.EqualTo(3));
            Assert.That(Hits.Count, Is.EqualTo(3));
        }

        [TestCase(0)]
        [TestCase(1)]
        [TestCase(1.5f)]
        public void ALungeHasTheSameWindowWhateverBecomesOfItsTravel(float share)
        {
            var (lunge, rootBone) = (Clip("Lunge"), Workshop.Bone(attacker.Root.gameObject, "Root"));
            var around = Ball(Ahead, 9);
            for (float time = 0; time < lunge.length; time += Frame)
            {
                attacker.Show(new ClipState(lunge, time));
                (attacker.Root.localPosition, rootBone.localPosition) = (rootBone.localPosition * share, Vector3.zero);
                Scene.Step(Frame);
            }
            Assert.That(Hits.Single(hit => hit.Actor == around).ClipTime,
                Is.EqualTo(WindowOf(lunge).Start).Within(1e-4f));
        }

        [Test]
        public void AComboHitsOnceWithEachOfItsSwings()
        {
            var chop = Clip("Chop");
            for (float time = 0; time < 1.3f; time += Frame)
            {
                float arrived = Mathf.Clamp((time - 0.5f) * 5, 0, 1);
                var (first, second) = (new ClipState(Slash, time) { Weight = 1 - arrived },
                    new ClipState(chop, time - 0.4f) { Weight = arrived });
                attacker.Show(arrived < 0.5f ? first : second, arrived < 0.5f ? second : first);
                Scene.Step(Frame);
            }
            Assert.That(Hits.Select(hit => hit.Clip), Is.EqualTo(new[] { Slash, chop }));
            Assert.That(Hits[0].Swing, Is.Not.EqualTo(Hits[1].Swing));
        }

        [TestCase(true, 1, false, 1)]
        [TestCase(false, 1, false, 0)]
        [TestCase(true, 0.2f, false, 0)]
        [TestCase(true, 1, true, 0)]
        public void ALayerIsLiveByItsWeightOnTheStrikersBone(bool masksArmIn, float weight, bool isAdditive, int hits)
        {
            var nodes = attacker.Root.GetComponentsInChildren<Transform>(true).ToList();
            var mask = new AvatarMask { transformCount = 1 };
            mask.SetTransformPath(0, "Root/Hips/Spine");
            mask.SetTransformActive(0, masksArmIn);
            var controller =
                AnimatorController.CreateAnimatorControllerAtPathWithClip($"{Shop.Folder}/Layers.controller", Slash);
            controller.AddLayer("Upper body");
            var layers = controller.layers;
            (layers[1].avatarMask, layers[1].blendingMode) =
                (mask, isAdditive ? AnimatorLayerBlendingMode.Additive : AnimatorLayerBlendingMode.Override);
            controller.layers = layers;

            var animator = Script(ControllerLayers.Of(new[] { controller }, nodes));
            (animator.Controller, animator.UpperWeight) = (controller, weight);
            for (float time = 0; time < 1; time += Frame)
            {
                (animator.Current[0], animator.Current[1]) =
                    (new ClipState(Clip("Idle"), time), new ClipState(Slash, time));
                attacker.Show(animator.Current[1]);
                Scene.Step(Frame);
            }
            Assert.That(Hits.Count, Is.EqualTo(hits));
        }

        [Test]
        public void AnOverrideSwappedInWhilePlayingBringsItsOwnWindows()
        {
            var controller =
                AnimatorController.CreateAnimatorControllerAtPathWithClip($"{Shop.Folder}/Swap.controller", Slash);
            var (animator, chop) = (Script(), Clip("Chop"));
            var chopping = new AnimatorOverrideController(controller) { [Slash] = chop };
            foreach (var playing in new RuntimeAnimatorController[] { controller, chopping })
            {
                for (float time = 0; time < 1; time += Frame)
                {
                    (animator.Controller, animator.Current[0]) =
                        (playing, new ClipState(playing.animationClips[0], time));
                    attacker.Show(animator.Current[0]);
                    Scene.Step(Frame);
                }
            }
            Assert.That(Hits.Select(hit => hit.Clip), Is.EqualTo(new[] { Slash, chop }));
            Assert.That(Hits[1].ClipTime, Is.InRange(WindowOf(chop).Start, WindowOf(chop).End));
        }

        [Test]
        public void EachSwingByHandHitsWhatItAlreadyOverlapsOnce()
        {
            var around = Ball(Ahead, 9);
            for (int swing = 0; swing < 2; swing++)
            {
                attacker.Character.BeginSwing("LeftFoot");
                Play(Clip("Idle"), 0, 0.2f, Frame, attacker);
            }
            Assert.That(Hits.Count(hit => hit.Actor == around && hit.Striker == "LeftFoot" && hit.Clip == null),
                Is.EqualTo(2));
            Check.Refused("unknown-striker", () => attacker.Character.BeginSwing("Tail"));
        }

        [Test]
        public void AnAttackThatFollowsEventsSwitchesOffWhenItIsInterrupted()
        {
            attacker.Character.FollowsEvents = true;
            Play(Slash, 0, 0.5f, Frame, attacker);
            Assert.That(Hits, Is.Empty);
            attacker.Character.RigForgeHitOn("Sword");
            Play(Slash, 0.52f, 0.56f, Frame, attacker);
            Ball(Ahead, 9);
            Play(Clip("Idle"), 0, 0.2f, Frame, attacker);
            Assert.That(Hits.Count, Is.EqualTo(1));
        }

        [Test]
        public void AnAnimatorIsKeptRunningOffScreen()
        {
            var animator = attacker.Root.GetComponent<Animator>();
            animator.cullingMode = AnimatorCullingMode.CullCompletely;
            Scene.Add(attacker.Character);
            Assert.That(animator.cullingMode, Is.EqualTo(AnimatorCullingMode.AlwaysAnimate));
        }

        [Test, Category("NeedsUnity")]
        public void SamplingAgreesWithTheAnimator([Values(1f, -1f)] float speed)
        {
            var animator = attacker.Root.GetComponent<Animator>();
            var controller =
                AnimatorController.CreateAnimatorControllerAtPathWithClip($"{Shop.Folder}/Real.controller", Slash);
            controller.layers[0].stateMachine.defaultState.speed = speed;
            animator.runtimeAnimatorController = controller;
            attacker.Character.ClipSource = null;
            using var puppet = new Puppet(Prefab);
            var clips = new List<ClipState>();
            for (int frame = 0; frame < 30; frame++)
            {
                animator.Update(Frame);
                Scene.Step(Frame);
                clips.Clear();
                new UnityAnimatorState(animator).AddClips(0, next: false, clips);
                puppet.Pose(Slash, clips.Single().Time);
                var apart = Workshop.Bone(puppet.Root.gameObject, "Sword")
                    .position - Workshop.Bone(animator.gameObject, "Sword").position;
                Assert.That(apart.magnitude, Is.LessThan(0.001f));
            }
            Assert.That(Hits.Count, Is.EqualTo(1));
        }

        ScriptedAnimator Script(params ControllerLayer[] layers)
        {
            var animator = new ScriptedAnimator();
            attacker.Character.ClipSource = new AnimatorClips(animator, layers, Scene.World);
            return animator;
        }

        sealed class ScriptedAnimator : IAnimatorState
        {
            public readonly ClipState[] Current = new ClipState[2];
            public ClipState Next;
            public float? Arrived;
            public float UpperWeight;

            public RuntimeAnimatorController Controller { get; set; }

            public int LayerCount => 2;

            public float LayerWeight(int layer) => layer == 0 ? 1 : UpperWeight;

            public float? Transition(int layer) => layer == 0 ? Arrived : null;

            public void AddClips(int layer, bool next, List<ClipState> clips) =>
                clips.Add(next ? Next : Current[layer]);
        }
    }
}
