using System;
using System.Collections.Generic;
using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>
    /// One frame of all actors, as the library takes it. What the library would refuse is caught
    /// here, so that one broken character does not cost the others their frame.
    /// </summary>
    internal sealed class FrameBuffers
    {
        const float Largest = 1e6f;

        static long lastNumber;

        readonly List<ClipState> states = new(PlayingClip.MaxPerActor);
        bool isSound;

        public Buffer<ActorFrame> Actors { get; } = new();

        public Buffer<BonePose> Poses { get; } = new();

        public Buffer<PlayingClip> Clips { get; } = new();

        public float DeltaTime { get; private set; }

        /// <summary>One more than the frame before, and far from those of any other world.</summary>
        public long Number { get; private set; } = lastNumber += 1L << 32;

        public void Begin(float deltaTime, int actorCount)
        {
            (DeltaTime, Actors.Count, Poses.Count, Clips.Count) = (deltaTime, 0, 0, 0);
            Number++;
            // Room for all to be in a cross-fade at once.
            Clips.Reserve(4 * actorCount);
        }

        /// <summary>Whether the actor's bones were all there, and finite.</summary>
        public bool TryAdd(HitActor actor)
        {
            var frame = new ActorFrame(actor.Id, Poses.Count);
            isSound = true;
            actor.Write(this, ref frame);
            if (isSound)
            {
                Actors.Add(frame);
            }
            return isSound;
        }

        public void Add(Transform bone)
        {
            var pose = bone != null ? bone.localToWorldMatrix.ToCore() : default;
            float size = pose.XAxis.LengthSquared() + pose.YAxis.LengthSquared() + pose.ZAxis.LengthSquared();
            isSound &= bone != null && size + pose.Position.LengthSquared() < Largest * Largest;
            Poses.Add(pose);
        }

        /// <summary>Adds what a source plays, and returns how many clips that is.</summary>
        public int Add(IClipSource source, LoadedProfile profile)
        {
            states.Clear();
            source?.GetClips(states);
            int first = Clips.Count;
            foreach (var state in states)
            {
                if (state.Weight > 0 && Math.Abs(state.Time) + Math.Abs(state.Speed) < Largest)
                {
                    Clips.Add(new PlayingClip(profile.IndexOf(state.Clip), state.Time)
                    {
                        Speed = state.Speed,
                        Weight = Math.Min(state.Weight, 1),
                        Layer = state.Layer,
                        Mask = state.Mask,
                        IsLooping = state.IsLooping,
                    });
                }
            }
            while (Clips.Count - first > PlayingClip.MaxPerActor)
            {
                DropLightest(Clips.Span[first..]);
            }
            return Clips.Count - first;
        }

        void DropLightest(Span<PlayingClip> clips)
        {
            int lightest = 0;
            for (int index = 1; index < clips.Length; index++)
            {
                lightest = clips[index].Weight < clips[lightest].Weight ? index : lightest;
            }
            clips[lightest] = clips[^1];
            Clips.Count--;
        }
    }
}
