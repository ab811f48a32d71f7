using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using NUnit.Framework;
using RigForge.Authoring;
using UnityEditor;
using UnityEngine;

namespace RigForge.Tests
{
    /// <summary>The demo scene, played by a scripted Animator. No body is simulated, so none really falls.</summary>
    public sealed class DemoTests : IDisposable, ILocoGround
    {
        readonly Workshop shop = new();
        readonly GameObject attacker, defender;
        readonly List<string> order = new();
        Driver driver;

        public DemoTests()
        {
            Workshop.Choose("Build Demo Scene", null);
            // Only now, since measuring the blend on it takes long, and the walking tests do that.
            Animator.Scripted = ScriptedAnimator.ForLayersOf;
            attacker = shop.Keep(Selection.activeGameObject);
            defender = shop.Keep(attacker.GetComponent<DemoFight>().Defender.gameObject);
        }

        [SetUp]
        public void Enter()
        {
            foreach (var fighter in new[] { attacker, defender })
            {
                Driver.Hits.Add(fighter.GetComponent<HitCharacter>());
                Driver.Loco.Add(fighter.GetComponent<LocoCharacter>());
                Driver.Ragdolls.Add(fighter.GetComponent<RagdollCharacter>());
            }
            Driver.Wake();
            driver = Resources.FindObjectsOfTypeAll<Driver>().Single();
        }

        [TearDown]
        public void Leave() => Driver.Shutdown();

        public void Dispose()
        {
            Animator.Scripted = null;
            AssetDatabase.DeleteAsset("Assets/RigForge Demo");
            shop.Dispose();
        }

        [Test]
        public void OneFighterWalksTheBlendAndSlashesOverItAndTheOtherFlinchesFallsAndGetsUp()
        {
            var (walker, ragdoll) = (attacker.GetComponent<LocoCharacter>(), defender.GetComponent<RagdollCharacter>());
            var (story, velocities) = (new List<string>(), new List<Vector3>());
            void Note(HitInfo hit) => story.Add($"{hit.Clip.name}, {(walker.IsMoving ? "walking" : "standing")}");
            defender.GetComponent<HitCharacter>().Hurt += Note;
            var fight = attacker.GetComponent<DemoFight>();
            fight.Send("OnEnable");
            var state = RagdollState.Animated;
            for (int frame = 0; frame < 30 * 60 && story.Count < 6; frame++)
            {
                PlayFrame(() => fight.Send("Update"));
                velocities.Add(Quaternion.Inverse(attacker.transform.rotation) * walker.PlayedVelocity);
                story.AddRange(ragdoll.State != state ? new[] { $"{state = ragdoll.State}" } : Array.Empty<string>());
            }
            fight.Send("OnDisable");
            defender.GetComponent<HitCharacter>().Hurt -= Note;

            Assert.That(story, Is.EqualTo(
                new[] { "Powered", "Slash, walking", "Slash, walking", "Limp", "Rising", "Powered" }));
            Assert.That(velocities.Min(each => each.z) < -0.8f && velocities.Max(each => each.z) > 2.5f);
            Assert.That(velocities.Min(each => each.x) < -0.8f && velocities.Max(each => each.x) > 0.8f);
        }

        [Test]
        public void AFrameIsMoverAnimatorGroundLockHitsAndThenEvents()
        {
            var (walker, shin) = (attacker.GetComponent<LocoCharacter>(), Workshop.Bone(attacker, "LeftShin"));
            var aura = shop.Keep(new GameObject("Aura")).AddComponent<Hitbox>();
            (aura.Shape, aura.RehitSeconds) = (HitCapsule.Sphere(Vector3.zero, 100), 1e-4f);
            Driver.Hits.Add(aura);
            aura.BeginSwing();
            Vector3 animated = default, struck = default;
            aura.Hit += _ =>
            {
                order.Add("hit");
                struck = shin.position;
            };
            void Step(LocoFootstep step) => order.Add("footstep");
            walker.Footstep += Step;
            var (usual, sudden) = (walker.Tuning, walker.Tuning);
            sudden.Acceleration = 1000;
            (walker.Ground, walker.Velocity, walker.Tuning) = (this, attacker.transform.forward * -1, sudden);

            var (frames, lifted) = (new HashSet<string>(), 0f);
            for (int frame = 0; frame < 120; frame++)
            {
                order.Clear();
                PlayFrame(() => order.Add("update"), lateUpdate: () =>
                {
                    order.Add(attacker.GetComponent<Animator>().GetFloat(Animator.StringToHash("RigForgeMoving")) == 1
                        ? "animated as the mover asked" : "animated too early");
                    animated = shin.position;
                });
                frames.Add(string.Join(", ", order.Where((what, index) => index == 0 || what != order[index - 1])));
                Assert.That((struck - shin.position).magnitude, Is.EqualTo(0), "hits see the final pose");
                lifted = Math.Max(lifted, struck.y - animated.y);
            }
            walker.Footstep -= Step;
            (walker.Ground, walker.Velocity, walker.Tuning) = (null, default, usual);
            const string Usual = "update, animated as the mover asked, ground, hit";
            Assert.That(frames, Is.EquivalentTo(new[] { Usual, Usual + ", footstep" }));
            Assert.That(lifted, Is.GreaterThan(0.02f), "the lock has laid the foot on the ground");
            Assert.That(typeof(Driver).GetCustomAttributesData()
                .Single(each => each.AttributeType == typeof(DefaultExecutionOrder)).ConstructorArguments[0].Value,
                Is.GreaterThan(10000));
        }

        [Test]
        public void TheSignHangsOnAJointWithNoScript()
        {
            var sign = AssetDatabase.FindAssets("t:Prefab").Select(guid => AssetDatabase.GUIDToAssetPath(guid))
                .Select(AssetDatabase.LoadAssetAtPath<GameObject>)
                .Single(prefab => prefab.GetComponentsInChildren<Joint>(true).Length > 0);
            Assert.That(sign.GetComponentsInChildren<Rigidbody>(true).Any(body => !body.isKinematic));
            Assert.That(sign.GetComponentsInChildren<MonoBehaviour>(true), Is.Empty);
        }

        [Test]
        public void TheWindowTheGizmosAndTheReportShowItWithoutChangingIt()
        {
            Workshop.Choose("Window", attacker);
            Resources.FindObjectsOfTypeAll<RigForgeWindow>().Last().OnGUI();
            HitGizmos.DrawCharacter(attacker.GetComponent<HitCharacter>(), GizmoType.Selected);
            Workshop.Choose("Open Report For Selected Character", attacker);
            string page = File.ReadAllText(EditorUtility.Opened);
            Assert.That(new[] { "Hit", "Loco", "Ragdoll" }.Where(it => !page.Contains($"\"name\":\"{it}\"")), Is.Empty);
            new Samples.SlashTests().TheSlashHitsAheadAndNotBehind();
            new Samples.SlashTests().TheMoveListHolds();
        }

        /// <summary>A step up, under every foot.</summary>
        public bool Find(LocoCharacter character, Ray ray, float distance, out GroundPoint ground)
        {
            order.Add("ground");
            ground = new GroundPoint { Position = new Vector3(ray.origin.x, 0.1f, ray.origin.z), Normal = Vector3.up };
            return true;
        }

        /// <summary>Sends Unity's messages in Unity's order, to a game's script and then to the driver.</summary>
        void PlayFrame(Action update, Action lateUpdate = null)
        {
            driver.Send("FixedUpdate");
            update();
            driver.Send("Update");
            attacker.GetComponent<Animator>().Update(Time.deltaTime);
            defender.GetComponent<Animator>().Update(Time.deltaTime);
            lateUpdate?.Invoke();
            driver.Send("LateUpdate");
        }
    }
}
