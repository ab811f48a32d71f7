using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using RigForge.Authoring;
using UnityEngine;

namespace RigForge.Tests
{
    /// <summary>What games do to a walking character.</summary>
    public abstract partial class WalkingTests
    {
        [Test]
        public void ASpinOnTheSpotNeverWringsTheLegs()
        {
            var (locked, plain) = (Spawn(default), Spawn(default, FootMode.Off));
            var (held, free) =
                (Workshop.Bone(locked.gameObject, "LeftFoot"), Workshop.Bone(plain.gameObject, "LeftFoot"));
            float least = 1;
            Run(0.5f);
            Run(3, () => least = Math.Min(least, Vector3.Dot(held.forward, free.forward)), () =>
                locked.transform.rotation = plain.transform.rotation *= Quaternion.AngleAxis(4, Vector3.up));
            Assert.That(Math.Acos(least) * 180 / Math.PI, Is.InRange(10, locked.Tuning.LockTwist + 1));
            Run(1);
            Assert.That(Apart(locked, plain), Is.LessThan(0.2f));
        }

        [Test]
        public void ATeleportLeavesNoFootBehindAndTenKilometresOutTheFeetStillHold()
        {
            var (locked, plain) = (Spawn(Walk), Spawn(Walk, FootMode.Off));
            Run(1.3f);
            locked.transform.position = plain.transform.position = new Vector3(10000, 0, 0);
            Run(2, () => Assert.That(Apart(locked, plain), Is.LessThan(0.08f)));
            Assert.That(locked.transform.position.z, Is.EqualTo(2.6f).Within(0.05f));
            Assert.That(locked.Walker.Legs.Pinned, Is.Not.EqualTo(0));
        }

        [Test]
        public void AWallStopsTheGaitUntilItIsGone()
        {
            var character = Spawn(Vector3.forward * 3);
            void Block() =>
                character.transform.position = Vector3.forward * Math.Min(character.transform.position.z, 2);
            Run(2.5f, lateUpdate: Block);
            Assert.That(character.IsMoving || PlaysTheBlend(character), Is.False);
            Run(1);
            Assert.That(PlaysTheBlend(character) && character.transform.position.z > 4);
        }

        [Test]
        public void ABodyKeepsItsVelocityThoughRootMotionOverwritesIt()
        {
            var body = Spawn(Walk).gameObject.AddComponent<Rigidbody>();
            Run(1, () => body.transform.position += body.linearVelocity * Frame, () => body.linearVelocity = default);
            Assert.That(body.transform.position.z, Is.EqualTo(1.2f).Within(0.05f));
        }

        [Test]
        public void WhileTheBlendStandsStillTheMoverGoesThroughWholeStrides()
        {
            var character = Spawn(Towards(40) * 2);
            Run(1);
            var (start, phases) = (character.transform.position, new HashSet<int>());
            for (int frame = 0; frame < 600; frame++)
            {
                Driver.StepBeforeAnimator(Frame);
                phases.Add((int)(4 * character.Walker.Move.Phase) % 4);
            }
            Assert.That(phases.Count, Is.EqualTo(4));
            Assert.That((character.transform.position - start).magnitude, Is.EqualTo(20).Within(1).Percent);
        }

        [Test]
        public void NoTimeHoldsThePoseAndHalfASecondIsFinite([Values(true, false)] bool isHitStop)
        {
            var (locked, plain) = (Spawn(Towards(40) * 2), Spawn(Towards(40) * 2, FootMode.Off));
            var soles = new Soles(locked.gameObject);
            void SetSpeed(float speed) =>
                locked.GetComponent<Animator>().speed = plain.GetComponent<Animator>().speed = speed;
            Run(1.4f);
            var before = soles.Now()[0][0];
            SetSpeed(isHitStop ? 0 : 1);
            for (int frame = 0; frame < 10; frame++)
            {
                Run(Frame, frame: isHitStop ? Frame : 0);
                Assert.That((soles.Now()[0][0] - before).magnitude, Is.LessThan(0.001f));
            }
            SetSpeed(1);
            var start = locked.transform.position;
            Run(5, () => Assert.That(Apart(locked, plain), Is.LessThan(0.2f)), frame: 0.5f);
            Assert.That((locked.transform.position - start).magnitude, Is.EqualTo(10).Within(0.2f));
        }

        [Test]
        public void BonesThatNoAnimatorWritesDoNotCreepAndAreHandedBack()
        {
            var (character, plain) = (Spawn(default), Spawn(default, FootMode.Off));
            Run(0.5f);
            character.transform.position = plain.transform.position = Vector3.right * 0.1f;
            for (int frame = 0; frame < 200; frame++)
            {
                Driver.Step(Frame);
            }
            Assert.That(Apart(character, plain), Is.EqualTo(0.1f).Within(0.01f));
            character.enabled = false;
            Driver.Step(Frame);
            Assert.That(Apart(character, plain), Is.LessThan(1e-5f));
        }

        [Test]
        public void MoverAndLockYieldToATaggedState()
        {
            var lunge = LungingFighter("Tagged", out var fighter);
            lunge.tag = LocoCharacter.RootMotionTag;
            AssertYields(Spawn(Walk, of: fighter),
                character => character.GetComponent<Animator>().Play(lunge.nameHash, 0, 0));
        }

        [Test]
        public void MoverAndLockYieldToARagdollUntilItHasRisen()
        {
            var fighter = ForwardOnly(Shop, "Limp");
            CharacterSetup.SetUp(fighter, new SetUpOptions { Systems = Systems.Loco | Systems.Ragdoll });
            var character = Spawn(Walk, of: fighter);
            var ragdoll = character.GetComponent<RagdollCharacter>();
            Driver.Ragdolls.Add(ragdoll);
            AssertYields(character, _ => ragdoll.GoLimp());
            ragdoll.GetUp();
            Run(0.8f * ragdoll.RiseTime, () => Assert.That(character.IsMoving, Is.False));
            Assert.That(PlaysTheBlend(character), Is.False);
            Run(ragdoll.RiseTime + 1);
            Assert.That(character.PlayedVelocity.magnitude, Is.EqualTo(1.3f).Within(0.2f));
        }

        [Test]
        public void NaNStopsOneCharacterAndIsSaidOnce()
        {
            var (broken, sound) = (Spawn(new Vector3(float.NaN, 0, 0)), Spawn(Walk));
            Run(1);
            Shop.ExpectOneError("invalid-loco-input");
            Assert.That(broken.transform.position.magnitude == 0 && sound.transform.position.z > 1);
            broken.Velocity = Walk;
            Run(1);
            Assert.That(broken.transform.position.z, Is.GreaterThan(1));
        }

        [Test]
        public void AControllerWithoutTheBlendAndAnAnimatorWithAnotherClockAreNamed()
        {
            var character = Spawn(Walk);
            character.GetComponent<Animator>().runtimeAnimatorController = null;
            Spawn(Walk).GetComponent<Animator>().updateMode = AnimatorUpdateMode.Fixed;
            Run(0.5f);
            Assert.That(Shop.Console.Count(line => line.Contains("animator-out-of-step")), Is.EqualTo(1));
            Assert.That(Shop.Console.Count(line => line.Contains("blend-missing")), Is.EqualTo(1));
            Assert.That(character.transform.position.magnitude, Is.EqualTo(0));
        }

        protected void AssertYields(LocoCharacter character, Action<LocoCharacter> takeOver)
        {
            Run(1.2f);
            Assert.That(character.PlayedVelocity.z > 1 && character.Walker.Legs.Pinned != 0);
            takeOver(character);
            Run(Frame);
            Run(0.3f, () =>
                Assert.That((character.PlayedVelocity.magnitude, character.Walker.Legs.Pinned), Is.EqualTo((0f, 0))));
        }

        static float Apart(LocoCharacter one, LocoCharacter other) => one.GetComponentsInChildren<Transform>(true)
            .Zip(other.GetComponentsInChildren<Transform>(true), (a, b) => (a.position - b.position).magnitude)
            .Select(distance => float.IsNaN(distance) ? float.MaxValue : distance).Max();
    }
}
