using System.Collections.Generic;
using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>A profile as it was when it was loaded. Characters keep theirs through a new bake.</summary>
    internal sealed class LoadedProfile
    {
        static readonly List<LoadedProfile> All = new();

        readonly Dictionary<AnimationClip, int> clipIndices = new();

        public LoadedProfile(CharacterProfile asset)
        {
            Data = Profile.Load(asset.bytes);
            (Name, BonePaths, Clips, Layers) = (asset.name, asset.bonePaths, asset.clips, asset.layers);
            for (int index = 0; index < Clips.Length; index++)
            {
                if (Clips[index] != null)
                {
                    clipIndices[Clips[index]] = index;
                }
            }
            // A stride deals no hits, and that is no news.
            foreach (var stride in asset.strides)
            {
                if (stride != null)
                {
                    clipIndices[stride] = PlayingClip.NoClip;
                }
            }
            All.Add(this);
        }

        public Profile Data { get; }

        public string Name { get; }

        public string[] BonePaths { get; }

        public AnimationClip[] Clips { get; }

        public ControllerLayer[] Layers { get; }

        /// <summary>Game code can dispose the data too.</summary>
        public bool IsUnloaded => Data.IsDisposed;

        public static void UnloadAll()
        {
            while (All.Count > 0)
            {
                All[0].Unload();
            }
        }

        public void Unload()
        {
            Data.Dispose();
            All.Remove(this);
        }

        public int IndexOf(AnimationClip clip)
        {
            if (clip == null)
            {
                return PlayingClip.NoClip;
            }
            if (!clipIndices.TryGetValue(clip, out int index))
            {
                clipIndices[clip] = index = PlayingClip.NoClip;
                var message = new Message(
                    "clip-not-baked",
                    $"Clip \"{clip.name}\" plays, but {Name} lacks it, so it deals no hits",
                    "Add it to the character's Extra Clips, and set the character up again");
                Log.Warning(message, clip);
            }
            return index;
        }

        /// <summary>The transforms of these bones, in an array that all bone indices point into.</summary>
        public Transform[] FindBones(Transform root, IEnumerable<int> needed)
        {
            var bones = new Transform[BonePaths.Length];
            var missing = new List<string>();
            foreach (int bone in needed)
            {
                bones[bone] = Hierarchy.FindBone(root, BonePaths[bone]);
                if (bones[bone] == null)
                {
                    missing.Add(Data.BoneNames[bone]);
                }
            }
            return missing.Count == 0 ? bones : throw new RigForgeException(
                "bone-not-exposed",
                $"A character with the profile {Name} lacks the bones {string.Join(", ", missing)}",
                "With Optimize Game Objects, tick them under Extra Transforms to Expose; otherwise set it up again");
        }
    }
}
