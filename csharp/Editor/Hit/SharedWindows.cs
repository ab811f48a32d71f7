using System;
using System.Collections.Generic;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>A window that the user set.</summary>
    [Serializable]
    public struct EditedWindow
    {
        /// <summary>A striker's name. A body without it takes the striker that deals the clip's blow.</summary>
        public string Striker;

        /// <summary>Seconds from the start of the clip.</summary>
        public float Start;

        /// <summary>Likewise.</summary>
        public float End;

        /// <summary>A window of one striker.</summary>
        public EditedWindow(string striker, float start, float end) => (Striker, Start, End) = (striker, start, end);

        internal readonly EditedWindow Shifted(float seconds) => new(Striker, Start + seconds, End + seconds);
    }

    /// <summary>The project's edited windows. They belong to the clip, and hold for every body that plays it.</summary>
    public sealed class SharedWindows : ScriptableObject
    {
        const string DefaultPath = AssetFiles.OwnFolder + "/SharedWindows.asset";

        static SharedWindows found;

        [SerializeField] List<Entry> entries = new();

        /// <summary>A clip's edited windows, or null if it has the ones that baking finds.</summary>
        public static EditedWindow[] Of(AnimationClip clip)
        {
            var take = Take.Of(clip);
            return EntryOf(clip, take) is { } entry ? WindowsOf(entry, clip, take) : null;
        }

        /// <summary>
        /// Sets a clip's windows, with Undo. The profile says where the blow is now, so that a later bake
        /// can tell if it has moved. It takes effect when the profiles are baked again.
        /// </summary>
        public static void Set(CharacterProfile profile, AnimationClip clip, params EditedWindow[] windows)
        {
            if (windows.Any(window => !(window.Start <= window.End) || float.IsInfinity(window.End - window.Start)))
            {
                throw new RigForgeException(
                    "invalid-settings", $"A window of \"{clip.name}\" ends before it starts", "Correct its times");
            }
            var take = Take.Of(clip);
            int index = Array.IndexOf(profile.clips, clip);
            var blow = Json.Parse(profile.report)["clips"].Items.ElementAtOrDefault(index)?["blow_s"] ?? Json.Null;
            Change(clip).entries.Add(new Entry
            {
                clip = clip,
                file = take.File,
                take = take.Name,
                windows = Array.ConvertAll(windows, window => window.Shifted(take.Start)),
                hasBlow = !blow.IsNull,
                blow = blow.Float + take.Start,
            });
        }

        /// <summary>Goes back to the windows that baking finds, with Undo.</summary>
        public static void Clear(AnimationClip clip)
        {
            var take = Take.Of(clip);
            var store = Change(clip);
            if (EntryOf(clip, take) != null)
            {
                store.entries.Add(new Entry { clip = clip, isCleared = true });
            }
        }

        /// <summary>What the bake is told of a clip.</summary>
        internal static Json RequestFor(AnimationClip clip)
        {
            var take = Take.Of(clip);
            var request = Json.Object(("take", take.Name), ("take_start_s", take.Start));
            if (EntryOf(clip, take) is { } entry)
            {
                request["windows"] = Json.Array(WindowsOf(entry, clip, take).Select(window =>
                    Json.Object(("striker", window.Striker ?? ""), ("start_s", window.Start), ("end_s", window.End))));
                request["blow_s"] = entry.hasBlow && entry.clip == clip ? entry.blow - take.Start : Json.Null;
            }
            return request;
        }

        static SharedWindows Find() => found = found != null ? found : AssetFiles.All<SharedWindows>().FirstOrDefault();

        static SharedWindows Change(AnimationClip clip)
        {
            var store = Find() ?? AssetFiles.LoadOwn<SharedWindows>(DefaultPath)
                ?? AssetFiles.Create<SharedWindows>(DefaultPath);
            Undo.RecordObject(store, "Edit Windows");
            store.entries.RemoveAll(entry => entry.clip == clip);
            EditorUtility.SetDirty(store);
            return store;
        }

        /// <summary>Its own, or else that of a clip that it was split from.</summary>
        static Entry EntryOf(AnimationClip clip, Take take)
        {
            var entries = Find()?.entries;
            var entry = entries?.Find(each => each.clip == clip) ?? entries?.Find(each =>
                take.File.Length > 0 && (each.file, each.take) == (take.File, take.Name)
                    && WindowsOf(each, clip, take).Length > 0);
            return entry is { isCleared: false } ? entry : null;
        }

        static EditedWindow[] WindowsOf(Entry entry, AnimationClip clip, Take take) => entry.windows
            .Select(window => window.Shifted(-take.Start))
                .Where(window => window.End >= 0 && window.Start <= clip.length).ToArray();

        // Times count from the start of the take, so they stay on the motion when the clip is trimmed.
        [Serializable]
        sealed class Entry
        {
            public AnimationClip clip;
            public string file = "";
            public string take = "";
            public EditedWindow[] windows = Array.Empty<EditedWindow>();
            public bool hasBlow;
            public float blow;
            // Keeps it from taking over the windows of another cut.
            public bool isCleared;
        }
    }
}
