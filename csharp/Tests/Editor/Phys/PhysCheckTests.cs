using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using NUnit.Framework;
using RigForge.Authoring;
using RigForge.Core;
using UnityEngine;
using Object = UnityEngine.Object;

namespace RigForge.Tests
{
    public class PhysCheckTests : PhysYard
    {
        Json Written => Json.Parse(File.ReadAllBytes($"{Stem}.phys.json"));

        [Test]
        public void BlendersOwnMotionPassesAndTheReportsAreWritten()
        {
            PhysSetup.SetUp(Export());
            var report = PhysSetup.Check(Path);
            Assert.That(report.Passed, Is.True, report.ToString());
            Assert.That(report.Bodies.Select(body => body.Name), Is.EqualTo(new[] { "Sign", "Rod", "Lantern" }));
            Assert.That(report.Bodies.Select(body => body.ErrorMm), Is.All.LessThan(0.01f));
            Assert.That(File.ReadAllText($"{Stem}.phys.txt"),
                Is.EqualTo(report.ToString()).And.Contains("doing nothing"));
            Assert.That(File.ReadAllText($"{Stem}.phys.html"), Contains.Substring("Lantern"));
            Assert.That(Written["check"]["runs"].Map(run => run["solver"].Text), Is.EqualTo(new[] { "pgs", "tgs" }));
            // The replay knows no solver, as a Unity would not that ignored the switch.
            Assert.That(Codes(report), Has.Member("solvers-alike").And.No.Member("prefab-stale"));
        }

        [TestCase("nothing")]
        [TestCase("flipped")]
        [TestCase("infinite")]
        public void AWrongSimulationFails(string fault)
        {
            PhysSetup.SetUp(Export());
            Disturb = (body, place) => fault switch
            {
                "nothing" => body.position,
                "flipped" => new Vector3(place.x, place.y, -place.z),
                _ => place * 1e30f * 1e30f,
            };
            var report = PhysSetup.Check(Path);
            Assert.That(report.Passed, Is.False);
            Assert.That(report.Bodies.All(body => body.ErrorMm is null || body.ErrorMm > body.LimitMm),
                report.ToString());
        }

        [Test]
        public void TheSavedPrefabIsSimulatedSoAnEditShowsWhereverItsRootStands()
        {
            PhysSetup.SetUp(Export());
            Edit(root => root.localPosition = Vector3.one);
            Disturb = (body, place) => place + Vector3.down * (body.mass > 4 ? 0.1f : 0);
            Assert.That(PhysSetup.Check(Path).Passed, Is.True);
            Edit(root => root.Find("Sign").GetComponent<Rigidbody>().mass = 5);
            Assert.That(PhysSetup.Check(Path).Bodies.Where(body => body.ErrorMm > body.LimitMm).Single().Name,
                Is.EqualTo("Sign"));
            Assert.That(Part<Rigidbody>("Sign").mass, Is.EqualTo(5));
        }

        [Test]
        public void ThePrefabIsPlayedWithCopiesOfItsMaterialsThatEndWithTheRun()
        {
            PhysSetup.SetUp(Export());
            var stored = Part<Collider>("Sign/Collider").sharedMaterial;
            stored.dynamicFriction = 0.123f;
            var played = new List<PhysicsMaterial>();
            OnStep = (holder, step) => played.AddRange(holder.GetComponentsInChildren<Collider>(false)
                .Select(each => each.sharedMaterial).Where(each => step == 0 && each.dynamicFriction == 0.123f));
            PhysSetup.Check(Path);
            Assert.That((played.Count > 0, played.All(each => each == null), stored != null),
                Is.EqualTo((true, true, true)));
        }

        [Test]
        public void AReportThatCannotBeWrittenIsNamed()
        {
            Directory.CreateDirectory($"{Stem}.phys.txt");
            Assert.That(Check.Refused("write-failed", () => PhysSetup.Check(Export())),
                Contains.Substring("Sign.phys.txt"));
        }

        [Test]
        public void APrefabWithoutOneOfItsBodiesIsRefused()
        {
            PhysSetup.SetUp(Export());
            Edit(root => Object.DestroyImmediate(root.Find("Lantern").gameObject));
            Assert.That(Check.Refused("prefab-changed", () => PhysSetup.Check(Path)), Contains.Substring("Lantern"));
            PhysSetup.SetUp(Path);
            Assert.That(PhysSetup.Check(Path).Passed, Is.True);
        }

        [TestCase("another export")]
        [TestCase("the other Solver Type")]
        [TestCase("another version of RigForge")]
        public void AStalePrefabIsLeftAloneAndAFreshCopyIsMeasured(string cause)
        {
            PhysSetup.SetUp(Export());
            Edit(root => root.Find("Sign").GetComponent<Rigidbody>().mass = 5);
            Disturb = (body, place) => place + Vector3.down * (body.mass > 4 ? 0.1f : 0);
            var record = PhysFiles.RecordOf($"{Stem}.phys.prefab");
            record["stamp"]["plan"] = cause.Contains("version") ? "0" : record["stamp"]["plan"];
            PhysFiles.Record($"{Stem}.phys.prefab", record.Members.Skip(2).ToArray());
            Body("Rod")["friction"] = cause.Contains("export") ? 0.4f : Body("Rod")["friction"];
            SetSolver(cause.Contains("Solver") ? "tgs" : "pgs");
            byte[] before = File.ReadAllBytes($"{Stem}.phys.prefab");

            var report = PhysSetup.Check(Export());
            Assert.That(report.Passed, Is.True);
            Assert.That(report.Notes.Single(note => note.Code == "prefab-stale").Text, Contains.Substring(cause));
            Assert.That(File.ReadAllBytes($"{Stem}.phys.prefab"), Is.EqualTo(before));
            Assert.That(Codes(PhysSetup.SetUp(Path)), Has.No.Member("prefab-stale"));
        }

        [Test]
        public void OtherLineEndsDoNotMakeAPrefabStale()
        {
            PhysSetup.SetUp(Export());
            File.WriteAllText(Path, File.ReadAllText(Path).Replace("\n", "\r\n"));
            Assert.That(Codes(PhysSetup.Review(Path)), Has.No.Member("prefab-stale"));
        }

        [Test]
        public void WithoutAPrefabAFreshCopyIsMeasured()
        {
            var report = PhysSetup.Check(Export());
            Assert.That((report.Passed, report.Prefab == null), Is.EqualTo(((bool?)true, true)));
            Assert.That(Codes(report), Has.Member("not-set-up"));
        }

        [Test]
        public void ItRunsUnderBlendersSettingsAndBothSolversAndPutsTheProjectsBack()
        {
            (Physics.gravity, Physics.sleepThreshold, Physics.defaultMaxAngularSpeed) =
                (Vector3.down, 0.25f, float.PositiveInfinity);
            string before = ProjectPhysics.World().ToString();
            var seen = new List<Json>();
            OnStep = (_, step) => seen.AddRange(step == 0 ? new[] { ProjectPhysics.World() } : Array.Empty<Json>());
            var report = PhysSetup.Check(Export());
            Assert.That(seen.Select(world => world["solver"].Text), Is.EqualTo(new[] { "pgs", "tgs" }));
            Assert.That(seen.Select(world =>
                (world["gravity"].Items[1].Float, world["solver_iterations"].Int, world["sleep_threshold"].Float)),
                Is.All.EqualTo((-9.81f, 10, 0f)));
            Assert.That(ProjectPhysics.World().ToString(), Is.EqualTo(before));
            Assert.That(report.Notes.Single(note => note.Code == "project-differs").Text,
                Contains.Substring("Sleep Threshold from 0.25 to 0"));
        }

        [Test]
        public void TheyArePutBackAfterAFaultAndAfterCancelling()
        {
            Physics.bounceThreshold = 3;
            string before = ProjectPhysics.World().ToString();
            Check.Refused("cancelled", () => PhysSetup.Check(Export(), (_, done) => done > 0));
            OnStep = (_, _) => throw new InvalidOperationException();
            Assert.Throws<InvalidOperationException>(() => PhysSetup.Check(Path));
            Assert.That(ProjectPhysics.World().ToString(), Is.EqualTo(before));
            Assert.That(Files().Length, Is.EqualTo(2));
        }

        [Test]
        public void TheOtherSolverIsRecommendedWhenOnlyItPasses()
        {
            Disturb = (_, place) => place + Vector3.down * (ProjectPhysics.World()["solver"].Text == "pgs" ? 0.1f : 0);
            var report = PhysSetup.Check(Export());
            Assert.That((report.Passed, Written["check"]["recommended_solver"].Text),
                Is.EqualTo(((bool?)false, "tgs")));
            Assert.That(Codes(report), Has.No.Member("solvers-alike"));
        }

        [Test]
        public void AnimatedBodiesFollowThePrefabsClipAndAFreshCopysTracks()
        {
            Animate("Sign");
            PhysSetup.SetUp(Export());
            var seen = new List<Vector3>();
            // They run one step ahead of Blender's frames.
            OnStep = (holder, step) => seen.AddRange(holder.GetComponentsInChildren<Rigidbody>(false)
                .Where(body => step == 68 && body.name == "Sign").Select(body => body.position));
            PhysSetup.Check(Path);
            float[] keys = Unpack(Body("Sign")["keys"]);
            Assert.That(seen.Select(place => (place - FromBlender(keys[49], keys[50], keys[51])).magnitude).ToArray(),
                Has.Length.EqualTo(2).And.All.LessThan(1e-4f));
        }

        [TestCase(-1, true)]
        [TestCase(95, false)]
        public void AJointThatBreaksOnlyHereFails(int breakStep, bool passes)
        {
            Passport["constraints"].Items[2]["use_breaking"] = true;
            PhysSetup.SetUp(Export());
            OnStep = (holder, step) => holder.GetComponentsInChildren<Joint>(false)
                .Where(joint => step == breakStep && joint.breakForce < float.MaxValue)
                .ToList().ForEach(Object.DestroyImmediate);
            Assert.That(PhysSetup.Check(Path).Passed, Is.EqualTo(passes));
            Assert.That(Written["check"]["runs"].Items[0]["breaks"].Items.Single()["frame"].Int,
                Is.EqualTo(passes ? 0 : 10));
        }

        [TestCase("txt")]
        [TestCase("json")]
        [TestCase("html")]
        public void AForeignFileIsNeverReplacedByAReport(string extension)
        {
            File.WriteAllText($"{Stem}.phys.{extension}", "mine");
            Assert.That(Check.Refused("foreign-file", () => PhysSetup.Check(Export())),
                Contains.Substring($"Sign.phys.{extension}"));
            Assert.That((File.ReadAllText($"{Stem}.phys.{extension}"), Files().Length), Is.EqualTo(("mine", 3)));
        }

        [Test]
        public void TuningSavesItsValuesInThePrefabUntilTheNextExport()
        {
            Animate("Rod");
            Animate("Lantern");
            PhysSetup.SetUp(Export());
            Disturb = (body, place) => place + Vector3.down * (0.1f * Math.Max(0.2f - body.linearDamping, 0));
            Assert.That(PhysSetup.Check(Path).Passed, Is.False);

            Assert.That(PhysSetup.Tune(Path).Passed, Is.True);
            var change = Written["tuning"]["changes"].Items.Single();
            Assert.That((change["object"].Text, change["property"].Text), Is.EqualTo(("Sign", "linear_damping")));
            Assert.That(Written["check"]["runs"].Map(run => run["tilted"].IsTrue), Has.Member(true));
            PhysSetup.SetUp(Path);
            Assert.That(Part<Rigidbody>("Sign").linearDamping, Is.EqualTo(change["to"].Float));

            Body("Sign")["mass"] = 3;
            Assert.That(Codes(PhysSetup.SetUp(Export())), Has.Member("tuning-dropped"));
            Assert.That(Part<Rigidbody>("Sign").linearDamping, Is.EqualTo(change["from"].Float));
        }

        [Test]
        public void TuningChangesNothingThatPassesNorAnythingWhenCancelled()
        {
            Check.Refused("cancelled", () => PhysSetup.Tune(Export(), (_, _) => true));
            Assert.That(Files().Length, Is.EqualTo(2));
            Assert.That(PhysSetup.Tune(Path).ToString(), Contains.Substring("0 changed"));
        }

        [Test]
        public void MatchingTheProjectListsItsChangesAndWaitsForAYes()
        {
            (Time.fixedDeltaTime, Physics.defaultSolverIterations, Physics.gravity) =
                (0.02f, 6, new Vector3(0, -9.81f, 0));
            string before = ProjectPhysics.World().ToString();
            IReadOnlyList<string> shown = null;
            Check.Refused("cancelled", () => PhysSetup.MatchProject(Export(), changes => (shown = changes) == null));
            Assert.That(ProjectPhysics.World().ToString(), Is.EqualTo(before));
            Assert.That(shown,
                Has.Member("Fixed Timestep: 0.02 to 0.0041667").And.Member("Default Solver Iterations: 6 to 10")
                .And.None.StartsWith("Gravity"));

            Assert.That(PhysSetup.MatchProject(Path, _ => true), Is.EqualTo(shown));
            Assert.That(Codes(PhysSetup.Review(Path)), Has.No.Member("project-differs"));
            Assert.That(PhysSetup.MatchProject(Path, _ => false), Is.Empty);
        }

        [Test]
        public void BatchModeEndsWithTheVerdict()
        {
            int Run(string command, params string[] more) =>
                Batch.Execute(new[] { "-rigforge", command, "-passport", Path }.Concat(more).ToArray());
            Export();
            Assert.That(new[] { "review-physics", "set-up-physics", "check-physics", "tune-physics",
                "match-physics" }.Select(each => Run(each)),
                Is.All.EqualTo(0));
            Disturb = (body, _) => body.position;
            Assert.That(Run("check-physics"), Is.EqualTo(1));
            Assert.That(Shop.Console.Last(), Contains.Substring("fell short"));

            Assert.That(Run("set-up-physics", "-decompose", "yes"), Is.EqualTo(2));
            Shop.ExpectOneError("invalid-argument");
            Assert.That(Batch.Execute("-rigforge", "check-physics"), Is.EqualTo(2));
            Shop.ExpectOneError("passport-missing");
            Passport["world"]["enabled"] = false;
            Export();
            Assert.That((Run("review-physics"), Run("check-physics")), Is.EqualTo((2, 2)));
            Shop.ExpectOneError("world-off");
        }
    }
}
