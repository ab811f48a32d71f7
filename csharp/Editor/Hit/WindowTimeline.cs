using System;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>One clip's windows: scrub through it on the character, and drag their ends.</summary>
    internal sealed class WindowTimeline
    {
        const int PathSamples = 48;

        int chosen = -1;
        float time;
        bool isPreviewing;

        public void Draw(RigForgeWindow window, GameObject root, CharacterProfile profile, Json choices)
        {
            var hit = profile.Data.Hit;
            if (hit.Clips.Count == 0)
            {
                return;
            }
            chosen = chosen >= 0 && chosen < hit.Clips.Count
                ? chosen : Math.Max(0, hit.Clips.ToList().FindIndex(each => each.IsAttack));
            chosen = EditorGUILayout.Popup("Clip", chosen,
                hit.Clips.Select(each => each.IsAttack ? $"{each.Name} (attack)" : each.Name).ToArray());
            var (clip, baked) = (profile.clips[chosen], hit.Clips[chosen]);
            if (clip == null)
            {
                return;
            }
            var marking = choices[baked.Name]["attack"];
            bool isAttack = marking.IsNull ? baked.IsAttack : marking.IsTrue;
            if (EditorGUILayout.Toggle("Is an Attack", isAttack) != isAttack)
            {
                choices.Section(baked.Name)["attack"] = !isAttack;
            }
            if (baked.FrameData is { } data)
            {
                EditorGUILayout.LabelField($"Start-up {data.Startup:F3} s, active {data.Active:F3} s, "
                    + $"recovery {data.Recovery:F3} s, reach {data.Reach:F2} m");
            }

            var edited = SharedWindows.Of(clip);
            var windows = edited ?? baked.Windows.Select(
                each => new EditedWindow(hit.Strikers[each.Striker].Name, each.Start, each.End)).ToArray();
            float scrubbed = EditorGUILayout.Slider("Time", time, 0, clip.length);
            var adjusted = DrawWindows(windows, hit, clip.length, ref scrubbed);
            if (!adjusted.SequenceEqual(windows))
            {
                SharedWindows.Set(profile, clip, adjusted);
            }
            if (scrubbed != time)
            {
                time = scrubbed;
                Preview(root, profile, clip, adjusted);
            }
            DrawButtons(window, profile, clip, edited);
        }

        public void Close()
        {
            if (isPreviewing)
            {
                AnimationMode.StopAnimationMode();
            }
            isPreviewing = false;
            HitGizmos.PreviewedPath.Clear();
        }

        static EditedWindow[] DrawWindows(EditedWindow[] windows, HitProfile hit, float length, ref float time)
        {
            string[] strikers = hit.Strikers.Select(striker => striker.Name).ToArray();
            var adjusted = windows.ToList();
            for (int index = windows.Length - 1; index >= 0; index--)
            {
                var (was, now) = (windows[index], windows[index]);
                int striker = EditorGUILayout.Popup("Striker", Array.IndexOf(strikers, was.Striker), strikers);
                now.Striker = striker >= 0 ? strikers[striker] : was.Striker;
                EditorGUILayout.MinMaxSlider(
                    $"{was.Start:F3} to {was.End:F3} s", ref now.Start, ref now.End, 0, length);
                // The character shows the end that is being dragged.
                time = now.Start != was.Start ? now.Start : now.End != was.End ? now.End : time;
                adjusted[index] = now;
                if (GUILayout.Button("Remove Window"))
                {
                    adjusted.RemoveAt(index);
                }
            }
            if (strikers.Length > 0 && GUILayout.Button("Add Window Here"))
            {
                adjusted.Add(new EditedWindow(strikers[0], Math.Min(time, length), Math.Min(time + 0.1f, length)));
            }
            return adjusted.ToArray();
        }

        void DrawButtons(RigForgeWindow window, CharacterProfile profile, AnimationClip clip, EditedWindow[] edited)
        {
            if (edited != null && GUILayout.Button("Confirm These Windows for All Bodies"))
            {
                window.Later("Edit Windows", () =>
                {
                    SharedWindows.Set(profile, clip, edited);
                    AssetDatabase.SaveAssets();
                });
            }
            if (edited != null && GUILayout.Button("Go Back to the Found Windows"))
            {
                SharedWindows.Clear(clip);
                window.Later("Edit Windows", AssetDatabase.SaveAssets);
            }
            if (isPreviewing && GUILayout.Button("End Preview"))
            {
                Close();
            }
        }

        // Animation Mode puts every bone back when it ends, so the scene is not changed.
        internal void Preview(GameObject root, CharacterProfile profile, AnimationClip clip, EditedWindow[] windows)
        {
            if (!AnimationMode.InAnimationMode())
            {
                AnimationMode.StartAnimationMode();
                isPreviewing = true;
            }
            void Show(float at)
            {
                AnimationMode.BeginSampling();
                AnimationMode.SampleAnimationClip(root, clip, at);
                AnimationMode.EndSampling();
            }
            HitGizmos.PreviewedPath.Clear();
            foreach (var window in windows)
            {
                var striker = profile.Data.Hit.Strikers.FirstOrDefault(each => each.Name == window.Striker);
                var bone = striker != null ? Hierarchy.FindBone(root.transform, profile.bonePaths[striker.Bone]) : null;
                for (int sample = 0; bone != null && sample <= PathSamples; sample++)
                {
                    Show(window.Start + (window.End - window.Start) * sample / PathSamples);
                    HitGizmos.PreviewedPath.AddRange(
                        striker.Capsules.Select(capsule => capsule.ToUnity().Transformed(bone.localToWorldMatrix)));
                }
            }
            Show(time);
            SceneView.RepaintAll();
        }
    }
}
