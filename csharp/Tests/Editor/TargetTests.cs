using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using RigForge.Authoring;
using RigForge.Core;
using UnityEngine;
using Object = UnityEngine.Object;

namespace RigForge.Tests
{
    /// <summary>What a live striker hits, and what comes of it.</summary>
    public class TargetTests : Arena
    {
        static readonly Vector3 Opposite = new(0, 0, 1.2f);

        [Test]
        public void AThinPostIsHitAsATargetAndAsAColliderAtTheSameMoment()
        {
            var (attacker, place) = (Spawn(), OnTheBlade(0.49f));
            Ball(place, 0.01f);
            Prop(place, 0.01f);
            Play(Slash, 0, 1, 1f / 15, attacker);
            Assert.That(Hits.Select(hit => hit.Collider != null), Is.EquivalentTo(new[] { false, true }));
            Assert.That(Hits[0].ClipTime, Is.EqualTo(Hits[1].ClipTime).Within(0.003f));
            Assert.That(Hits[0].Velocity.magnitude, Is.EqualTo(Hits[1].Velocity.magnitude).Within(10).Percent);
        }

        [Test]
        public void ACharacterAndARigidbodyAreHitOnceHoweverManyPartsTheyHave()
        {
            var (attacker, victim, crate) = (Spawn(), Spawn(Opposite, 180), Add<Rigidbody>(Ahead));
            Array.ForEach(new[] { -0.3f, 0, 0.3f }, x => Prop(new Vector3(x, 0, 0), 0.5f, crate.transform));
            Prop(Ahead, 1, attacker.Root);
            var heard = new List<string>();
            attacker.Character.OnHit.AddListener(hit => heard.Add("dealt"));
            victim.Character.Hurt += hit => heard.Add(hit.Bone != null ? "hurt" : "no bone");
            Swing(attacker);
            Assert.That(Hits.Select(hit => hit.Target),
                Is.EquivalentTo(new[] { victim.Root.gameObject, crate.gameObject }));
            Assert.That(heard, Is.EquivalentTo(new[] { "dealt", "dealt", "hurt" }));
        }

        [Test]
        public void TwoAttackersOnTheirFirstSwingBothHitAndTeamsSpareEachOther()
        {
            var (first, second, ball) = (Spawn(), Spawn(Opposite * 2, 180), Ball(Ahead));
            first.Character.Team = second.Character.Team = Ball(Ahead).Team = 3;
            Swing(first, second);
            Assert.That(Hits.Select(hit => hit.Actor), Is.EqualTo(new[] { ball, ball }));
        }

        [TestCase(false, 0)]
        [TestCase(true, 1)]
        public void ATriggerIsHitOnlyWhenAsked(bool hitsTriggers, int hits)
        {
            var attacker = Spawn();
            (attacker.Character.HitsTriggers, Prop(Ahead).isTrigger) = (hitsTriggers, true);
            Swing(attacker);
            Assert.That(Hits.Count, Is.EqualTo(hits));
        }

        [TestCase(false, 0)]
        [TestCase(true, 1)]
        public void TheDriversSettingsSayWhatATeleportIs(bool allowsLeaps, int hits)
        {
            var (attacker, heard) = (Spawn(Vector3.right * -4), 0);
            var passed = Ball(OnTheBlade(0.485f) - Vector3.right * 2, 0.2f);
            var settings = HitWorldSettings.Default;
            settings.TeleportDistance = allowsLeaps ? 10 : settings.TeleportDistance;
            Scene.Remove(attacker.Character);
            Scene.Remove(passed);
            Driver.Shutdown();
            Driver.HitSettings = settings;
            try
            {
                Driver.Hits.Add(attacker.Character);
                Driver.Hits.Add(passed);
                Driver.Hits.Hit += _ => heard++;
                foreach (var (time, x) in new[] { (0.44f, -4), (0.47f, -4), (0.5f, 0) })
                {
                    attacker.Root.localPosition = Vector3.right * x;
                    attacker.Show(new ClipState(Slash, time));
                    Driver.Step(Frame);
                }
            }
            finally
            {
                Driver.Shutdown();
                Driver.HitSettings = null;
            }
            Assert.That(heard, Is.EqualTo(hits));
        }

        [Test]
        public void MoreCollidersThanAQueryBufferHoldsAreAllHit()
        {
            Enumerable.Range(0, 150).ToList().ForEach(_ => Prop(Ahead));
            Swing(Spawn());
            Assert.That(Hits.Select(hit => hit.Collider).Distinct().Count(), Is.EqualTo(150));
            Assert.That(Hits.Count, Is.EqualTo(150));
        }

        [TestCase("target", 3)]
        [TestCase("attacker", 1)]
        [TestCase("cancel", 1)]
        [TestCase("throw", 2)]
        public void AHandlerMayDestroyCancelOrThrow(string what, int hitsLeft)
        {
            var attacker = Spawn();
            var balls = new[] { Ball(Ahead), Ball(Ahead), Ball(Ahead) };
            attacker.Character.Hit += hit =>
            {
                if (what == "cancel")
                {
                    attacker.Character.CancelSwings();
                }
                else if (what != "throw")
                {
                    Object.DestroyImmediate(what == "target" ? hit.Target : hit.Attacker.gameObject);
                }
                else if (hit.Actor == balls[0])
                {
                    throw new InvalidOperationException("the handler's own fault");
                }
            };
            Swing(attacker);
            Assert.That(Hits.Count, Is.EqualTo(hitsLeft));
            if (what == "throw")
            {
                Shop.ExpectOneError("own fault");
            }
        }

        [TestCase(0)]
        [TestCase(10000)]
        public void NothingIsHitAlongATeleportNearOrFar(float far)
        {
            var origin = new Vector3(far, 0, far);
            var (attacker, passed, reached) =
                (Spawn(origin - Vector3.right * 20), Ball(origin + Ahead - Vector3.right * 10), Ball(origin + Ahead));
            Play(Slash, 0, 0.44f, Frame, attacker);
            attacker.Root.localPosition = origin;
            passed.transform.localPosition = origin + Ahead + Vector3.right * 10;
            Play(Slash, 0.46f, 1, Frame, attacker);
            Assert.That(Hits.Select(hit => hit.Actor), Is.EqualTo(new[] { reached }));
        }

        [TestCase(true)]
        [TestCase(false)]
        public void TheDeadAndInvulnerableAreNotHitThroughAnyColliderAndUseUpNoHit(bool isDead)
        {
            var (attacker, victim, controller) = (Spawn(), Spawn(Opposite, 180), Prop(Vector3.zero, 3));
            controller.gameObject.AddComponent<Rigidbody>();
            victim.Root.SetParent(controller.transform, false);
            Prop(Vector3.zero, 1, Workshop.Bone(victim.Root.gameObject, "Chest")).gameObject.AddComponent<Rigidbody>();
            var health = victim.Root.gameObject.AddComponent<Health>();
            Scene.Add(victim.Character);
            (health.IsAlive, victim.Character.Invulnerable) = (!isDead, !isDead);
            Play(Slash, 0, 0.501f, Frame, attacker);
            Assert.That(Hits, Is.Empty);
            (health.IsAlive, victim.Character.Invulnerable) = (true, false);
            Play(Slash, 0.505f, 1, Frame, attacker);
            Assert.That(Hits.Select(hit => hit.Actor), Is.EqualTo(new[] { victim.Character }));
        }

        [TestCase(Block.Wall)]
        [TestCase(Block.Shield)]
        [TestCase(Block.None)]
        public void AWallOrARaisedShieldStopsTheSwing(Block block)
        {
            var (attacker, obstacle) = (Spawn(), Prop(OnTheBlade(0.47f), 0.05f));
            obstacle.gameObject.AddComponent<HitShield>().IsRaised = block == Block.Shield;
            attacker.Character.BlockedBy = block == Block.Wall ? ~0 : 0;
            Ball(OnTheBlade(0.49f), 0.05f);
            Ball(OnTheBlade(0.56f), 0.05f);
            Swing(attacker);
            Swing(attacker);
            Assert.That(Hits.Select(hit => hit.Block),
                Is.EqualTo(Enumerable.Repeat(block, block == Block.None ? 6 : 2)));
        }

        [TestCase(true)]
        [TestCase(false)]
        public void TwoLiveBladesStopEachOtherIfTheyClash(bool clash)
        {
            var meeting = OnTheBlade(0.5f);
            var (first, second) = (Spawn(), Spawn(new Vector3(2 * meeting.x, 0, 2 * meeting.z), 180));
            first.Character.Clashes = second.Character.Clashes = clash;
            Swing(first, second);
            Assert.That(Hits.Count(hit => hit.Block == Block.Blade && hit.Actor != hit.Attacker),
                Is.EqualTo(clash ? 2 : 0));
        }

        [Test]
        public void ASwappedWeaponBringsItsOwnCapsules()
        {
            var (attacker, other) = (Spawn(), Spawn());
            other.Character.Team = attacker.Character.Team = 1;
            var weapon = CharacterSetup.FitWeapon(Workshop.Bone(attacker.Root.gameObject, "Sword").gameObject);
            var (near, far) = (Ball(OnTheBlade(0.5f), 0.02f), Ball(OnTheBlade(0.5f, 2), 0.02f));
            HitActor[] Reached(Player player)
            {
                Hits.Clear();
                Swing(player);
                return Hits.Select(hit => hit.Actor).ToArray();
            }
            Assert.That(Reached(attacker), Is.EqualTo(new[] { near }));
            weapon.SetCapsules(new HitCapsule(Vector3.zero, Vector3.up * 2.2f, 0.03f));
            Assert.That(Reached(attacker), Is.EquivalentTo(new[] { near, far }));
            Assert.That(Reached(other), Is.EqualTo(new[] { near }));
            weapon.enabled = false;
            weapon.Refresh();
            Assert.That(Reached(attacker), Is.Empty);
        }

        [Test]
        public void AShockwaveDealsItsAttackToAllButItsOwner()
        {
            var (owner, victim) = (Spawn(), Spawn(Opposite * 3));
            var health = victim.Root.gameObject.AddComponent<Health>();
            victim.Root.gameObject.AddComponent<DamageMultipliers>()
                .Set(Workshop.Bone(victim.Root.gameObject, "Hips"), 2);
            var attack = ScriptableObject.CreateInstance<AttackDefinition>();
            (attack.Damage, attack.KnockbackSpeed, attack.HitStopSeconds) = (7, 3, 0.1f);
            var wave = Add<Hitbox>(Vector3.up, owner.Root);
            wave.gameObject.AddComponent<DamageDealer>();
            Scene.Add(wave);
            wave.BeginSwing(attack);
            Scene.Step(Frame);
            wave.transform.localScale = Vector3.one * 10;
            Scene.Step(Frame);
            Assert.That(Hits.Count, Is.EqualTo(1));
            Assert.That(health.Taken.Single().Amount, Is.EqualTo(14));
            Assert.That(health.Taken[0].Knockback.z, Is.EqualTo(3).Within(1e-4f));
            Assert.That(victim.Root.GetComponent<Animator>().speed, Is.EqualTo(0));
            Play(Slash, 0, 0.15f, Frame);
            Assert.That(victim.Root.GetComponent<Animator>().speed, Is.EqualTo(1));
        }

        [Test]
        public void QueriesAndTriggersFindTheHurtboxes()
        {
            var (asker, victim) = (Spawn(), Spawn(Opposite * 3));
            victim.Character.HurtboxTriggers = true;
            Scene.Step(Frame);
            var (filter, eye, found) =
                (new HurtboxFilter { Ignore = asker.Character }, Vector3.up * 1.7f, new List<HurtboxHit>());
            Assert.That(Scene.Raycast(new Ray(eye, Vector3.forward), out var seen, filter: filter));
            Assert.That(seen.Bone.name, Is.EqualTo("Head"));
            Assert.That(Scene.Overlap(HitCapsule.Sphere(eye, 0.5f), found), Is.EqualTo(1));
            Assert.That(Scene.CapsuleCast(HitCapsule.Sphere(eye, 0.5f), Vector3.forward, 9, found), Is.EqualTo(2));
            Assert.That(seen.Bone.GetComponentsInChildren<HurtboxTrigger>(true).Single().Hurtbox,
                Is.EqualTo(seen.Hurtbox));
        }

        [Test]
        public void AFrameOfFiftyCharactersAllocatesNothing()
        {
            var players = Enumerable.Range(0, 50)
                .Select(index => Spawn(new Vector3(index % 7 * 1.2f, 0, index / 7 * 1.2f))).ToArray();
            Prop(Ahead);
            Swing(players);
            Hits.Clear();
            long bytes = 0;
            Action step = () => Scene.Step(Frame);
            Check.AllocatesNothing(step);
            for (float time = 0; time < 1; time += Frame)
            {
                Array.ForEach(players, player => player.Show(new ClipState(Slash, time)));
                bytes += Check.BytesAllocatedBy(step);
            }
            Assert.That(Hits.Count, Is.GreaterThan(40));
            Assert.That(bytes, Is.EqualTo(0));
        }

        [Test]
        public void APoolAllocatesNothingHitsNothingOnTheWayAndForgets()
        {
            var (frozen, pool) = (Spawn(), Enumerable.Range(0, 100).Select(_ => Spawn(Vector3.right * 4)).ToArray());
            void Move(bool isActive, float x)
            {
                foreach (var each in pool)
                {
                    each.Character.enabled = isActive;
                    each.Root.localPosition = Vector3.right * x;
                }
                Scene.Step(0.5f);
            }
            frozen.Show(new ClipState(Slash, 0.5f) { Speed = 0 });
            Array.ForEach(new[] { true, true, true, false }, isActive => Move(isActive, 4));
            Check.AllocatesNothing(() =>
            {
                Move(false, -4);
                Move(true, -4);
            });
            Assert.That(Hits, Is.Empty);

            Ball(Ahead, 1);
            foreach (bool isActive in new[] { true, true, false, true })
            {
                frozen.Character.enabled = isActive;
                Scene.Step(Frame);
            }
            Assert.That(Hits.Count, Is.EqualTo(2));
        }

        [Test]
        public void ABrokenCharacterIsReportedOnceAndCostsTheOthersNothing()
        {
            var (attacker, broken) = (Spawn(), Spawn(Opposite * 9));
            Ball(Ahead);
            Object.DestroyImmediate(broken.Root.GetComponent<Animator>());
            broken.Character.ClipSource = null;
            Swing(attacker);
            Shop.ExpectOneError("animator-missing");
            Object.DestroyImmediate(Workshop.Bone(broken.Root.gameObject, "Head").gameObject);
            Swing(attacker);
            Shop.ExpectOneError("invalid-pose");
            Assert.That(Hits.Count, Is.EqualTo(2));
        }

        [Test]
        public void ExposedBonesAreEnoughAndAMissingOneIsNamed()
        {
            var character = Spawn().Character;
            var bones = character.Profile.Data.Hit.PosedBones.Select(
                bone => character.transform.Find(character.Profile.bonePaths[bone])).ToList();
            bones.ForEach(bone => bone.SetParent(character.transform, true));
            Object.DestroyImmediate(character.transform.Find("Root").gameObject);
            Scene.Add(character);
            Scene.Step(Frame);
            Assert.That(Scene.Raycast(new Ray(Vector3.up * 9, Vector3.down), out var seen) && seen.Bone.name == "Head");
            Object.DestroyImmediate(seen.Bone.gameObject);
            Assert.That(Check.Refused("bone-not-exposed", () => Scene.Add(character)).Contains("Head"));
        }

        [Test, Category("NeedsUnity")]
        public void UnitysOwnPhysicsFindsACollider()
        {
            var (real, attacker, prop) =
                (new HitScene(HitWorldSettings.Default, new UnityPhysicsQueries()), Spawn(), Prop(Ahead));
            real.Add(attacker.Character);
            real.Hit += Hits.Add;
            for (float time = 0; time < 1; time += Frame)
            {
                attacker.Show(new ClipState(Slash, time));
                real.Step(Frame);
            }
            real.Dispose();
            Assert.That((Hits.Single(hit => hit.Collider == prop).Point - Ahead).magnitude,
                Is.EqualTo(0.5f).Within(0.02f));
        }

        Vector3 OnTheBlade(float time, float along = 0.8f)
        {
            using var puppet = new Puppet(Prefab);
            puppet.Pose(Slash, time);
            return Workshop.Bone(puppet.Root.gameObject, "Sword")
                .localToWorldMatrix.MultiplyPoint3x4(Vector3.up * along);
        }
    }
}
