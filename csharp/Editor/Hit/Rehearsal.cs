using System;
using System.Collections.Generic;
using RigForge.Core;
using UnityEngine;
using Object = UnityEngine.Object;

namespace RigForge.Authoring
{
    /// <summary>Plays clips on a copy of a character, through its real component, in a world of its own.</summary>
    internal sealed class Rehearsal : IClipSource, IDisposable
    {
        readonly List<(HitTarget Target, Vector3 Center, Vector3 Velocity)> targets = new();
        readonly HitScene scene;
        ClipState playing;

        public Rehearsal(HitCharacter original)
        {
            // Nothing teleports here, however fast the targets are.
            var settings = HitWorldSettings.Default;
            settings.TeleportSpeed = float.MaxValue;
            Puppet = new Puppet(original.gameObject);
            scene = new HitScene(settings, physics: null);
            Character = Puppet.Root.GetComponent<HitCharacter>();
            (Character.ClipSource, Character.FollowsEvents, Character.HitsLayers) = (this, false, ~0);
            // The user's listeners would act on the real scene.
            Character.Mute();
            try
            {
                scene.Add(Character);
            }
            catch (RigForgeException)
            {
                Dispose();
                throw;
            }
            Character.enabled = true;
            scene.Step(0);
        }

        public Puppet Puppet { get; }

        public HitCharacter Character { get; }

        /// <summary>The times (k + phase) / rate that span a stretch, with a frame before it for history.</summary>
        public static IEnumerable<float> Frames(float start, float end, float rate, float phase)
        {
            for (int frame = (int)Math.Floor(start * rate) - 1; frame <= Math.Ceiling(end * rate); frame++)
            {
                yield return (frame + phase) / rate;
            }
        }

        /// <summary>Adds a sphere that is at its centre at clip time 0.</summary>
        public void AddTarget(Vector3 center, float radius, Vector3 velocity)
        {
            var host = new GameObject("Target") { hideFlags = HideFlags.HideAndDontSave };
            host.SetActive(false);
            var target = host.AddComponent<HitTarget>();
            target.Shape = HitCapsule.Sphere(Vector3.zero, radius);
            scene.Add(target);
            host.SetActive(true);
            targets.Add((target, center, velocity));
        }

        public void ClearTargets()
        {
            targets.ForEach(placed => Object.DestroyImmediate(placed.Target.gameObject));
            targets.Clear();
        }

        /// <summary>Each hit with the index of its target, in order of time.</summary>
        public List<(int Target, HitInfo Hit)> Play(AnimationClip clip, IEnumerable<float> times)
        {
            var hits = new List<(int, HitInfo)>();
            void Note(HitInfo hit) => hits.Add((targets.FindIndex(placed => placed.Target == hit.Actor), hit));

            // A frame without it ends whatever the character was doing.
            Character.enabled = false;
            scene.Step(0);
            Character.enabled = true;
            scene.Hit += Note;
            float? last = null;
            foreach (float time in times)
            {
                playing = new ClipState(clip, time) { IsLooping = false };
                Puppet.Pose(clip, time);
                targets.ForEach(
                    placed => placed.Target.transform.localPosition = placed.Center + placed.Velocity * time);
                scene.Step(time - (last ?? time));
                last = time;
            }
            scene.Hit -= Note;
            return hits;
        }

        public void GetClips(List<ClipState> clips) => clips.Add(playing);

        public void Dispose()
        {
            scene.Dispose();
            ClearTargets();
            Puppet.Dispose();
        }
    }
}
