using System;
using System.Linq;
using NUnit.Framework;
using RigForge.Core;
using UnityEngine;
using Object = UnityEngine.Object;

namespace RigForge.Tests
{
    public partial class RagdollTests
    {
        [Test]
        public void AnInstanceOfAnotherSizeGetsBodiesOfThatSizeAndAnUnevenOneIsRefused()
        {
            var (usual, giant) = (Spawn(), Spawn());
            giant.transform.localScale = Vector3.one * 2;
            giant.Hit(Vector3.up, Vector3.forward);
            Run();
            Assert.That(giant.ClosingDistance, Is.LessThan(0.01f));
            Assert.That(giant.Bodies[1].centerOfMass.magnitude / usual.Bodies[1].centerOfMass.magnitude,
                Is.EqualTo(2).Within(0.01f));
            Assert.That(giant.Bodies.Count(body => body.GetAccumulatedForce(Frame).z > 0), Is.EqualTo(1));
            usual.transform.localScale = new Vector3(-1, 1, 1);
            Assert.That(Limp(usual).State, Is.EqualTo(RagdollState.Animated));
            Shop.ExpectOneError("ragdoll-scale");
        }

        [Test]
        public void WhatAKillZoneDestroysIsMadeAgain([Values(false, true)] bool isWholeBody)
        {
            var character = Limp(Spawn());
            var shin = BodyOf(character, "LeftShin");
            Object.DestroyImmediate(isWholeBody ? shin.gameObject : ColliderOf(shin).gameObject);
            Run(2);
            Assert.That(character.State == RagdollState.Limp && shin == null);
            Assert.That(character.Bodies.All(body => !body.isKinematic && ColliderOf(body).enabled));
        }

        [Test]
        public void WhatBreaksOneRagdollLeavesTheOthersRunning()
        {
            int objects = Library.ObjectCount;
            var (sound, destroyed, unloaded, maimed) = (Limp(Spawn()), Limp(Spawn()), Limp(Spawn()), Limp(Spawn()));
            Check.Refused("invalid-argument", () => sound.Hit(Vector3.one * float.NaN, Vector3.up));
            sound.RiseTime = float.NaN;
            var body = destroyed.Bodies[0];
            Object.DestroyImmediate(destroyed.gameObject);
            Object.DestroyImmediate(unloaded.Bodies[0].transform.parent.gameObject);
            Object.DestroyImmediate(Workshop.Bone(maimed.gameObject, "Head").gameObject);
            Run(2);
            Shop.ExpectOneError("invalid-pose");
            Assert.That(body == null && unloaded.Bodies[0] != null);
            Assert.That(new[] { sound.State, unloaded.State, maimed.State },
                Is.EqualTo(new[] { RagdollState.Limp, RagdollState.Limp, RagdollState.Animated }));
            Array.ForEach(new[] { sound, unloaded, maimed }, Scene.Remove);
            Assert.That(Library.ObjectCount, Is.LessThanOrEqualTo(objects + 1));
        }

        [Test]
        public void ABodyThrownBeyondAllNumbersStopsNoOtherRagdoll()
        {
            var (sound, thrown) = (Limp(Spawn()), Limp(Spawn()));
            thrown.Bodies[1].position = Vector3.one * 1e30f;
            Run(2);
            Shop.ExpectOneError("invalid-pose");
            Assert.That((sound.State, thrown.State), Is.EqualTo((RagdollState.Limp, RagdollState.Animated)));
        }

        [Test]
        public void JointsAreStillReadOnceTheProfileHasBeenUnloaded()
        {
            var character = Spawn();
            int joints = character.Bodies.Count - 1;
            var (before, after) = (new JointReading[joints], new JointReading[joints]);
            character.ReadJoints(before);
            character.Profile.Unload();
            character.ReadJoints(after);
            Assert.That(after, Is.EqualTo(before));
        }

        [TestCase("twice", "invalid-argument")]
        [TestCase("shared", "invalid-argument")]
        [TestCase("beyond", "invalid-argument")]
        [TestCase("reserved", "invalid-argument")]
        [TestCase("flag", "invalid-argument")]
        [TestCase("NaN", "invalid-argument")]
        [TestCase("stale", "stale-handle")]
        public void ABatchWithOneBadEntryIsRefusedBeforeAnyIsStepped(string fault, string code)
        {
            var data = Prefab.GetComponent<RagdollCharacter>().Profile.Data.Ragdoll;
            using RagdollActor first = new(data, 1), second = new(data, 1);
            int count = data.Parts.Count, room = fault == "shared" ? count : 2 * count;
            var entries = new[]
            {
                new RagdollEntry { Ragdoll = first.Handle },
                new RagdollEntry
                {
                    Ragdoll = fault == "twice" ? first.Handle : second.Handle,
                    FirstBody = fault == "beyond" ? -1 : room - count,
                    Reserved = fault == "reserved" ? 1 : 0,
                    Wishes = (RagdollWishes)(fault == "flag" ? 8 : 0),
                    RiseTime = fault == "NaN" ? float.NaN : 0,
                },
            };
            var statuses = new[] { new RagdollStatus { State = -1 }, default };
            if (fault == "stale")
            {
                second.Dispose();
            }
            var (bodies, orders) = (new RigidPose[room], new RagdollOrder[room]);
            Check.Refused(code, () => RagdollActor.Step(
                new() { Entries = entries, Statuses = statuses, Bodies = bodies, Orders = orders }, Frame, false));
            Assert.That(statuses[0].State, Is.EqualTo(-1));
        }
    }
}
