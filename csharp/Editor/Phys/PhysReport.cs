using System.Collections.Generic;
using System.Linq;
using System.Text;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>What was found about one passport. The keys of its JSON file are in docs/phys-check.md.</summary>
    public sealed class PhysReport
    {
        readonly string text;

        internal PhysReport(PhysFiles files, PhysScene scene, IEnumerable<Message> notes = null)
        {
            var json = Json.Parse(scene.Report(PhysReportForm.Json));
            var own = PhysPrefab.ImportNotes(files).Concat(notes ?? Enumerable.Empty<Message>()).ToArray();
            Passed = json["passed"].IsNull ? null : json["passed"].IsTrue;
            Refusals = json["refusals"].Map(each => new Message(each));
            Notes = json["notes"].Map(each => new Message(each)).Concat(own).ToArray();
            Bodies = json["bodies"].Map(each => new PhysBodyReport(each));
            Prefab = PhysFiles.RecordOf(files.Prefab).IsNull
                ? null : AssetDatabase.LoadAssetAtPath<GameObject>(files.Prefab);
            text = Encoding.UTF8.GetString(scene.Report(PhysReportForm.Text))
                + string.Concat(own.Select(note => $"  {note}\n"));
        }

        /// <summary>Whether every body is within its limit. Null if it was neither checked nor refused.</summary>
        public bool? Passed { get; }

        /// <summary>With any of these, it can be neither set up nor checked.</summary>
        public IReadOnlyList<Message> Refusals { get; }

        /// <summary>Where Unity will differ from Blender, and what else the user should know.</summary>
        public IReadOnlyList<Message> Notes { get; }

        /// <summary>Those that the simulation moves.</summary>
        public IReadOnlyList<PhysBodyReport> Bodies { get; }

        /// <summary>Null until it is set up.</summary>
        public GameObject Prefab { get; }

        /// <summary>All of it as tables, with each tuned value.</summary>
        public override string ToString() => text;
    }

    /// <summary>One moving body against Blender's recording.</summary>
    public sealed class PhysBodyReport
    {
        internal PhysBodyReport(Json json) => (Name, ErrorMm, LimitMm) =
            (json["name"].Text, json["error_mm"].IsNull ? null : json["error_mm"].Float, json["limit_mm"].Float);

        /// <summary>As in Blender.</summary>
        public string Name { get; }

        /// <summary>On the judged frame where it is the greatest share of the limit. Null without a check.</summary>
        public float? ErrorMm { get; }

        /// <summary>On that frame.</summary>
        public float LimitMm { get; }
    }
}
