using System;
using System.Collections.Generic;
using NUnit.Framework;
using UnityEngine;

namespace RigForge.Tests
{
    /// <summary>What a game's own code may get wrong, which must cost nobody else a hit.</summary>
    public class GameFaultTests : Arena
    {
        static readonly Vector3 FarAway = Vector3.right * 20;

        [Test]
        public void AClipSourceThatThrowsLeavesOutOnlyItsCharacter()
        {
            var (faulty, attacker) = (Spawn(FarAway), Spawn());
            faulty.Character.ClipSource = new Throwing();
            attacker.Character.BeginSwing(attacker.Character.Profile.Data.Hit.Strikers[0].Name);
            Ball(default, radius: 3);
            Scene.Step(Frame);
            Shop.ExpectOneError("own fault");
            Assert.That(Hits.Count, Is.EqualTo(1));
        }

        [TestCase(99)]
        [TestCase(-1)]
        public void AMaskOfAnotherWorldLeavesOutOnlyItsCharacter(int mask)
        {
            var (faulty, attacker) = (Spawn(FarAway), Spawn());
            Ball(Ahead);
            faulty.Show(new ClipState(Slash, 0) { Mask = mask });
            Swing(attacker);
            Shop.ExpectOneError("MaskFrom");
            Assert.That(Hits.Count, Is.EqualTo(1));
        }

        [Test]
        public void AMaskStartsAtABoneOfTheCharacter()
        {
            var (character, other) = (Spawn().Character, Spawn().Character);
            var marker = Add<HitShield>(default, character.transform).transform;
            foreach (var top in new[] { null, marker, Workshop.Bone(other.gameObject, "Spine") })
            {
                Check.Refused("invalid-argument", () => character.MaskFrom(top));
            }
        }

        [Test]
        public void ACopyOfARagdollsBodyIsAPropLikeAnyOther()
        {
            var limb = Prop(Ahead).gameObject;
            limb.AddComponent<Rigidbody>();
            limb.AddComponent<RagdollBody>();
            Swing(Spawn());
            Assert.That(Hits.ConvertAll(hit => hit.Target), Is.EqualTo(new[] { limb }));
        }

        [Test]
        public void AHitStopFreezesNobodyWhomNoStepWouldRelease()
        {
            var (off, removed) = (Spawn().Character, Spawn().Character);
            off.enabled = false;
            off.HitStop(Frame);
            Assert.That(off.GetComponent<Animator>().speed, Is.EqualTo(1));

            removed.HitStop(Frame);
            Assert.That(removed.GetComponent<Animator>().speed, Is.EqualTo(0));
            Check.Refused("profile-missing", () => removed.Profile = null);
            Assert.That(removed.GetComponent<Animator>().speed, Is.EqualTo(1));
        }

        [Test]
        public void AProfileWhoseDataWasDisposedIsLoadedAgain()
        {
            Prefab.GetComponent<HitCharacter>().Profile.Data.Dispose();
            Ball(Ahead);
            Swing(Spawn());
            Assert.That(Hits.Count, Is.EqualTo(1));
        }

        sealed class Throwing : IClipSource
        {
            public void GetClips(List<ClipState> clips) => throw new InvalidOperationException("its own fault");
        }
    }
}
