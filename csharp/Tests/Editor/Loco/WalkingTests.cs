using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using NUnit.Framework;
using RigForge.Authoring;
using UnityEditor.Animations;
using UnityEngine;
using Object = UnityEngine.Object;

namespace RigForge.Tests
{
    /// <summary>The tests of <see cref="WalkingTests"/> on Unity's own Animator.</summary>
    [Category("NeedsUnity")]
    public sealed class WalkingInUnityTests : WalkingTests
    {
        [Test]
        public void AHumanoidPlaysItsStridesAtTheirSpeeds()
        {
            var fighter = ForwardOnly(Shop, "Human");
            var takes = HumanoidFighter.MakeWithMuscleClips(fighter, Shop.Folder);
            var report = Locomotion.Build(fighter, takes);
            Assert.That(report.Warnings.Select(warning => warning.Code), Has.No.Member("speed-differs"));
            Assert.That(report.Profile.Data.Loco.Strides.Select(stride => stride.PlayedSpeed),
                Is.EqualTo(new[] { 1.3f, 3.5f }).Within(5).Percent);
        }
    }

    /// <summary>The fighter walks at 1.3 m/s with a cycle of 1 s, runs at 3.5, and backs at 1.</summary>
    public abstract partial class WalkingTests : WalkingStage
    {
        static readonly Vector3 Walk = Vector3.forward * 1.3f;

        [Test]
        public void FeetSlideWithinTheTargetsAndAsTheReportSays()
        {
            var (mapped, locked) = (new List<float>(), new List<float>());
            foreach (var (degrees, speed) in new[]
            {
                (0, 1.3f), (5, 2.2f), (-25, 0.7f), (45, 1.6f), (85, 2.7f),
                (135, 1.2f), (180, 1.9f), (-65, 3.1f), (-115, 1.45f),
            })
            {
                var slides = Slides(Towards(degrees) * speed);
                mapped.AddRange(slides.Mapped);
                locked.AddRange(slides.Locked);
            }
            var report = new LocoReport(Profile);
            Console.WriteLine($"{report.Overview}\nOn the skin, {mapped.Count} steps: speed map {Median(mapped):F1} "
                + $"({mapped.Max():F1}), with the lock {Median(locked):F1} ({locked.Max():F1})");
            Assert.That(Profile.Data.Loco.IsMeasuredInUnity);
            Assert.That(Median(mapped), Is.LessThan(20));
            Assert.That(mapped.Max(), Is.LessThan(100));
            Assert.That(Median(locked), Is.LessThan(3));
            Assert.That(locked.Max(), Is.LessThan(15));
            Assert.That(report.Slide.Mapped.Median, Is.EqualTo(Median(mapped)).Within(5));
            Assert.That(report.Slide.AsTheyCome.Median, Is.GreaterThan(50));
            Assert.That(report.Drift.Locked.Median, Is.LessThan(3));
        }

        [Test]
        public void MovingTooFastShowsInTheSlide() =>
            Assert.That(Slides(Walk, tooFast: 1.2f).Mapped.Min(), Is.GreaterThan(100));

        [Test]
        public void ItGoesAtTheWantedVelocityWhicheverWayItFaces([Values(0, 70, 180, -100)] int degrees)
        {
            var character = Spawn(Towards(degrees + 30) * 2);
            character.transform.rotation = Quaternion.AngleAxis(30, Vector3.up);
            Run(1);
            var start = character.transform.position;
            Run(10);
            Assert.That(((character.transform.position - start) * 0.1f - character.Velocity).magnitude,
                Is.LessThan(0.02f));
        }

        [Test]
        public void TurningByOffCourseLeadsOutOfAGapInTheBlend()
        {
            var fighter = ForwardOnly(Shop, "NeverBack");
            File.WriteAllText($"{Shop.Folder}/NeverBack.rigforge.json",
                "{'loco': {'fill': false, 'clips': {'Walk_Back': {'role': 'left_out'}}}}".Replace('\'', '"'));
            CharacterSetup.SetUp(fighter, new SetUpOptions { Systems = Systems.Loco });
            var character = Spawn(Towards(150) * 0.8f, of: fighter);
            Run(1);
            // The side step is the nearest, at 90 degrees.
            Assert.That(character.OffCourse, Is.EqualTo(60).Within(10));
            Assert.That((character.PlayedVelocity - character.Velocity).magnitude, Is.GreaterThan(0.5f));
            character.transform.rotation = Quaternion.AngleAxis(character.OffCourse, Vector3.up);
            Run(1);
            var start = character.transform.position;
            Run(4);
            Assert.That(character.OffCourse, Is.EqualTo(0).Within(0.5f));
            Assert.That(((character.transform.position - start) * 0.25f - character.Velocity).magnitude,
                Is.LessThan(0.05f));
        }

        [TestCase("Turned", 1f)]
        [TestCase("Centimetres", 1f)]
        [TestCase("Half", 0.5f)]
        public void AxesAndScaleChangeNothing(string name, float scale)
        {
            var tipped = Matrix4x4.TRS(Vector3.zero, Quaternion.AngleAxis(-90, Vector3.right), Vector3.one * 100);
            var turn = Quaternion.AngleAxis(name == "Turned" ? 90 : 0, Vector3.up);
            var fighter = ForwardOnly(
                Shop, name, Matrix4x4.TRS(Vector3.zero, turn, Vector3.one) * FighterModel.MirrorX,
                name == "Centimetres" ? FighterModel.MirrorX * tipped : FighterModel.MirrorX);
            fighter.transform.localScale = Vector3.one * scale;
            var report = Locomotion.Build(fighter);
            Assert.That(report.Profile.Data.Loco.Strides.Select(stride => stride.Velocity.Y / scale),
                Is.EqualTo(new[] { 1.3f, 3.5f }).Within(3).Percent);
            Assert.That(report.Warnings.Select(warning => warning.Code), Has.No.Member("speed-differs"));
            var slides = Slides(turn * Vector3.forward * (1.7f * scale), fighter);
            Assert.That(slides.Mapped.Max(), Is.LessThan(20));
            Assert.That(slides.Locked.Max(), Is.LessThan(3));
        }

        [Test]
        public void ALargerInstanceTakesLongerSteps()
        {
            var giant = Shop.Keep(Object.Instantiate(Prefab, null));
            giant.transform.localScale = Vector3.one * 2;
            Assert.That(Slides(Walk * 2, giant).Mapped.Max(), Is.LessThan(20));
        }

        [Test]
        public void FootstepsAlternateAStepApartAndAHandlerMayDestroyAnything()
        {
            var (character, doomed, steps) = (Spawn(Walk), Spawn(Walk), new List<LocoFootstep>());
            Run(2.25f);
            doomed.Footstep += step => Object.DestroyImmediate(step.Character.gameObject);
            character.OnFootstep.AddListener(steps.Add);
            Run(5);
            Assert.That(doomed == null);
            Assert.That(steps.Count, Is.EqualTo(10));
            foreach (var (step, next) in steps.Zip(steps.Skip(1), (step, next) => (step, next)))
            {
                Assert.That((step.Foot.name, next.Leg), Is.EqualTo(step.Leg == 0 ? ("LeftFoot", 1) : ("RightFoot", 0)));
                Assert.That(next.Position.z - step.Position.z, Is.EqualTo(0.65f).Within(0.05f));
                Assert.That(step.Position.y, Is.EqualTo(0).Within(0.04f));
                Assert.That(step.Position.x, step.Leg == 0 ? Is.LessThan(0) : Is.GreaterThan(0));
            }
        }

        [Test]
        public void ItAcceleratesSlowsItsPaceAndStands()
        {
            var character = Spawn(Vector3.forward * 3);
            var tuning = character.Tuning;
            tuning.Acceleration = 1;
            character.Tuning = tuning;
            Run(2);
            Assert.That(character.transform.position.z, Is.EqualTo(2).Within(0.1f));

            character.Velocity = Vector3.forward * 0.3f;
            Run(3);
            float start = character.transform.position.z;
            Run(10);
            Assert.That(character.IsMoving);
            Assert.That(character.transform.position.z - start, Is.EqualTo(3).Within(0.1f));

            character.Velocity = Vector3.forward * 0.1f;
            Run(1);
            Assert.That(character.PlayedVelocity.magnitude, Is.LessThan(1e-4f));
            Assert.That(character.IsMoving || PlaysTheBlend(character), Is.False);
        }

        [Test]
        public void ItMovesACharacterControllerAboveItOrARigidbodyOrNothing()
        {
            var (carried, pushed, still) = (Spawn(Walk), Spawn(Walk), Spawn(Walk));
            var capsule = Shop.Keep(new GameObject("Player")).AddComponent<CharacterController>();
            carried.transform.SetParent(capsule.transform, false);
            capsule.transform.position = Vector3.up * 100;
            var body = pushed.gameObject.AddComponent<Rigidbody>();
            (body.linearVelocity, still.MovesItself) = (Vector3.up, false);
            Run(1, lateUpdate: () => pushed.transform.position += pushed.PlayedVelocity * Frame);
            Assert.That(carried.transform.localPosition.magnitude + still.transform.position.magnitude, Is.EqualTo(0));
            Assert.That(capsule.transform.position.z, Is.EqualTo(1.2f).Within(0.05f));
            Assert.That(capsule.transform.position.y, Is.EqualTo(95.1f).Within(0.2f));
            Assert.That((body.linearVelocity - Walk - Vector3.up).magnitude, Is.LessThan(0.1f));
        }

        [Test]
        public void TheDemoGoesEveryWayAndTurnsACharacterThatCannotStrafe()
        {
            var forward = ForwardOnly(Shop, "Demo");
            Locomotion.Build(forward);
            var (strafer, turner) = (Spawn(default, FootMode.Off), Spawn(default, FootMode.Off, forward));
            strafer.Demo = turner.Demo = true;
            var (ways, farthest) = (new HashSet<int>(), 0f);
            Run(1);
            Run(48, frame: 3 * Frame, drawn: () =>
            {
                ways.Add((int)Math.Floor(
                    Math.Atan2(strafer.PlayedVelocity.x, strafer.PlayedVelocity.z) / (Math.PI / 6)));
                farthest = Math.Max(farthest, strafer.transform.position.magnitude);
                Assert.That(Vector3.Dot(turner.transform.forward, turner.PlayedVelocity.normalized),
                    Is.GreaterThan(0.95f));
            });
            Assert.That((ways.Count, strafer.transform.forward.z), Is.EqualTo((12, 1f)));
            Assert.That(farthest, Is.InRange(2, 25));
        }

        [Test]
        public void FeetLieOnTheGroundThatTheGameSupplies()
        {
            var character = Spawn(Walk);
            var (soles, slope, clearances) = (new Soles(character.gameObject), new Slope(), new List<float>());
            void Climb() => character.transform.position += Vector3.up * -Slope.Above(character.transform.position);
            void Judge() => clearances.Add(soles.Now().SelectMany(foot => foot).Min(Slope.Above));
            Run(1, lateUpdate: Climb);
            Run(2, Judge, Climb);
            Assert.That(clearances.Min(), Is.LessThan(-0.05f), "A level floor puts a foot into the hill.");

            clearances.Clear();
            character.Ground = slope;
            character.Footstep += step => clearances.Add(step.Ground.Normal.z < 0 ? 0 : 1);
            Run(1, lateUpdate: Climb);
            Run(2, Judge, Climb);
            Assert.That(clearances, Is.All.InRange(-0.015f, 0.015f));
        }

        [Test]
        public void FeetStayOnAPlatformThatCarriesThem()
        {
            var (character, deck) = (Spawn(default), Shop.Keep(new GameObject("Deck")).transform);
            character.transform.SetParent(character.Platform = deck, false);
            var foot = Workshop.Bone(character.gameObject, "LeftFoot");
            Run(1);
            var start = foot.position;
            Run(0.1f, lateUpdate: () => deck.position += Vector3.right * (0.5f * Frame));
            Assert.That((foot.position - deck.position - start).magnitude, Is.LessThan(0.002f));

            (character.Platform, start) = (null, foot.position);
            Run(Frame);
            Run(0.1f, lateUpdate: () => deck.position += Vector3.right * (0.5f * Frame));
            Assert.That((foot.position - start).magnitude, Is.LessThan(0.002f));
        }

        [Test]
        public void AHundredCharactersAndTheirFootstepsAllocateNothing()
        {
            var (crowd, steps) = (Enumerable.Range(0, 100).Select(index => Spawn(Towards(7 * index) * 2)).ToList(), 0);
            crowd.ForEach(character => character.Footstep += _ => steps++);
            (crowd[0].Demo, crowd[1].Ground, crowd[2].GroundLayers) = (true, new Slope(), ~0);
            crowd[3].GetComponent<Animator>().applyRootMotion = true;
            Run(0.4f, frame: 2 * Frame);
            Action move = () => Driver.StepBeforeAnimator(2 * Frame), pin = () => Driver.Step(2 * Frame);
            for (int frame = steps = 0; frame < 15; frame++)
            {
                crowd[4].enabled = frame % 2 == 0;
                Check.AllocatesNothing(move);
                Animate(2 * Frame);
                Check.AllocatesNothing(pin);
            }
            Assert.That(steps, Is.GreaterThan(50));
        }

        [Test]
        public void AnAttackLayeredOverTheStridesHitsAndNothingIsStale()
        {
            var character = Spawn(Walk);
            var (attacker, slash) = (character.GetComponent<HitCharacter>(), Workshop.Clip(Prefab, "Slash"));
            var (ball, arms, hits) = (Shop.Keep(new GameObject("Ball")).AddComponent<HitTarget>(), new Layered(), 0);
            (ball.Shape, ball.transform.position) = (HitCapsule.Sphere(Vector3.zero, 0.5f), new Vector3(0, 1.3f, 1.7f));
            Driver.Hits.Add(ball);
            Driver.Hits.Add(attacker);
            (attacker.ClipSource, arms.Legs) = (arms, new ClipState(Profile.strides[0], 0));
            arms.Arms = new ClipState(
                slash, 0)
            { Layer = 1, Mask = attacker.MaskFrom(Workshop.Bone(attacker.gameObject, "Spine")) };
            attacker.Hit += _ => hits++;
            var below = Profile.Data.Loco.PosedBones.Select(bone => character.transform.Find(Profile.bonePaths[bone]))
                .Where(node => node != null).ToArray();
            Run(slash.length, lateUpdate: () =>
            {
                var walking = Array.ConvertAll(below, node => (node.localPosition, node.localRotation));
                slash.SampleAnimation(character.gameObject, arms.Arms.Time += Frame);
                arms.Legs.Time += Frame;
                foreach (var (node, pose) in below.Zip(walking, (node, pose) => (node, pose)))
                {
                    (node.localPosition, node.localRotation) = pose;
                }
            });
            Assert.That(hits, Is.EqualTo(1));
            Assert.That(Shop.Console.Where(line => line.Contains("clip-not-baked")), Is.Empty);
            Assert.That(Profiles.IsFresh(Profile));
        }

        protected static bool PlaysTheBlend(LocoCharacter character) =>
            character.GetComponent<Animator>().GetCurrentAnimatorStateInfo(0).tagHash
                == Animator.StringToHash(BlendAnimator.Tag);

        /// <summary>Gives a character a controller whose default state plays the lunge.</summary>
        protected AnimatorState LungingFighter(string name, out GameObject fighter)
        {
            fighter = ForwardOnly(Shop, name);
            var lunge = ClipCatalog.ClipsAt($"{Shop.Folder}/{name}.asset").First(clip => clip.name == "Lunge");
            var state = ((AnimatorController)Locomotion.Build(fighter).Profile.layers[0].controller)
                .layers[0].stateMachine.AddState("Lunge");
            state.motion = lunge;
            return state;
        }

        static float Median(List<float> values) => values.OrderBy(value => value).ElementAt(values.Count / 2);

        sealed class Slope : ILocoGround
        {
            const float Rise = 0.3f;

            public static float Above(Vector3 point) => point.y - Rise * point.z;

            public bool Find(LocoCharacter character, Ray ray, float distance, out GroundPoint ground)
            {
                float drop = Above(ray.origin);
                ground = new GroundPoint
                {
                    Position = ray.origin + ray.direction * drop,
                    Normal = new Vector3(0, 1, -Rise).normalized
                };
                return drop > 0 && drop < distance;
            }
        }

        sealed class Layered : IClipSource
        {
            public ClipState Legs, Arms;

            public void GetClips(List<ClipState> clips) => clips.AddRange(new[] { Legs, Arms });
        }
    }
}
