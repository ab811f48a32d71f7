using System;
using System.Collections.Generic;
using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>
    /// A baked character, shared by all its instances. Set Up makes it, and can always make it again:
    /// what the user decides is in the settings file.
    /// </summary>
    [PreferBinarySerialization]
    public sealed class CharacterProfile : ScriptableObject
    {
        // Only the library reads the bytes, which have a section for each system. The arrays tie
        // their bones and clips to Unity's objects, index for index.
        [SerializeField, HideInInspector] internal byte[] bytes = Array.Empty<byte>();
        [SerializeField, HideInInspector] internal string[] bonePaths = Array.Empty<string>();
        [SerializeField, HideInInspector] internal AnimationClip[] clips = Array.Empty<AnimationClip>();
        [SerializeField, HideInInspector] internal string[] clipNames = Array.Empty<string>();
        [SerializeField, HideInInspector] internal ControllerLayer[] layers = Array.Empty<ControllerLayer>();

        // The clips that Loco made, which are parts of this asset, in the order of the data's strides.
        [SerializeField, HideInInspector] internal AnimationClip[] strides = Array.Empty<AnimationClip>();

        // For the editor. Assets are named by GUID, so that a build does not pull them in.
        [SerializeField, HideInInspector] internal Systems systems = Systems.Hit;
        [SerializeField, HideInInspector] internal string prefabGuid = "";
        [SerializeField, HideInInspector] internal string sourceFileGuid = "";
        [SerializeField, HideInInspector] internal string settingsGuid = "";
        [SerializeField, HideInInspector] internal string[] sourceGuids = Array.Empty<string>();
        [SerializeField, HideInInspector] internal string fingerprint = "";
        [SerializeField, HideInInspector] internal string report = "{}";

        [NonSerialized] LoadedProfile loaded;

        /// <summary>Strikers, hurtboxes, windows and frame data, in Unity's space.</summary>
        public Profile Data => Loaded.Data;

        /// <summary>The clips, in the order of the data's.</summary>
        public IReadOnlyList<AnimationClip> Clips => clips;

        internal LoadedProfile Loaded => loaded is { IsUnloaded: false } ? loaded : loaded = new LoadedProfile(this);

        /// <summary>A clip's windows and frame data, or null if it was not baked.</summary>
        public HitClip HitClipOf(AnimationClip clip) =>
            Array.IndexOf(clips, clip) is >= 0 and int index ? Data.Hit?.Clips[index] : null;

        /// <summary>A component's profile, without which it cannot run.</summary>
        internal static CharacterProfile Require(CharacterProfile profile, Component user) =>
            profile != null ? profile : throw new RigForgeException(
                "profile-missing",
                $"{user.name} has no profile",
                "Choose Tools > RigForge > Set Up Selected Character");

        internal void Unload() => loaded?.Unload();

        void OnDisable() => Unload();

        // Undo and version control change the bytes behind our back.
        void OnValidate() => Unload();
    }

    /// <summary>What a player cannot ask an Animator Controller about one of its layers.</summary>
    [Serializable]
    internal sealed class ControllerLayer
    {
        public RuntimeAnimatorController controller;
        public int index;
        public bool isAdditive;
        public bool isMasked;
        public int[] bones = Array.Empty<int>();
    }
}
