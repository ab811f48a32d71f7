using System;
using System.Linq;
using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>A character's side of the foot lock: its bones, the ground under its feet, and their steps.</summary>
    internal sealed class LocoLegs
    {
        /// <summary>In leg lengths: how far above and below the character ground is looked for.</summary>
        const float Reach = 0.6f;

        readonly LocoCharacter character;
        readonly LocoProfile data;
        readonly LocoBones bones;
        readonly Transform[] feet;
        readonly GroundPoint[] grounds;
        readonly Vector3[] soles;
        bool restarts = true;

        LocoLegs(LocoCharacter character, LocoProfile data, Transform[] all)
        {
            (this.character, this.data) = (character, data);
            bones = new LocoBones(data.PosedBones.Select(bone => all[bone]).ToArray());
            feet = data.Legs.Select(leg => all[leg.Foot]).ToArray();
            (grounds, soles) = (new GroundPoint[feet.Length], new Vector3[feet.Length]);
        }

        public int PoseCount => data.PosedBones.Count;

        public int Count => feet.Length;

        /// <summary>Bit N is set while leg N's foot is pinned.</summary>
        public int Pinned { get; private set; }

        /// <summary>Null, with a warning, for a character whose bones are not all in the scene.</summary>
        public static LocoLegs Of(LocoCharacter character, Animator animator, LoadedProfile loaded)
        {
            var all = Array.ConvertAll(
                loaded.BonePaths, path => path.Length == 0 ? character.transform : character.transform.Find(path));
            if (animator.hasTransformHierarchy && loaded.Data.Loco.PosedBones.All(bone => all[bone] != null))
            {
                return new LocoLegs(character, loaded.Data.Loco, all);
            }
            if (character.Feet != FootMode.Off)
            {
                var message = new Message(
                    "legs-not-in-scene",
                    $"A character with the profile {loaded.Name} lacks leg bones, so it has no lock or footsteps",
                    "Turn the model's Optimize Game Objects off, or set Feet to Off");
                Log.Warning(message, character);
            }
            return null;
        }

        public Vector3 SoleOf(int leg) => soles[leg];

        public void Restart()
        {
            (restarts, Pinned) = (true, 0);
            bones.Release();
        }

        public LocoOptions Read(Matrix4x4 toWorld, Buffer<LocalPose> poses, Buffer<LocoFoot> probed)
        {
            bones.Read(poses);
            var root = character.transform.localToWorldMatrix;
            var fromWorld = character.Platform != null ? toWorld.inverse : toWorld;
            for (int leg = 0; leg < feet.Length; leg++)
            {
                var ground = grounds[leg] = Probe(leg, root);
                probed.Add(new LocoFoot
                {
                    GroundPoint = fromWorld.MultiplyPoint3x4(ground.Position).ToCore(),
                    GroundNormal = fromWorld.MultiplyVector(ground.Normal).ToCore(),
                });
            }
            return restarts ? LocoOptions.Restart : LocoOptions.None;
        }

        public void Apply(
            Matrix4x4 toWorld, ReadOnlySpan<LocalPose> poses, ReadOnlySpan<LocoFoot> placed, Buffer<LocoFootstep> steps)
        {
            if (character.Feet == FootMode.Locked)
            {
                bones.Write(poses);
            }
            else
            {
                bones.Release();
            }
            (restarts, Pinned) = (false, 0);
            for (int leg = 0; leg < feet.Length; leg++)
            {
                soles[leg] = toWorld.MultiplyPoint3x4(placed[leg].Sole.ToUnity());
                Pinned |= (placed[leg].Flags & LocoStates.Pinned) != 0 ? 1 << leg : 0;
                if ((placed[leg].Flags & LocoStates.Landed) != 0)
                {
                    steps.Add(new LocoFootstep(character, leg, feet[leg], soles[leg], grounds[leg]));
                }
            }
        }

        GroundPoint Probe(int leg, in Matrix4x4 root)
        {
            if (feet[leg] == null)
            {
                return default;
            }
            var above = root.MultiplyVector(Vector3.up) * (Reach * data.Legs[leg].Length);
            var (up, ankle) = (above.normalized, feet[leg].position);
            // The last frame's sole is where the lock holds the foot, unless the character has jumped since.
            bool isNear = !restarts && (soles[leg] - ankle).sqrMagnitude < 2 * above.sqrMagnitude;
            var place = isNear ? soles[leg] : ankle;
            var ray = new Ray(place - up * Vector3.Dot(place - root.GetPosition(), up) + above, -up);
            var source = character.Ground ?? PhysicsGround.Shared;
            try
            {
                return source.Find(character, ray, 2 * above.magnitude, out var ground) ? ground : default;
            }
            catch (Exception error)
            {
                // One character's fault must not cost the others their frame.
                Debug.LogException(error, character);
                return default;
            }
        }
    }
}
