using System;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.RegularExpressions;
using NUnit.Framework;
using RigForge.Core;
using RigForge.Core.Interop;

namespace RigForge.Tests
{
    public class CoreTests
    {
        [TestCase(typeof(ActorId), typeof(RfActorId))]
        [TestCase(typeof(BonePose), typeof(RfPose))]
        [TestCase(typeof(Capsule), typeof(RfCapsule))]
        [TestCase(typeof(ActorFrame), typeof(RfActorFrame))]
        [TestCase(typeof(PlayingClip), typeof(RfPlayingClip))]
        [TestCase(typeof(Hit), typeof(RfHit))]
        [TestCase(typeof(Stroke), typeof(RfStroke))]
        [TestCase(typeof(Probe), typeof(RfProbe))]
        [TestCase(typeof(ObjectTouch), typeof(RfTouch))]
        [TestCase(typeof(Influence), typeof(RfInfluence))]
        [TestCase(typeof(QueryFilter), typeof(RfFilter))]
        [TestCase(typeof(QueryHit), typeof(RfQueryHit))]
        [TestCase(typeof(LocoTuning), typeof(RfLocoTuning))]
        [TestCase(typeof(LocoFrame), typeof(RfLocoFrame))]
        [TestCase(typeof(LocoWish), typeof(RfLocoWish))]
        [TestCase(typeof(LocoMove), typeof(RfLocoMove))]
        [TestCase(typeof(LocoStance), typeof(RfLocoStance))]
        [TestCase(typeof(LocoFoot), typeof(RfLocoFoot))]
        [TestCase(typeof(HitWorldSettings), typeof(RfWorldSettings))]
        public void StructsAreLaidOutAsTheLibraryHasThem(Type ours, Type generated)
        {
            Assert.That(Layout(ours), Is.EqualTo(Layout(generated)));
            Assert.That(Marshal.SizeOf(ours), Is.EqualTo(Marshal.SizeOf(generated)));
        }

        [Test]
        public void NewCodeWithAnOldLibraryIsToldToRestartUnity()
        {
            string text = Check.Refused("library-outdated", () => Library.Require(Native.RF_VERSION + 1));
            Assert.That(text.Contains("Restart Unity"), text);
        }

        [Test]
        public void AHundredWorldsLeaveNoHandleBehind()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            int before = Library.ObjectCount;
            var settings = HitWorldSettings.Default;
            settings.Threads = 2;
            for (int cycle = 0; cycle < 100; cycle++)
            {
                using var world = new HitWorld(settings);
                Assert.That(Library.ObjectCount, Is.EqualTo(before + 1));
            }
            Assert.That(Library.ObjectCount, Is.EqualTo(before));
        }

        [Test]
        public void BadInputIsRefusedByName()
        {
            using var world = new HitWorld();
            var ball = world.AddCapsule(Capsule.Sphere(Vector3.Zero, 1));
            var actors = new[] { new ActorFrame(ball, 0) };
            var nowhere = new[] { BonePose.At(new Vector3(float.NaN)) };
            Check.Refused("invalid-pose", () => world.Step(0.1f, actors, nowhere, default));
            Check.Refused("invalid-frame", () => world.Step(0.1f, actors, default, default));
            Check.Refused("invalid-shape", () => world.AddBox(Vector3.Zero, -Vector3.One));
            Check.Refused("invalid-query", () => world.Raycast(default, default, 1, QueryFilter.All));
            Check.Refused("invalid-settings", () => new HitWorld(default).Dispose());
            Check.Refused("wrong-file", () => Profile.Load(default));
            Check.Refused("profile-damaged", () => Profile.Load(Encoding.UTF8.GetBytes("{\"name\": ")));
            world.Remove(ball);
            Check.Refused("stale-actor", () => world.Remove(ball));
            world.Dispose();
            Assert.Throws<ObjectDisposedException>(() => world.AddMask(default));
        }

        [Test]
        public void QueriesFindMoreActorsThanTheirFirstBufferHolds()
        {
            using var world = new HitWorld();
            var row = Enumerable.Range(0, 200).ToArray();
            var actors = row.Select(i => new ActorFrame(world.AddBox(default, new Vector3(0.25f)), i)).ToArray();
            world.Step(0, actors, row.Select(i => BonePose.At(new Vector3(0, 0, i + 1))).ToArray(), default);

            var found = world.Raycast(default, Vector3.UnitZ, float.PositiveInfinity, QueryFilter.All).ToArray();
            Assert.That(found.Select(hit => hit.Target), Is.EqualTo(actors.Select(actor => actor.Actor)));
            Assert.That(found[0].Distance, Is.EqualTo(0.75f).Within(1e-3f));
            var ball = Capsule.Sphere(new Vector3(0, 0, 1.5f), 0.3f);
            Assert.That(world.Overlap(ball, QueryFilter.All).Length, Is.EqualTo(2));
            var others = new QueryFilter { Layers = 1, Ignore = actors[0].Actor };
            Assert.That(world.CapsuleCast(ball, Vector3.UnitZ, 1, others).Length, Is.EqualTo(2));
        }

        [Test]
        public void JsonKeepsWhatItDoesNotChange()
        {
            const string name = "a\"b\\c\n\u5263";
            var json = Json.Parse("{\"z\": [1.10, -2e-3, {}], \"a\": \"\\u00e9\\/\"}");
            json[name] = name;
            var again = Json.Parse(json.ToBytes());
            Assert.That(again.Members.Select(member => member.Key), Is.EqualTo(new[] { "z", "a", name }));
            Assert.That(again["z"].Items[0].ToString(), Is.EqualTo("1.10"));
            Assert.That(again["a"].Text + again[name].Text, Is.EqualTo("\u00e9/" + name));
        }

        // Native names end in their unit, where ours say it in their comments.
        static string[] Layout(Type type) => type
            .GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
            .Select(field => Regex.Replace(field.Name, "(_s|_m|_mps|_mps2|_deg|Seconds)$|_", "")
                .ToUpperInvariant() + Marshal.OffsetOf(type, field.Name))
            .ToArray();
    }
}
