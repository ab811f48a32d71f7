using System.Linq;
using NUnit.Framework;
using RigForge.Authoring;
using RigForge.Core;
using UnityEngine;

namespace RigForge.Tests
{
    /// <summary>Baked in Edit mode, and run in the stand-in's Play mode by Unity's messages alone.</summary>
    public class RagdollInPlayModeTests : RagdollYard
    {
        static void SetPlaying(bool value) => typeof(Application).GetProperty("isPlaying").SetValue(null, value);

        [SetUp]
        public void Play() => SetPlaying(true);

        [TearDown]
        public void Stop()
        {
            SetPlaying(false);
            Driver.Shutdown();
        }

        [Test]
        public void G3ARagdollThatIsPooledLyingComesBackStandingWithTheSameJoints()
        {
            var character = Shop.Keep(Object.Instantiate(Prefab, null)).GetComponent<RagdollCharacter>();
            var (knee, standing) = (BodyOf(character, "LeftShin").GetComponent<Joint>(), Places(character));
            character.GoLimp();
            Driver.Step(Frame);
            Carry(character, Quaternion.AngleAxis(90, Vector3.right), Vector3.right);
            Driver.Step(Frame);
            Assert.That(Farthest(standing, Places(character)), Is.GreaterThan(1));

            character.gameObject.SetActive(false);
            Assert.That(knee.gameObject.activeInHierarchy);
            Assert.That(character.Bodies.All(body => body.isKinematic && !ColliderOf(body).enabled));
            character.gameObject.SetActive(true);
            Driver.Step(Frame);
            Assert.That((character.State, character.GetComponent<Animator>().enabled),
                Is.EqualTo((RagdollState.Animated, true)));
            Assert.That(Farthest(standing, Places(character)), Is.LessThan(1e-6f));
            Assert.That(BodyOf(character, "LeftShin").GetComponent<Joint>(), Is.SameAs(knee));
        }

        [Test]
        public void AHandlerThatStepsTheDriverIsRefusedAndRaisedOnce()
        {
            var character = Shop.Keep(Object.Instantiate(Prefab, null)).GetComponent<RagdollCharacter>();
            int raised = 0;
            character.Recovered += () =>
            {
                // Bounded, so that a failure is no stack overflow.
                if (++raised < 10)
                {
                    Driver.Step(Frame);
                }
            };
            character.GoLimp();
            Driver.Step(Frame);
            character.GetUp();
            for (float time = 0; time < 2 * character.RiseTime; time += Frame)
            {
                Driver.Step(Frame);
            }
            Assert.That(raised, Is.EqualTo(1));
            Shop.ExpectOneError("cannot step");
        }

        [Test]
        public void NoCopyOfACharacterWakesInTheRunningGame()
        {
            var profile = Prefab.GetComponent<RagdollCharacter>().Profile;
            Check.Refused("in-play-mode", () => Profiles.Bake(profile));
            Check.Refused("in-play-mode", () => CharacterSetup.Measure(Prefab));
            Check.Refused("in-play-mode", () => CharacterSetup.WriteReport(Prefab));
        }

        [Test]
        public void DestroyingALimpCharacterLeavesNoBodyAndNothingInTheLibrary()
        {
            int LeftAfterALife()
            {
                var character = Object.Instantiate(Prefab, null).GetComponent<RagdollCharacter>();
                character.Hit(Vector3.up, Vector3.forward);
                Driver.Step(Frame);
                var holder = character.Bodies[0].transform.parent.gameObject;
                Object.DestroyImmediate(character.gameObject);
                Assert.That(holder == null);
                return Library.ObjectCount;
            }
            Assert.That(LeftAfterALife(), Is.EqualTo(LeftAfterALife()));
        }
    }
}
