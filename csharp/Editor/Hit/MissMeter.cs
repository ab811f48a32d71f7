using System;
using System.Collections.Generic;
using System.Linq;
using RigForge.Core;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>How many of the targets that an attack truly touches were missed, at one frame rate.</summary>
    public sealed class MissRate
    {
        internal MissRate(AnimationClip clip, int frameRate) => (Clip, FrameRate) = (clip, frameRate);

        /// <summary>The attack.</summary>
        public AnimationClip Clip { get; }

        /// <summary>Frames a second.</summary>
        public int FrameRate { get; }

        /// <summary>How many targets were tried, over all windows and phases.</summary>
        public int Targets { get; internal set; }

        /// <summary>Missed by the runtime component.</summary>
        public int Missed { get; internal set; }

        /// <summary>Missed by a trigger, which only overlaps where the striker is on each frame.</summary>
        public int MissedByTrigger { get; internal set; }

        internal float MissedPercent => 100f * Missed / Targets;

        /// <summary>One line of a table.</summary>
        public override string ToString() =>
            $"{Clip.name} at {FrameRate} fps: RigForge misses {MissedPercent:F1}%, "
            + $"a trigger {100f * MissedByTrigger / Targets:F1}%";
    }

    /// <summary>Places targets where Unity's own poses put a striker, and replays the window against them.</summary>
    internal static class MissMeter
    {
        const int TargetsPerWindow = 300;

        static readonly int[] FrameRates = { 15, 30, 60 };
        static readonly float[] Phases = { 0, 0.25f, 0.5f, 0.75f };

        public static List<MissRate> Measure(HitCharacter character, Func<string, float, bool> progress)
        {
            var profile = character.Profile;
            float radius = SettingsFile.Read(SettingsFile.PathOf(profile))["hit"]["smallest_target_cm"].Float / 100;
            var attacks = profile.clips.Where(clip => clip != null && profile.HitClipOf(clip).Windows.Count > 0)
                .ToList();
            var rates = new List<MissRate>();
            using var rehearsal = new Rehearsal(character);
            foreach (var clip in attacks)
            {
                Baker.Report(progress, $"Replaying {clip.name}", (float)attacks.IndexOf(clip) / attacks.Count);
                var rows = Array.ConvertAll(FrameRates, rate => new MissRate(clip, rate));
                foreach (var window in profile.HitClipOf(clip).Windows)
                {
                    var centers = Place(rehearsal, clip, window, radius);
                    Array.ForEach(rows, row => Replay(rehearsal, window, centers, radius, row));
                }
                rates.AddRange(rows.Where(row => row.Targets > 0));
            }
            return rates;
        }

        static HitCapsule[] CapsulesAt(Rehearsal rehearsal, AnimationClip clip, HitWindow window, float time)
        {
            rehearsal.Puppet.Pose(clip, time);
            return rehearsal.Character.CapsulesOf(window.Striker).ToArray();
        }

        static List<Vector3> Place(Rehearsal rehearsal, AnimationClip clip, HitWindow window, float radius)
        {
            var random = new System.Random(1);
            float Between(float low, float high) => low + (high - low) * (float)random.NextDouble();
            var centers = new List<Vector3>();
            rehearsal.ClearTargets();
            while (centers.Count < TargetsPerWindow
                && CapsulesAt(rehearsal, clip, window, Between(window.Start, window.End)) is { Length: > 0 } capsules)
            {
                var capsule = capsules[random.Next(capsules.Length)];
                var offset = new Vector3(Between(-1, 1), Between(-1, 1), Between(-1, 1));
                if (offset.sqrMagnitude <= 1)
                {
                    var onAxis = capsule.A + (capsule.B - capsule.A) * Between(0, 1);
                    centers.Add(onAxis + offset * (capsule.Radius + radius));
                    rehearsal.AddTarget(centers[^1], radius, Vector3.zero);
                }
            }
            return centers;
        }

        static void Replay(Rehearsal rehearsal, HitWindow window, List<Vector3> centers, float radius, MissRate row)
        {
            string striker = rehearsal.Character.Profile.Data.Hit.Strikers[window.Striker].Name;
            foreach (float phase in Phases)
            {
                var times = Rehearsal.Frames(window.Start - 1f / row.FrameRate, window.End, row.FrameRate, phase)
                    .ToList();
                var hit = rehearsal.Play(row.Clip, times).Where(each => each.Hit.Striker == striker)
                    .Select(each => each.Target);
                var onFrames = times.Where(time => window.Start <= time && time <= window.End)
                    .SelectMany(time => CapsulesAt(rehearsal, row.Clip, window, time)).ToList();
                row.Targets += centers.Count;
                row.Missed += centers.Count - hit.Distinct().Count();
                row.MissedByTrigger += centers.Count(
                    center => !onFrames.Exists(capsule => capsule.Distance(center) <= radius));
            }
        }
    }
}
