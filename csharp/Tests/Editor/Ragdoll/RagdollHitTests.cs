using System.Linq;
using NUnit.Framework;
using RigForge.Authoring;
using RigForge.Core;
using UnityEngine;

namespace RigForge.Tests
{
    public class RagdollHitTests : Arena
    {
        // It goes into the profile, which all the fighters share.
        public RagdollHitTests()
        {
            var fighter = Shop.Keep(Object.Instantiate(Prefab, null));
            CharacterSetup.SetUp(fighter, new SetUpOptions { Systems = Systems.Ragdoll });
            Shop.ClearObjects();
        }

        [Test]
        public void ALimpBodyIsHitOnceThroughItsHurtboxesWhereItLiesAndItsCollidersStopNoSwing()
        {
            using var ragdolls = new RagdollScene();
            var (attacker, victim) = (Spawn(), Spawn(Vector3.forward * 6, 180));
            var ragdoll = WithRagdoll(victim, ragdolls);
            attacker.Character.BlockedBy = ~0;
            ragdoll.GoLimp();
            ragdolls.Step(Frame);
            Swing(attacker);
            Assert.That(Hits, Is.Empty);

            ragdoll.Bodies.ToList().ForEach(body => body.position -= Vector3.forward * 5);
            ragdolls.Step(Frame);
            Prop(Vector3.zero, 2, ragdoll.Bodies[0].transform);
            Swing(attacker);
            Assert.That(Hits.Select(hit => (hit.Actor, hit.Block, hit.Hurtbox >= 0)),
                Is.EqualTo(new[] { ((HitActor)victim.Character, Block.None, true) }));
        }

        [Test]
        public void ASwingEndsWhenItsAttackerGoesLimp([Values(false, true)] bool goesLimp)
        {
            using var ragdolls = new RagdollScene();
            var attacker = Spawn();
            var ragdoll = WithRagdoll(attacker, ragdolls);
            attacker.Character.BeginSwing("Sword");
            if (goesLimp)
            {
                ragdoll.GoLimp();
            }
            ragdolls.Step(Frame);
            Ball(Vector3.up, 3);
            Scene.Step(Frame);
            Scene.Step(Frame);
            Assert.That(Hits.Count, Is.EqualTo(goesLimp ? 0 : 1));
        }

        static RagdollCharacter WithRagdoll(Player player, RagdollScene ragdolls)
        {
            var ragdoll = player.Root.gameObject.AddComponent<RagdollCharacter>();
            ragdoll.Profile = player.Character.Profile;
            ragdolls.Add(ragdoll);
            return ragdoll;
        }
    }
}
