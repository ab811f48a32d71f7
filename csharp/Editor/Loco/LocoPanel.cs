using System;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>The report, the settings, and each clip's role.</summary>
    internal sealed class LocoPanel : IPanel
    {
        static readonly string[] Roles = { "", "stride", "standing", "left_out" };
        static readonly string[] RoleLabels = { "As Proposed", "Walk / Run", "Standing", "Leave Out" };
        static readonly (string Key, string Label, float Least, float Most)[] Numbers =
        {
            ("acceleration_mps2", "Acceleration (m/s²)", 0, 100),
            ("idle_below", "Idle Below", 0, 1),
            ("steer_deg", "Steer (degrees)", 0, 180),
            ("lock_reach", "Lock Reach", 0.01f, 1),
            ("lock_twist_deg", "Lock Twist (degrees)", 1, 90),
            ("lock_release_s", "Lock Release (s)", 0.01f, 2),
        };

        string report;

        public void Draw(RigForgeWindow window, GameObject root, CharacterProfile profile, Json settings)
        {
            var loco = settings["loco"];
            EditorGUILayout.HelpBox(report ??= new LocoReport(profile).ToString(), MessageType.Info);

            EditorGUILayout.LabelField("Settings", EditorStyles.boldLabel);
            loco["mirror"] = EditorGUILayout.Toggle("Mirror Missing Directions", loco["mirror"].IsTrue);
            loco["fill"] = EditorGUILayout.Toggle("Fill Gaps Between Directions", loco["fill"].IsTrue);
            foreach (var (key, label, least, most) in Numbers)
            {
                float before = loco["tuning"][key].Float;
                float value = EditorGUILayout.Slider(label, before, least, Math.Max(most, before));
                if (value != before)
                {
                    loco["tuning"][key] = value;
                }
            }

            EditorGUILayout.LabelField("Clips", EditorStyles.boldLabel);
            foreach (var clip in profile.Data.Loco.Clips)
            {
                int before = Array.IndexOf(Roles, loco["clips"][clip.Name]["role"].Text);
                int role = EditorGUILayout.Popup(clip.Name, before, RoleLabels);
                if (role != before)
                {
                    loco.Section("clips")[clip.Name] = role == 0 ? Json.Null : Json.Object(("role", Roles[role]));
                }
                EditorGUILayout.LabelField(clip.Role switch
                {
                    "stride" => $"    {clip.Speed:F2} m/s at {clip.Direction:F0}°",
                    "standing" => "    stands",
                    _ => $"    left out: {clip.Reason}",
                });
            }
        }

        public void Close() => report = null;
    }
}
