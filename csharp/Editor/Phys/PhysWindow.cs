using System;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>Tools > RigForge > Phys > Window: the findings on the selected passport, and its commands.</summary>
    internal sealed class PhysWindow : EditorWindow
    {
        Vector2 scroll;
        string passport;
        PhysReport report;
        Message failure;
        bool decomposes;

        // A reload of the scripts keeps private fields, but not the report.
        [NonSerialized] bool isCurrent;

        internal void OnGUI()
        {
            if (!isCurrent && Event.current.type == EventType.Layout)
            {
                Inspect();
            }
            if (report == null)
            {
                EditorGUILayout.HelpBox(
                    failure?.Text ?? "Select a passport, its model or its prefab.", MessageType.Info);
                return;
            }
            string verdict = report.Refusals.Count > 0 ? "refused"
                : report.Passed switch { true => "passed", false => "fell short", null => "not checked" };
            EditorGUILayout.LabelField($"{passport}: {verdict}", EditorStyles.boldLabel);
            if (report.Refusals.Count == 0)
            {
                DrawCommands();
            }
            scroll = EditorGUILayout.BeginScrollView(scroll);
            foreach (var refusal in report.Refusals)
            {
                EditorGUILayout.HelpBox(refusal.ToString(), MessageType.Warning);
            }
            foreach (var note in report.Notes)
            {
                EditorGUILayout.HelpBox(note.ToString(), MessageType.Info);
            }
            foreach (var body in report.Bodies)
            {
                EditorGUILayout.LabelField(body.ErrorMm is { } error
                    ? $"{body.Name}: {error:F1} mm off, and may be {body.LimitMm:F1}"
                    : $"{body.Name}: may be {body.LimitMm:F1} mm off");
            }
            EditorGUILayout.EndScrollView();
        }

        void DrawCommands()
        {
            decomposes = EditorGUILayout.Toggle("Decompose Meshes", decomposes);
            Button("Set Up Physics", () => PhysCommands.Tell(report = PhysSetup.SetUp(passport, decomposes)));
            Button("Check Physics", () => PhysCommands.Tell(report = PhysSetup.Check(passport, Menus.ShowProgress)));
            Button("Tune Physics", () => PhysCommands.Tell(report = PhysSetup.Tune(passport, Menus.ShowProgress)));
            Button("Match Project Physics to Blender", () =>
            {
                PhysCommands.Match(passport);
                isCurrent = false;
            });
            Button("Open Report", () => PhysCommands.OpenReport(passport));
        }

        // The command waits until drawing is over, since a progress bar would break the layout.
        void Button(string name, Action command)
        {
            if (GUILayout.Button(name))
            {
                EditorApplication.delayCall += () =>
                {
                    Menus.Run(name, command);
                    Repaint();
                };
            }
        }

        void Inspect()
        {
            (passport, report, failure, isCurrent) = (PhysCommands.Selected(), null, null, true);
            try
            {
                if (passport != null)
                {
                    decomposes = PhysFiles.RecordOf(new PhysFiles(passport).Prefab)["stamp"]["decompose"].IsTrue;
                    report = PhysSetup.Review(passport);
                }
            }
            catch (RigForgeException error)
            {
                failure = error.Reason;
            }
        }

        void OnSelectionChange()
        {
            isCurrent = false;
            Repaint();
        }
    }
}
