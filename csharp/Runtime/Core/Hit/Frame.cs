using System;

namespace RigForge.Core
{
    /// <summary>What holds for an actor on one frame.</summary>
    [Flags]
    public enum ActorStates
    {
        /// <summary>Nothing special.</summary>
        None = 0,

        /// <summary>Takes no hit, and does not use up a swing's hit on it.</summary>
        Invulnerable = 1,

        /// <summary>Jumped to where it is, so nothing is hit on the way.</summary>
        Teleported = 2,

        /// <summary>Its live weapons stop, and are stopped by, those of other teams that clash.</summary>
        Clashes = 4,
    }

    /// <summary>One actor on one frame.</summary>
    public struct ActorFrame
    {
        /// <summary>Who it is.</summary>
        public ActorId Actor;

        /// <summary>Where its poses begin: its root's, then its profile's posed bones'.</summary>
        public int FirstPose;

        /// <summary>Where its clips begin.</summary>
        public int FirstClip;

        /// <summary>How many clips it plays; at most <see cref="PlayingClip.MaxPerActor"/>.</summary>
        public int ClipCount;

        /// <summary>What holds for it.</summary>
        public ActorStates Flags;

        /// <summary>Actors of one team spare each other. 0 is no team.</summary>
        public int Team;

        /// <summary>A bit for each layer that it is on.</summary>
        public int Layers;

        /// <summary>A bit for each layer that its strikers hit.</summary>
        public int HitsLayers;

        /// <summary>A bit for each striker that is live whatever the clips say.</summary>
        public int StrikersOn;

        /// <summary>A bit for each striker that is not live. It beats <see cref="StrikersOn"/>.</summary>
        public int StrikersOff;

        /// <summary>After how long a swing may hit the same target again. 0 is never.</summary>
        public float RehitSeconds;

        /// <summary>An actor with no team and no clips, on the first layer, that hits all layers.</summary>
        public ActorFrame(ActorId actor, int firstPose) : this() =>
            (Actor, FirstPose, Layers, HitsLayers) = (actor, firstPose, 1, ~0);
    }

    /// <summary>A clip that an actor is playing on this frame.</summary>
    public struct PlayingClip
    {
        /// <summary>The index of a clip that the profile lacks, and of a swing begun by hand.</summary>
        public const int NoClip = -1;

        /// <summary>The most clips that one actor may play at once.</summary>
        public const int MaxPerActor = 32;

        /// <summary>Index into the profile's clips, or <see cref="NoClip"/>.</summary>
        public int Clip;

        /// <summary>Seconds, at the end of the frame. A loop's may wrap or keep counting.</summary>
        public float Time;

        /// <summary>Clip seconds per second; negative backwards.</summary>
        public float Speed;

        /// <summary>From 0 to 1: its weight in its layer times the layer's own.</summary>
        public float Weight;

        /// <summary>A higher layer covers the lower ones by the sum of its weights.</summary>
        public int Layer;

        /// <summary>0 for all bones, or what <see cref="HitWorld.AddMask"/> gave.</summary>
        public int Mask;

        int flags;

        /// <summary>A clip on the base layer, played once, at full weight and normal speed.</summary>
        public PlayingClip(int clip, float time) : this() => (Clip, Time, Speed, Weight) = (clip, time, 1, 1);

        /// <summary>Whether it starts again at its end. Each pass is a swing of its own.</summary>
        public bool IsLooping
        {
            readonly get => (flags & 1) != 0;
            set => flags = value ? flags | 1 : flags & ~1;
        }
    }
}
