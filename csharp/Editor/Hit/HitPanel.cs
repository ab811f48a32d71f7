using System;
using System.Collections.Generic;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>Strikers, settings, windows and miss rates.</summary>
    internal sealed class HitPanel : IPanel
    {
        static readonly string[] Rules = { "blow", "speed" };
        static readonly (string Key, string Label, bool IsWhole)[] Numbers =
        {
            ("active_above", "Active Above", false),
            ("slowest_blow_mps", "Slowest Blow (m/s)", false),
            ("lead_in_frames", "Lead-in (frames)", false),
            ("extra_reach_mm", "Extra Reach (mm)", false),
            ("max_capsules", "Capsules per Striker", true),
            ("hurtboxes", "Hurtboxes", true),
            ("hurtbox_cover", "Hurtbox Cover", false),
            ("smallest_target_cm", "Smallest Target (cm)", false),
        };

        readonly WindowTimeline timeline = new();
        IReadOnlyList<MissRate> rates = Array.Empty<MissRate>();
        string onFunction = "", offFunction = "";

        public void Draw(RigForgeWindow window, GameObject root, CharacterProfile profile, Json settings)
        {
            var hit = settings["hit"];
            Heading("Strikers");
            DrawStrikers(root, profile, hit["strikers"].Items);

            Heading("Settings");
            hit["rule"] = Rules[EditorGUILayout.Popup("Rule", Array.IndexOf(Rules, hit["rule"].Text), Rules)];
            foreach (var (key, label, isWhole) in Numbers)
            {
                IPanel.DrawNumber(hit, key, label, isWhole);
            }

            Heading("Windows");
            timeline.Draw(window, root, profile, hit["clips"]);

            Heading("Misses");
            if (GUILayout.Button("Measure"))
            {
                window.Later("Measure Character", () => rates = CharacterSetup.Measure(root, Menus.ShowProgress));
            }
            foreach (var rate in rates.Where(rate => rate.Clip != null))
            {
                EditorGUILayout.LabelField(rate.ToString());
            }

            Heading("Animation Events (optional)");
            DrawEvents(window, profile);
        }

        public void Close()
        {
            timeline.Close();
            rates = Array.Empty<MissRate>();
        }

        static void Heading(string title)
        {
            EditorGUILayout.Space();
            EditorGUILayout.LabelField(title, EditorStyles.boldLabel);
        }

        static void DrawStrikers(GameObject root, CharacterProfile profile, List<Json> chosen)
        {
            foreach (var striker in profile.Data.Hit.Strikers)
            {
                var bone = Hierarchy.FindBone(root.transform, profile.bonePaths[striker.Bone]);
                float mmPerUnit = 1000 * (bone != null ? Math.Abs(bone.lossyScale.x) : 1);
                string radii = string.Join(" ", striker.Capsules.Select(capsule => $"{capsule.Radius * mmPerUnit:F0}"));
                EditorGUILayout.LabelField($"{striker.Name} on {profile.Data.BoneNames[striker.Bone]}: "
                    + $"radii {radii} mm, air {striker.AirMm:F0} mm");
            }
            foreach (var choice in chosen.ToList())
            {
                EditorGUILayout.BeginHorizontal();
                string source = choice[choice["object"].IsNull ? "bone" : "object"].Text;
                string name = EditorGUILayout.TextField(source, choice["name"].Text);
                if (name != choice["name"].Text)
                {
                    choice["name"] = name;
                }
                if (GUILayout.Button("Remove"))
                {
                    chosen.Remove(choice);
                }
                EditorGUILayout.EndHorizontal();
            }
            string label = chosen.Count == 0 ? "Choose (replaces these)" : "Add Weapon or Bone";
            if (EditorGUILayout.ObjectField(label, null, typeof(Transform), true) is Transform added
                && added.IsChildOf(root.transform))
            {
                chosen.Add(Json.Object(
                    ("name", added.name), (added.TryGetComponent(out Renderer _) ? "object" : "bone", added.name)));
            }
        }

        void DrawEvents(RigForgeWindow window, CharacterProfile profile)
        {
            void Button(string label, Action<CharacterProfile> command)
            {
                if (GUILayout.Button(label))
                {
                    window.Later(label, () =>
                    {
                        command(profile);
                        AssetDatabase.SaveAssets();
                    });
                }
            }
            Button("Write Events", ClipEvents.Write);
            Button("Remove Written Events", ClipEvents.Remove);
            onFunction = EditorGUILayout.TextField("Your On Function", onFunction);
            offFunction = EditorGUILayout.TextField("Your Off Function", offFunction);
            Button("Read Events as Windows", read => ClipEvents.Read(read, onFunction, offFunction));
        }
    }
}
