using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using NUnit.Framework;
using RigForge.Authoring;
using RigForge.Core;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace RigForge.Tests
{
    /// <summary>
    /// The demo's sign as a passport to edit, and a simulation that replays Blender's recording of it.
    /// </summary>
    public abstract class PhysYard
    {
        Func<ISimulation> unitys;
        ProjectPhysics settings;
        int nativeObjects;

        protected Workshop Shop { get; private set; }

        protected string Stem => $"{Shop.Folder}/Sign";

        protected string Path => $"{Stem}.passport.json";

        protected GameObject Prefab => AssetDatabase.LoadAssetAtPath<GameObject>($"{Stem}.phys.prefab");

        /// <summary>Where a body is put, given where Blender has it.</summary>
        protected Func<Rigidbody, Vector3, Vector3> Disturb { get; set; }

        /// <summary>Gets the run's holder and the step, counted from 0.</summary>
        protected Action<Transform, int> OnStep { get; set; }

        internal Json Passport { get; private set; }

        [SetUp]
        public void OpenYard()
        {
            (Shop, Passport, settings) = (new Workshop(), PhysDemo.Sign(), new ProjectPhysics());
            (Disturb, OnStep, unitys, nativeObjects) =
                ((_, place) => place, null, PhysSetup.Simulate, Library.ObjectCount);
            PhysSetup.Simulate = () => new Replay(this);
            SetSolver("pgs");
        }

        [TearDown]
        public void CloseYard()
        {
            PhysSetup.Simulate = unitys;
            Selection.activeObject = null;
            settings.Dispose();
            Shop.Dispose();
            Assert.That(Library.ObjectCount, Is.AtMost(nativeObjects));
        }

        protected static string[] Codes(PhysReport report) => report.Notes.Select(note => note.Code).ToArray();

        protected static Vector3 FromBlender(float x, float y, float z) => new(-x, z, -y);

        protected static void SetSolver(string solver)
        {
            using var project =
                new SerializedObject(AssetDatabase.LoadAllAssetsAtPath("ProjectSettings/DynamicsManager.asset")[0]);
            project.FindProperty("m_SolverType").intValue = solver == "tgs" ? 1 : 0;
            project.ApplyModifiedPropertiesWithoutUndo();
        }

        protected void UseUnitysPhysics() => PhysSetup.Simulate = unitys;

        protected string Export() => PhysDemo.Export(Passport, Stem);

        protected T Part<T>(string path) => Prefab.transform.Find(path).GetComponent<T>();

        protected void Edit(Action<Transform> change, string path = null)
        {
            path ??= $"{Stem}.phys.prefab";
            var contents = PrefabUtility.LoadPrefabContents(path);
            change(contents.transform);
            PrefabUtility.SaveAsPrefabAsset(contents, path);
            PrefabUtility.UnloadPrefabContents(contents);
        }

        protected string[] Files() => Directory.GetFiles(Shop.Folder)
            .Select(System.IO.Path.GetFileName).Where(file => !file.EndsWith(".meta", StringComparison.Ordinal))
            .ToArray();

        /// <summary>Gives a body keys: those of the sign's swing, which must start where the body does.</summary>
        protected void Animate(string body) => (Body(body)["kinematic"], Body(body)["keys"]) =
            (true, Passport["recording"]["tracks"].Items[Passport["bodies"].Items.IndexOf(Body(body))]);

        /// <summary>Takes the last body, the lantern, out of the passport.</summary>
        protected void DropLantern()
        {
            var lists = new[] { Passport["bodies"], Passport["constraints"], Passport["recording"]["tracks"],
                Passport["tilted"]["tracks"] };
            Array.ForEach(lists, list => list.Items.RemoveAt(list.Items.Count - 1));
        }

        internal static float[] Unpack(Json packed) =>
            MemoryMarshal.Cast<byte, float>(Convert.FromBase64String(packed.Text)).ToArray();

        internal static string Pack<T>(params T[] numbers) where T : struct =>
            Convert.ToBase64String(MemoryMarshal.AsBytes(numbers.AsSpan()));

        internal Json Body(string name) => Passport["bodies"].Items.Find(body => body["name"].Text == name);

        sealed class Replay : ISimulation
        {
            const int NumbersPerPose = 7;

            readonly PhysYard yard;
            readonly Dictionary<string, float[]> tracks;
            readonly int stepsPerFrame;
            int steps;

            public Replay(PhysYard yard)
            {
                var recording = yard.Passport[Physics.gravity.z == 0 ? "recording" : "tilted"];
                (this.yard, stepsPerFrame) = (yard, yard.Passport["world"]["substeps_per_frame"].Int);
                tracks = yard.Passport["bodies"].Items.Zip(recording["tracks"].Items, ValueTuple.Create)
                    .ToDictionary(pair => pair.Item1["name"].Text, pair => Unpack(pair.Item2));
            }

            public Transform Holder { get; } = new GameObject("Replay").transform;

            public void Step(float seconds)
            {
                yard.OnStep?.Invoke(Holder, steps);
                if (++steps % stepsPerFrame != 0)
                {
                    return;
                }
                foreach (var body in Holder.GetComponentsInChildren<Rigidbody>(false).Where(body => !body.isKinematic))
                {
                    float[] track = tracks[body.name];
                    var pose = track.AsSpan(
                        Math.Min(steps / stepsPerFrame * NumbersPerPose, track.Length - NumbersPerPose));
                    var axis = -FromBlender(pose[3], pose[4], pose[5]);
                    body.position = yard.Disturb(body, FromBlender(pose[0], pose[1], pose[2]));
                    body.rotation = new Quaternion(axis.x, axis.y, axis.z, pose[6]);
                }
            }

            public void Dispose() => Object.DestroyImmediate(Holder.gameObject);
        }
    }
}
