using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using RigForge.Core;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>
    /// Blender's rigid bodies in Unity. Each method takes the path of a passport, such as
    /// Assets/Crates.passport.json. A progress function returns true to cancel. See docs/unity-phys.md.
    /// </summary>
    public static class PhysSetup
    {
        static readonly PhysReportForm[] Forms = { PhysReportForm.Text, PhysReportForm.Json, PhysReportForm.Html };

        /// <summary>Makes the scene for each run. Tests script it.</summary>
        internal static Func<ISimulation> Simulate { get; set; } = () => new UnitySimulation();

        /// <summary>Lists what a passport holds, and all its refusals and notes. It changes nothing.</summary>
        public static PhysReport Review(string passport) => Review(new PhysFiles(passport), null);

        /// <summary>
        /// Makes the prefab beside the passport, or brings it up to date. With decompose, a moving Mesh shape
        /// gets several convex colliders instead of its hull; null leaves that as it was.
        /// </summary>
        public static PhysReport SetUp(string passport, bool? decompose = null)
        {
            var files = InEditMode(passport);
            using var scene = files.Open("review", decompose);
            var dropped = new PhysReport(files, scene).Notes.Where(note => note.Code == "tuning-dropped");
            return Review(files, dropped.Concat(new PhysPrefab(files, scene).Save()));
        }

        /// <summary>
        /// Simulates the saved prefab in a scene of its own, or a fresh copy if that is stale or missing, and
        /// writes the reports beside the passport. The prefab and the project's settings stay as they are.
        /// </summary>
        public static PhysReport Check(string passport, Func<string, float, bool> progress = null) =>
            Check(InEditMode(passport), progress, null);

        /// <summary>
        /// Searches for component values with which it matches Blender, sets it up with them, and checks it.
        /// </summary>
        public static PhysReport Tune(string passport, Func<string, float, bool> progress = null)
        {
            var files = InEditMode(passport);
            using var scene = files.Open("tune");
            // Whatever would be refused afterwards is refused before the wait.
            _ = new PhysPrefab(files, scene);
            files.Reports(scene, Forms);
            PhysRun.AnswerAll(scene, files, Simulate, done => Baker.Report(progress, "Tuning", done));
            return Check(files, null, new PhysPrefab(files, scene).Save());
        }

        /// <summary>
        /// Gives the project the physics settings that the check runs under, with Undo, and returns a line for
        /// each change. If there is a confirm function, it is shown those lines first, and may say no.
        /// </summary>
        public static IReadOnlyList<string> MatchProject(
            string passport, Func<IReadOnlyList<string>, bool> confirm = null)
        {
            var files = InEditMode(passport);
            using var scene = files.Open("review");
            var world = PhysFiles.About(files.Passport, scene.SetUp)["plan"]["world"];
            var changes = ProjectPhysics.Differences(world);
            if (changes.Count == 0)
            {
                return changes;
            }
            if (confirm?.Invoke(changes) == false)
            {
                throw new RigForgeException("cancelled", "The project was not matched", "Nothing was changed");
            }
            ProjectPhysics.Match(world);
            return changes;
        }

        /// <summary>The path of the last check's page. With none since the export, the review is written.</summary>
        internal static string Page(string passport)
        {
            var files = new PhysFiles(passport);
            using var scene = files.Open("review");
            var (path, bytes) = files.Reports(scene, PhysReportForm.Html)[0];
            if (!File.Exists(path) || File.GetLastWriteTimeUtc(path) < File.GetLastWriteTimeUtc(files.Passport))
            {
                PhysFiles.Write(path, bytes);
            }
            return path;
        }

        static PhysReport Review(PhysFiles files, IEnumerable<Message> notes)
        {
            using var scene = files.Open("review");
            return new PhysReport(files, scene, notes);
        }

        static PhysReport Check(PhysFiles files, Func<string, float, bool> progress, IEnumerable<Message> notes)
        {
            using var scene = files.Open("check");
            PhysFiles.About(files.Passport, scene.SetUp);
            PhysRun.AnswerAll(scene, files, Simulate, done => Baker.Report(progress, "Checking", done));
            foreach (var (path, bytes) in files.Reports(scene, Forms))
            {
                PhysFiles.Write(path, bytes);
            }
            return new PhysReport(files, scene, notes);
        }

        static PhysFiles InEditMode(string passport) => !Application.isPlaying ? new PhysFiles(passport)
            : throw new RigForgeException(
                "in-play-mode", "This would disturb the game that is running", "Leave Play mode");
    }
}
