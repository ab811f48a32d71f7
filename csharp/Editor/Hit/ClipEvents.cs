using System;
using System.Collections.Generic;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>Windows as animation events, for those who want them. Hits do not need any.</summary>
    public static class ClipEvents
    {
        const string On = nameof(HitCharacter.RigForgeHitOn), Off = nameof(HitCharacter.RigForgeHitOff);

        /// <summary>Writes RigForgeHitOn and RigForgeHitOff into the clips. The user's own events stay.</summary>
        public static void Write(CharacterProfile profile)
        {
            var hit = profile.Data.Hit ?? throw new RigForgeException(
                "section-missing", $"{profile.name} has no Hit section", "Set its character up with Hit");
            Replace(profile, index => hit.Clips[index].Windows.SelectMany(window => new[]
            {
                Event(On, window.Start, hit.Strikers[window.Striker].Name),
                Event(Off, window.End, hit.Strikers[window.Striker].Name),
            }));
        }

        /// <summary>Takes out what <see cref="Write"/> put in.</summary>
        public static void Remove(CharacterProfile profile) => Replace(profile, _ => Array.Empty<AnimationEvent>());

        /// <summary>
        /// Makes edited windows of the events that call these two functions. A string parameter names
        /// the striker. It takes effect when the profiles are baked again.
        /// </summary>
        public static void Read(CharacterProfile profile, string onFunction, string offFunction)
        {
            bool hasAny = false;
            foreach (var clip in profile.clips.Where(clip => clip != null))
            {
                var events = AnimationUtility.GetAnimationEvents(clip).OrderBy(each => each.time).ToArray();
                float EndOf(AnimationEvent on) =>
                    events.FirstOrDefault(off => off.functionName == offFunction && off.time > on.time
                    && (string.IsNullOrEmpty(off.stringParameter) || off.stringParameter == on.stringParameter))?.time
                        ?? clip.length;
                var windows = events.Where(on => on.functionName == onFunction)
                    .Select(on => new EditedWindow(on.stringParameter, on.time, Math.Max(on.time, EndOf(on))))
                        .ToArray();
                if (windows.Length > 0)
                {
                    SharedWindows.Set(profile, clip, windows);
                    hasAny = true;
                }
            }
            if (!hasAny)
            {
                throw new RigForgeException(
                    "no-events", $"No clip of {profile.name} calls \"{onFunction}\"", "Give the function's exact name");
            }
        }

        static AnimationEvent Event(string function, float time, string striker) => new()
        {
            functionName = function,
            time = time,
            stringParameter = striker,
            // Characters without RigForge may play the clip too.
            messageOptions = SendMessageOptions.DontRequireReceiver,
        };

        static bool IsOurs(AnimationEvent each) => each.functionName is On or Off;

        // An importer has them even while the clip waits for its reimport.
        static IEnumerable<AnimationEvent> EventsOf(AnimationClip clip) =>
            AssetImporter.GetAtPath(AssetDatabase.GetAssetPath(clip)) is ModelImporter importer
                ? Take.CutsOf(importer).Where(cut => cut.name == clip.name).SelectMany(cut => cut.events)
                : AnimationUtility.GetAnimationEvents(clip);

        static AnimationEvent[] Merged(AnimationEvent[] present, IEnumerable<AnimationEvent> ours) =>
            present.Where(each => !IsOurs(each)).Concat(ours).OrderBy(each => each.time).ToArray();

        static void Replace(CharacterProfile profile, Func<int, IEnumerable<AnimationEvent>> eventsOf)
        {
            var changed = new HashSet<ModelImporter>();
            foreach (var (clip, ours) in profile.clips.Select((clip, index) => (clip, eventsOf(index).ToArray())))
            {
                if (clip == null || (ours.Length == 0 && !EventsOf(clip).Any(IsOurs)))
                {
                    continue;
                }
                string path = AssetDatabase.GetAssetPath(clip);
                if (AssetImporter.GetAtPath(path) is ModelImporter importer)
                {
                    // An importer hands out copies, and counts time from 0 to 1.
                    Array.ForEach(ours, each => each.time /= Math.Max(clip.length, 1e-6f));
                    var cuts = Take.CutsOf(importer);
                    foreach (var cut in cuts.Where(cut => cut.name == clip.name))
                    {
                        cut.events = Merged(cut.events, ours);
                    }
                    Undo.RecordObject(importer, "Write Events");
                    importer.clipAnimations = cuts;
                    changed.Add(importer);
                }
                else if (AssetDatabase.IsNativeAsset(clip))
                {
                    Undo.RecordObject(clip, "Write Events");
                    AnimationUtility.SetAnimationEvents(clip, Merged(AnimationUtility.GetAnimationEvents(clip), ours));
                    EditorUtility.SetDirty(clip);
                }
                else
                {
                    var message = new Message(
                        "clip-read-only", $"The importer of {path} keeps no events for \"{clip.name}\"",
                            "Duplicate the clip, and play the copy");
                    Debug.LogWarning($"RigForge: {message}", clip);
                }
            }
            foreach (var importer in changed)
            {
                importer.SaveAndReimport();
            }
        }
    }
}
