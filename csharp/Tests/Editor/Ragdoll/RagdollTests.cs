using System;
using System.Linq;
using NUnit.Framework;
using RigForge.Authoring;
using RigForge.Core;
using UnityEngine;

namespace RigForge.Tests
{
    public partial class RagdollTests : RagdollYard
    {
        static readonly Quaternion OntoItsBack = Quaternion.AngleAxis(-90, Vector3.right);

        [Test]
        public void GoingLimpShowsNoJumpStartsWithEveryJointClosedAndBlendsTheDistanceOut()
        {
            var character = Spawn();
            Clip("Slash").SampleAnimation(character.gameObject, 0.4f);
            Limp(character);
            float unstretched = character.ClosingDistance;
            character.SnapToAnimation();
            Assert.That(character.Bodies.All(body => body.isKinematic && !ColliderOf(body).enabled));

            var shin = Workshop.Bone(character.gameObject, "LeftShin");
            shin.localPosition += shin.localPosition.normalized * 0.28f;
            var before = Places(character);
            Limp(character);
            Assert.That(Farthest(before, Places(character)), Is.LessThan(1e-4f));
            Assert.That(unstretched, Is.LessThan(0.2f));
            Assert.That(character.ClosingDistance, Is.EqualTo(0.28f).Within(0.001f));
            Assert.That(character.GetComponent<Animator>().enabled, Is.False);
            foreach (var joint in character.Bodies.Skip(1).Select(body => body.GetComponent<ConfigurableJoint>()))
            {
                var theirs = joint.connectedBody.position + joint.connectedBody.rotation * joint.connectedAnchor;
                Assert.That((joint.transform.position - theirs).magnitude, Is.LessThan(1e-4f));
            }
            for (int frame = 0; frame < 15; frame++, before = Places(character))
            {
                Run();
                Assert.That(Farthest(before, Places(character)), Is.LessThan(0.04f));
            }
            Assert.That((shin.position - BodyOf(character, "LeftShin").position).magnitude, Is.LessThan(1e-4f));
        }

        [Test]
        public void ASecondGoLimpMovesNothingAndSnappingGivesEveryBoneBack()
        {
            var character = Spawn();
            var standing = Places(character);
            Carry(Limp(character), OntoItsBack, Vector3.right);
            Run(20);
            var lying = Places(character);
            Assert.That(Farthest(lying, Places(Limp(character))), Is.LessThan(1e-5f));
            Assert.That(Farthest(lying, standing), Is.GreaterThan(1));
            character.SnapToAnimation();
            Assert.That(Farthest(standing, Places(character)), Is.LessThan(1e-6f));
            Assert.That(character.GetComponent<Animator>().enabled);
        }

        [TestCase(0.1f, 5f)]
        [TestCase(30f, 0f)]
        public void G1GoingLimpAtARunKeepsTheMomentumButATeleportGivesNone(float stride, float speed)
        {
            var character = Spawn();
            Run(3, () => character.transform.localPosition += Vector3.forward * stride);
            character.GoLimp();
            Run(1, () => character.transform.localPosition += Vector3.forward * stride);
            Assert.That(character.Bodies.Max(body => (body.linearVelocity - Vector3.forward * speed).magnitude),
                Is.LessThan(0.01f));
        }

        [Test]
        public void G2TheBodiesPassThroughTheirOwnControllerSwordAndHurtboxesButNotAnothers()
        {
            var (controller, other) = (Shop.Keep(new GameObject("Player")).AddComponent<CharacterController>(),
                Shop.Keep(new GameObject("Other")).AddComponent<CharacterController>());
            var character = Spawn(controller.transform);
            var sword = Workshop.Bone(character.gameObject, "Sword").gameObject.AddComponent<BoxCollider>();
            var hurtbox = Workshop.Bone(character.gameObject, "Head").gameObject.AddComponent<SphereCollider>();
            hurtbox.isTrigger = true;
            Limp(character);
            foreach (var collider in character.Bodies.SelectMany(body => body.GetComponentsInChildren<Collider>(true)))
            {
                Assert.That(new Collider[] { controller, sword, hurtbox, other }.Select(own =>
                    Physics.GetIgnoreCollision(collider, own)),
                    Is.EqualTo(new[] { true, true, true, false }));
            }
        }

        [Test]
        public void G2SoDoThoseThatAreSwitchedOnOrPickedUpLater()
        {
            var controller = Shop.Keep(new GameObject("Player")).AddComponent<CharacterController>();
            var character = Spawn(controller.transform);
            bool Passes(Collider own) =>
                character.Bodies.All(body => Physics.GetIgnoreCollision(ColliderOf(body), own));
            (controller.enabled, character.IsPowered, character.RiseTime) = (false, true, 0);
            character.Recovered += () => controller.enabled = true;
            Limp(character).GetUp();
            Run(2);
            Assert.That(controller.enabled && Passes(controller));

            var sword = Workshop.Bone(character.gameObject, "Sword").gameObject.AddComponent<BoxCollider>();
            Physics.IgnoreCollision(ColliderOf(character.Bodies[0]), controller, false);
            Scene.FixedStep(Frame);
            Assert.That(Passes(sword) && Passes(controller));
            Shop.Keep(sword.gameObject).transform.SetParent(null, true);
            Assert.That(Physics.GetIgnoreCollision(ColliderOf(Limp(character).Bodies[0]), sword), Is.False);
        }

        [Test]
        public void TheBodiesTakeTheLayerThatTheCharacterHasWhenItFalls()
        {
            var character = Spawn();
            character.gameObject.layer = 9;
            Assert.That(Limp(character).Bodies.All(body => ColliderOf(body).gameObject.layer == 9));
        }

        [Test]
        public void G3APooledRagdollKeepsItsJointsWhichAreNeverDeactivated()
        {
            var character = Spawn();
            var knee = BodyOf(character, "LeftShin").GetComponent<ConfigurableJoint>();
            Clip("Kick").SampleAnimation(character.gameObject, 0.3f);
            Limp(character).gameObject.SetActive(false);
            character.SnapToAnimation();
            Run();
            Assert.That(knee.gameObject.activeInHierarchy && !ColliderOf(character.Bodies[0]).enabled);
            Check.Refused("not-running", character.GoLimp);
            character.transform.localPosition = Vector3.right * 0.5f;
            character.gameObject.SetActive(true);
            Assert.That(BodyOf(Limp(character), "LeftShin").GetComponent<ConfigurableJoint>(), Is.SameAs(knee));
            Assert.That(character.Bodies.Max(body => body.linearVelocity.magnitude), Is.EqualTo(0));
            Assert.That((character.Bodies[0].position - BonesOf(character)[0].position).magnitude, Is.LessThan(1e-5f));
        }

        [Test]
        public void BodiesThatStartInsideEachOtherAreIgnoredUntilTheyPart()
        {
            var character = Spawn();
            var (left, right) = (BodyOf(character, "LeftShin"), BodyOf(character, "RightShin"));
            var thigh = Workshop.Bone(character.gameObject, "LeftThigh");
            var (knee, otherKnee) = (left.GetComponent<RagdollBody>().Bone, right.GetComponent<RagdollBody>().Bone);
            bool IsIgnored() => Physics.GetIgnoreCollision(ColliderOf(left), ColliderOf(right));
            Limp(character);
            Assert.That(IsIgnored(), Is.False);
            character.SnapToAnimation();
            thigh.rotation =
                Quaternion.FromToRotation(knee.position - thigh.position, otherKnee.position - thigh.position)
                * thigh.rotation;
            Limp(character);
            Run(3);
            Assert.That(IsIgnored());
            left.position += Vector3.forward;
            Run();
            Assert.That(IsIgnored(), Is.False);
        }

        [Test]
        public void ItSleepsWhenStillAndAHitOrACollisionWakesIt()
        {
            var (character, settled) = (Limp(Spawn()), 0);
            character.Settled += () => settled++;
            Run(50, () => Carry(character, Quaternion.identity, Vector3.right * 0.002f));
            Assert.That(character.IsAsleep, Is.False);
            Run(100);
            Assert.That((character.IsAsleep, character.Bodies.All(body => body.IsSleeping()), settled),
                Is.EqualTo((true, true, 1)));

            var shin = BodyOf(character, "RightShin");
            character.Hit(ColliderOf(shin).transform.position, Vector3.up * 10);
            Run();
            Assert.That(character.IsAsleep || shin.IsSleeping(), Is.False);
            Assert.That(character.Bodies.Where(body => body.GetAccumulatedForce(Frame).y > 0),
                Is.EqualTo(new[] { shin }));
            Run(40);
            Assert.That(settled, Is.EqualTo(2));
            shin.position += Vector3.up * 0.01f;
            Run();
            Assert.That(character.IsAsleep, Is.False);
            character.SettleTime = 0;
            Run(100);
            Assert.That(settled, Is.EqualTo(2));
        }

        [TestCase(-90, true)]
        [TestCase(90, false)]
        public void GettingUpMovesTheControllerTellsTheFaceAndBlendsWithoutAJump(float fall, bool isFaceUp)
        {
            var player = Shop.Keep(new GameObject("Player")).AddComponent<CharacterController>().transform;
            var (character, recovered) = (Spawn(player), 0);
            player.localPosition = Vector3.up;
            character.transform.localPosition = Vector3.down;
            var (standing, bones) = (Places(character), BonesOf(character));
            character.Settled += character.GetUp;
            character.Recovered += () => recovered++;
            var heading = Quaternion.AngleAxis(70, Vector3.up);
            Carry(Limp(character), heading * Quaternion.AngleAxis(fall, Vector3.right), new Vector3(4, 2.15f, 0));
            Run(5);
            var (hips, before) = (character.Bodies[0].position, Array.ConvertAll(bones, bone => bone.position));
            for (int frame = 0; frame < 200 && recovered == 0; frame++)
            {
                Assert.That(((IPoseOwner)character).OwnsPose);
                Run();
                var now = Array.ConvertAll(bones, bone => bone.position);
                Assert.That(Farthest(before, now), Is.LessThan(0.15f));
                before = now;
            }
            Assert.That((recovered, character.State, character.IsFaceUp),
                Is.EqualTo((1, RagdollState.Animated, isFaceUp)));
            Assert.That(character.GetComponent<Animator>().enabled && !ColliderOf(character.Bodies[0]).enabled);
            var root = character.transform.position;
            Assert.That(root.y, Is.EqualTo(2).Within(0.15f));
            Assert.That(new Vector3(root.x - hips.x, 0, root.z - hips.z).magnitude, Is.LessThan(0.05f));
            Assert.That(Farthest(Array.ConvertAll(standing, at => root + heading * at), Places(character)),
                Is.LessThan(1e-3f));
            Assert.That(character.transform.localPosition.y, Is.EqualTo(-1));
        }

        [Test]
        public void PoweredItShowsTheAnimationAndWhatPhysicsAddsAndABlowSlackensIt()
        {
            var character = Spawn();
            var (chest, standing) = (BodyOf(character, "Head").GetComponent<Joint>().connectedBody, Places(character));
            var (joint, head) = (chest.GetComponent<ConfigurableJoint>(), Workshop.Bone(character.gameObject, "Head"));
            character.IsPowered = true;
            character.SetStrength(RagdollLimb.LeftArm, 0);
            Run(3);
            Assert.That(Farthest(standing, Places(character)), Is.LessThan(1e-4f));
            Assert.That(character.Bodies.Where(body => body.isKinematic), Is.EqualTo(new[] { character.Bodies[0] }));
            var dangling = character.Bodies.Skip(1)
                .Where(body => body.GetComponent<ConfigurableJoint>().slerpDrive.positionSpring == 0);
            Assert.That(dangling.Count(body => body.name.Contains("Left") && body.GetAccumulatedForce(Frame).y < 0),
                Is.EqualTo(2));
            Assert.That(dangling.Count(), Is.EqualTo(2));

            float firm = joint.slerpDrive.positionSpring, upright = head.position.z;
            character.Hit(chest.position + chest.rotation * chest.centerOfMass, Vector3.forward * -40);
            Run(2, () => chest.rotation = Quaternion.AngleAxis(-10, Vector3.right) * chest.rotation);
            Assert.That((character.State, character.GetComponent<Animator>().enabled),
                Is.EqualTo((RagdollState.Powered, true)));
            Assert.That(joint.slerpDrive.positionSpring, Is.LessThan(firm / 50));
            Assert.That(chest.GetAccumulatedForce(Frame).z, Is.EqualTo(-40 / Frame).Within(1));
            Run(50);
            Assert.That(joint.slerpDrive.positionSpring, Is.EqualTo(firm).Within(0.01f));
            Assert.That(upright - head.position.z, Is.InRange(0.1f, 0.25f));
            Assert.That(Limp(character).Bodies.All(body => body.useGravity && !body.isKinematic));
            Assert.That(joint.slerpDrive.positionSpring, Is.EqualTo(0));
        }

        [Test]
        public void AKneeBentBackwardsIsReadAsOutsideAndClampedBackWithoutAllocating()
        {
            var character = Spawn();
            var (data, bones) = (character.Profile.Data.Ragdoll, BonesOf(character));
            int knee = Array.FindIndex(bones, bone => bone.name == "LeftShin");
            var readings = new JointReading[bones.Length - 1];
            BonePose[] Bent(float angle)
            {
                var before = bones[knee].rotation;
                bones[knee].rotation = Quaternion.AngleAxis(angle, Vector3.right) * before;
                var pose = Array.ConvertAll(bones, bone => bone.localToWorldMatrix.ToCore());
                bones[knee].rotation = before;
                data.ReadJoints(pose, readings);
                return pose;
            }
            Bent(40);
            Assert.That(readings[knee - 1].Twist, Is.EqualTo(-40).Within(2));
            Assert.That(readings.Max(reading => reading.Outside), Is.EqualTo(0));
            var broken = Bent(-60);
            Assert.That(readings[knee - 1].Outside, Is.InRange(40, 60));
            var place = broken[knee].Position;
            // Mono allocates when it first binds a native function.
            data.ClampToLimits(broken.ToArray());
            Check.AllocatesNothing(() =>
            {
                data.ClampToLimits(broken);
                data.ReadJoints(broken, readings);
            });
            Assert.That(readings.Max(reading => reading.Outside), Is.LessThan(0.01f));
            Assert.That((broken[knee].Position - place).Length(), Is.LessThan(1e-5f));
            Check.Refused("invalid-argument", () => data.ReadJoints(broken.AsSpan(1), readings));
        }

        [Test]
        public void NoFrameAllocatesWhateverTheCharactersDo()
        {
            var crowd = Enumerable.Range(0, 6).Select(_ => Spawn()).ToArray();
            void Brawl()
            {
                for (int index = 0; index < crowd.Length; index++)
                {
                    crowd[index].IsPowered = index % 2 == 0;
                    crowd[index].Hit(Vector3.up, Vector3.forward);
                }
                Run(30);
                Array.ForEach(crowd, character => character.GetUp());
                Run(30);
                Array.ForEach(crowd, character => character.SnapToAnimation());
            }
            Brawl();
            Check.AllocatesNothing(Brawl);
        }

        [Test]
        [Category("NeedsUnity")]
        public void InUnitysPhysicsTheFighterPassesTheCheck()
        {
            var check = RagdollCheck.Run(Prefab);
            Assert.That(check.Passed, check.ToString());
        }

        // It fails if Unity takes a joint's zero at any other time than its creation.
        [Test]
        [Category("NeedsUnity")]
        public void InUnitysPhysicsItFallsInsideItsLimitsAndSleepsTimeAfterTime()
        {
            using var simulation = new UnitySimulation();
            var floor = new GameObject("Floor").AddComponent<BoxCollider>();
            floor.transform.SetParent(simulation.Holder, false);
            (floor.size, floor.transform.localPosition) = (new Vector3(50, 1, 50), Vector3.down * 0.52f);
            var character = Spawn(simulation.Holder);
            var readings = new JointReading[character.Bodies.Count - 1];
            foreach (string clip in new[] { "Kick", "Slash" })
            {
                Clip(clip).SampleAnimation(character.gameObject, 0.3f);
                character.Hit(Vector3.up * 1.3f, Vector3.forward * -100);
                Run(500, () => simulation.Step(Frame));
                character.ReadJoints(readings);
                Assert.That(character.IsAsleep && character.Bodies[0].position.y < 0.4f);
                Assert.That(readings.Max(reading => reading.Outside), Is.LessThan(3));
                character.SnapToAnimation();
            }
            Scene.Remove(character);
        }
    }
}
