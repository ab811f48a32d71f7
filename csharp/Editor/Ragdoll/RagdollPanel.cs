using System;
using System.Collections.Generic;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>What was built, the settings, and the check.</summary>
    internal sealed class RagdollPanel : IPanel
    {
        const string Custom = "Custom";

        static readonly string[] Counts = { "11", "15", "19" };
        static readonly string[] Presets = { "Standard (11)", "Detailed (15)", "Fine (19)", Custom };
        static readonly string[] Shapes = { "auto", "capsules", "boxes" };
        static readonly (string Key, string Label, bool IsWhole)[] Numbers =
        {
            ("max_shapes_per_body", "Shapes per Body", true),
            ("total_mass_kg", "Total Mass (kg)", false),
            ("max_mass_ratio", "Largest Mass Ratio", false),
            ("margin_deg", "Margin (°)", false),
            ("minimum_range_deg", "Minimum Range (°)", false),
            ("ball_swing_deg", "Ball Joint Swing (°)", false),
            ("every_nth_frame", "Every Nth Frame", true),
        };

        RagdollCheck check;

        public static IEnumerable<string> Findings(RagdollProfile ragdoll)
        {
            var (fit, frames) = (ragdoll.Description["fit"], ragdoll.Description["frames"]);
            yield return $"{ragdoll.Parts.Count} bodies and {ragdoll.Parts.Count - 1} joints, from "
                + $"{frames["read"].Int} frames of {frames["clips"].Int} clips.";
            yield return frames["past_limits"].Int == 0 ? "Every frame is inside the joints' limits."
                : $"{frames["past_limits"].Int} frames are past the stable range, by up to "
                    + $"{frames["worst_past_deg"].Float:F1}°.";
            yield return $"95% of the skin is within {fit["skin_outside_p95_mm"].Float:F0} mm of the shapes, and 95% "
                + $"of the shapes within {fit["air_p95_mm"].Float:F0} mm of the skin.";
            yield return $"{ragdoll.PlanAt(1)["ignored_pairs"].Items.Count} pairs overlap at rest, and never collide.";
            yield return $"Closing the joints moves a body by up to {frames["worst_closing_mm"].Float:F0} mm.";
        }

        public void Draw(RigForgeWindow window, GameObject root, CharacterProfile profile, Json settings)
        {
            var (data, ragdoll) = (profile.Data, settings["ragdoll"]);
            EditorGUILayout.HelpBox(string.Join("\n", Findings(data.Ragdoll)), MessageType.Info);
            foreach (var part in data.Ragdoll.Parts)
            {
                EditorGUILayout.LabelField($"{data.BoneNames[part.Bone]}: {part.Mass:F1} kg");
            }

            EditorGUILayout.Space();
            DrawBodies(root, data, ragdoll);
            ragdoll["shapes"] =
                Shapes[EditorGUILayout.Popup("Shapes", Array.IndexOf(Shapes, ragdoll["shapes"].Text), Shapes)];
            foreach (var (key, label, isWhole) in Numbers)
            {
                IPanel.DrawNumber(ragdoll, key, label, isWhole);
            }

            EditorGUILayout.Space();
            if (GUILayout.Button("Check"))
            {
                window.Later("Check Ragdoll", () =>
                    check = RagdollSystem.Tell(RagdollCheck.Run(root, Menus.ShowProgress)));
            }
            if (check != null)
            {
                EditorGUILayout.HelpBox(
                    string.Join("\n", check.Shortfalls.Prepend<object>(check)),
                    check.Passed ? MessageType.Info : MessageType.Warning);
            }
        }

        public void Close() => check = null;

        static void DrawBodies(GameObject root, Profile data, Json settings)
        {
            var bones = settings["bones"].Items;
            int preset = bones.Count > 0 ? -1 : Array.IndexOf(Counts, settings["bodies"].ToString());
            preset = preset < 0 ? Counts.Length : preset;
            int chosen = EditorGUILayout.Popup("Bodies", preset, Presets);
            if (chosen != preset)
            {
                bones.Clear();
                if (Presets[chosen] == Custom)
                {
                    bones.AddRange(data.Ragdoll.Parts.Select(part => (Json)data.BoneNames[part.Bone]));
                }
                else
                {
                    settings["bodies"] = Json.Parse(Counts[chosen]);
                }
            }
            if (bones.Count == 0)
            {
                IPanel.DrawNumber(settings, "bodies", "Number of Bodies", isWhole: true);
                return;
            }
            foreach (var bone in bones.ToList())
            {
                if (GUILayout.Button($"Remove {bone.Text}"))
                {
                    bones.Remove(bone);
                }
            }
            if (EditorGUILayout.ObjectField("Add Bone", null, typeof(Transform), true) is Transform added
                && added.IsChildOf(root.transform))
            {
                bones.Add(added.name);
            }
        }
    }
}
