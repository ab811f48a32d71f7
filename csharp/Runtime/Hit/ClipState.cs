using System.Collections.Generic;
using UnityEngine;

namespace RigForge
{
    /// <summary>Tells a character what is playing, where no Animator Controller does: Playables, say.</summary>
    public interface IClipSource
    {
        /// <summary>Adds this frame's clips to an empty list. Additive clips are left out.</summary>
        void GetClips(List<ClipState> clips);
    }

    /// <summary>A clip that is playing on this frame.</summary>
    public struct ClipState
    {
        /// <summary>The asset.</summary>
        public AnimationClip Clip;

        /// <summary>In seconds. A loop's may wrap or keep counting.</summary>
        public float Time;

        /// <summary>Clip seconds per second; negative backwards.</summary>
        public float Speed;

        /// <summary>From 0 to 1: its weight in its layer times the layer's own.</summary>
        public float Weight;

        /// <summary>A higher layer covers the lower ones by the sum of its weights.</summary>
        public int Layer;

        /// <summary>0 for all bones, or what <see cref="HitCharacter.MaskFrom"/> gave.</summary>
        public int Mask;

        /// <summary>Whether it starts again at its end.</summary>
        public bool IsLooping;

        /// <summary>A clip on the base layer, at full weight and normal speed.</summary>
        public ClipState(AnimationClip clip, float time) : this() =>
            (Clip, Time, Speed, Weight, IsLooping) = (clip, time, 1, 1, clip != null && clip.isLooping);
    }
}
