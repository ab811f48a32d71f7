using System.Linq;
using NUnit.Framework;
using RigForge.Authoring;
using UnityEngine;

namespace RigForge.Tests
{
    public partial class RagdollTests
    {
        [Test]
        public void TheCheckPlaysEveryTrialAndIsJudgedByWhatTheBodiesDid([Values(false, true)] bool kneeGives)
        {
            var fighter = Spawn().gameObject;
            using var statue = new Statue(kneeGives);
            var check = RagdollCheck.Run(fighter, null, statue);
            Assert.That(check.Poses, Is.GreaterThan(100));
            Assert.That(statue.Steps, Is.EqualTo(5 * check.Poses + 6 * 500 + 90));
            Assert.That((check.PosesHeld, check.FallsAtRest), Is.EqualTo(kneeGives ? (0, 0) : (check.Poses, 6)));
            Assert.That(check.Shortfalls.Select(each => each.Code), Is.EqualTo(kneeGives
                ? new[] { "poses-not-held", "falls-unsound", "flinch-unsound" } : new[] { "flinch-unsound" }));
        }

        [Test]
        public void TheCheckCanBeCancelled() => Check.Refused("cancelled", () =>
            RagdollCheck.Run(Spawn().gameObject, (stage, _) => stage == "Checking the ragdoll"));

        [Test]
        public void TheGizmosSpanTheCharacterAndRideOnItsBones()
        {
            var fighter = Spawn();
            fighter.transform.localPosition = Vector3.up * 10;
            float[] heights =
                RagdollGizmos.Lines(fighter).SelectMany(line => line.Points).Select(point => point.y).ToArray();
            var skin = fighter.GetComponentsInChildren<SkinnedMeshRenderer>(true)[0].sharedMesh.vertices;
            Assert.That(heights.Min(), Is.EqualTo(10).Within(0.05f));
            Assert.That(heights.Max(), Is.EqualTo(10 + skin.Max(vertex => vertex.y)).Within(0.05f));
        }

        sealed class Statue : ISimulation
        {
            readonly UnitySimulation scene = new();
            readonly bool kneeGives;

            public Statue(bool kneeGives) => this.kneeGives = kneeGives;

            public int Steps { get; private set; }

            public Transform Holder => scene.Holder;

            public void Step(float seconds)
            {
                var knee = Holder.Find("LeftShin").GetComponent<Rigidbody>();
                knee.rotation *= Quaternion.AngleAxis(kneeGives ? 0.5f : 0, Vector3.right);
                Steps++;
            }

            public void Dispose() => scene.Dispose();
        }
    }
}
