using System;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using Object = UnityEngine.Object;

namespace RigForge.Tests
{
    public sealed class RollbackTests : Arena
    {
        const int Back = 8;

        [Test]
        public void EightFramesReplayedGiveTheSameHitsAndAllocateNothing()
        {
            var players = Enumerable.Range(0, 9)
                .Select(index => Spawn(new Vector3(index % 3 * 1.2f, 0, index / 3 * 1.2f))).ToArray();
            Prop(Ahead);
            using var state = Scene.CreateState();
            float start = WindowOf(Slash).Start - Frame;
            Play(Slash, 0, start, Frame, players);
            Check.AllocatesNothing(() => Scene.Save(state));

            (long, GameObject, int, float, float, float, float)[] PlayOn()
            {
                Hits.Clear();
                Play(Slash, start + Frame, start + (Back + 0.5f) * Frame, Frame, players);
                return Hits.Select(hit =>
                    (hit.Swing, hit.Target, hit.Hurtbox, hit.Time, hit.Point.x, hit.Point.y, hit.Point.z)).ToArray();
            }
            var first = PlayOn();
            Assert.That(first.Length, Is.GreaterThan(5));
            Assert.That(PlayOn(), Is.Not.EqualTo(first), "with no restore");
            Check.AllocatesNothing(() => Scene.Restore(state));
            Assert.That(PlayOn(), Is.EqualTo(first));
        }

        [Test]
        public void ASwingBegunByHandComesBackWithItsAttack()
        {
            var (hitbox, attack) = (Add<Hitbox>(Vector3.zero), ScriptableObject.CreateInstance<AttackDefinition>());
            Scene.Add(hitbox);
            Ball(Vector3.zero);
            hitbox.BeginSwing(attack);
            using var state = Scene.CreateState();
            Scene.Step(Frame);
            hitbox.BeginSwing();
            hitbox.EndSwing();
            Scene.Step(Frame);

            Scene.Restore(state);
            Scene.Step(Frame);
            Scene.Step(Frame);
            Assert.That(Hits.Select(hit => (hit.Swing, hit.Attack)), Is.EqualTo(new[] { (1L, attack), (1L, attack) }));
            Object.DestroyImmediate(attack);
        }

        [Test]
        public void AHitStopIsUndoneAndTakenUpAgain()
        {
            var character = Spawn().Character;
            var animator = character.GetComponent<Animator>();
            animator.speed = 2;
            using var moving = Scene.CreateState();
            character.HitStop(1.5f * Frame);
            using var stopped = Scene.CreateState();
            Scene.Restore(moving);
            Assert.That(animator.speed, Is.EqualTo(2));
            Scene.Restore(stopped);
            Scene.Step(Frame);
            Assert.That(animator.speed, Is.EqualTo(0));
            Scene.Step(Frame);
            Assert.That(animator.speed, Is.EqualTo(2));
        }

        [Test]
        public void ActorsMadeOrDestroyedSinceTheSaveAreLeftSo()
        {
            var (attacker, gone) = (Spawn(), Ball(Ahead));
            Play(Slash, 0, 0, Frame, attacker);
            using var state = Scene.CreateState();
            Object.DestroyImmediate(gone.gameObject);
            Scene.Step(Frame);
            var newcomer = Ball(Ahead);
            Scene.Restore(state);
            Swing(attacker);
            Assert.That(Hits.Select(hit => hit.Actor), Is.EqualTo(new[] { newcomer }));
        }

        [Test]
        public void AHandlerCannotRestore()
        {
            var (attacker, _) = (Spawn(), Ball(Ahead));
            using var state = Scene.CreateState();
            Exception refusal = null;
            Scene.Hit += _ => refusal = Assert.Catch(() => Scene.Restore(state));
            Swing(attacker);
            Assert.That(refusal, Is.InstanceOf<InvalidOperationException>());
        }
    }
}
