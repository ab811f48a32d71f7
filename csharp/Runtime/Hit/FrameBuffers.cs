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
    internal sealed class FrameBuffers : IDisposable
    {
        const float Largest = 1e6f;

        static long lastNumber;

        readonly List<ClipState> states = new(PlayingClip.MaxPerActor);
        readonly Buffer<(HitActor Actor, ActorFrame Frame, int EndOfPoses)> written = new();
        readonly Buffer<Transform> bones = new();
        readonly PoseReader reader = new();
        bool lacksBone;

        public Buffer<ActorFrame> Actors { get; } = new();

        /// <summary>Those left out, for a bone that is destroyed or not finite.</summary>
        public Buffer<HitActor> Broken { get; } = new();

        public Buffer<PlayingClip> Clips { get; } = new();

        public float DeltaTime { get; private set; }

        /// <summary>One more than the frame before, and far from those of any other world.</summary>
        public long Number { get; set; } = lastNumber += 1L << 32;

        public void Begin(float deltaTime, int actorCount)
        {
            DeltaTime = deltaTime;
            Actors.Count = Broken.Count = Clips.Count = written.Count = bones.Count = 0;
            Number++;
            // Room for all to be in a cross-fade at once.
            Clips.Reserve(4 * actorCount);
        }

        public void Add(HitActor actor)
        {
            var frame = new ActorFrame(actor.Id, bones.Count);
            lacksBone = false;
            if (!TryWrite(actor, ref frame))
            {
                bones.Count = frame.FirstPose;
            }
            else if (lacksBone)
            {
                bones.Count = frame.FirstPose;
                Broken.Add(actor);
            }
            else
            {
                written.Add((actor, frame, bones.Count));
            }
        }

        public void Add(Transform bone)
        {
            lacksBone |= bone == null;
            bones.Add(bone);
        }

        /// <summary>Reads all bones in one batch, and sorts the actors into the sound and the broken.</summary>
        public ReadOnlySpan<BonePose> ReadPoses()
        {
            var poses = reader.Read(bones.Span);
            foreach (var (actor, frame, end) in written.Span)
            {
                if (AreFinite(poses[frame.FirstPose..end]))
                {
                    Actors.Add(frame);
                }
                else
                {
                    Broken.Add(actor);
                }
            }
            return poses;
        }

        /// <summary>Adds what a source plays, and returns how many clips that is.</summary>
        public int Add(IClipSource source, LoadedProfile profile, HitWorld world)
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
                        Mask = world.HasMask(state.Mask) ? state.Mask : throw UnknownMask(state.Mask),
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

        public void Dispose() => reader.Dispose();

        static RigForgeException UnknownMask(int mask) => new(
            "invalid-argument",
            $"Its clip source gives mask {mask}, which this hit world lacks",
            "Call MaskFrom in OnEnable: a mask outlives neither Play mode nor a reload of the scripts");

        static bool AreFinite(ReadOnlySpan<BonePose> poses)
        {
            bool areFinite = true;
            foreach (ref readonly var pose in poses)
            {
                float size = pose.XAxis.LengthSquared() + pose.YAxis.LengthSquared() + pose.ZAxis.LengthSquared();
                areFinite &= size + pose.Position.LengthSquared() < Largest * Largest;
            }
            return areFinite;
        }

        // The game's own code runs in there: its clip source, and its IsAlive.
        bool TryWrite(HitActor actor, ref ActorFrame frame)
        {
            try
            {
                actor.Write(this, ref frame);
                return true;
            }
            catch (RigForgeException error)
            {
                Log.Error(error.Reason.About(actor.name), actor);
            }
            catch (Exception error)
            {
                Debug.LogException(error, actor);
            }
            return false;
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
