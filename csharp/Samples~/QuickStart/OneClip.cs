using System.Collections.Generic;
using UnityEngine;

namespace RigForge.Samples
{
    /// <summary>Set it as a character's ClipSource, and keep it up to date from your Playable.</summary>
    public sealed class OneClip : IClipSource
    {
        public AnimationClip Clip { get; set; }

        public float Time { get; set; }

        public void GetClips(List<ClipState> clips) => clips.Add(new ClipState(Clip, Time));
    }
}
