using System;
using System.Numerics;
using RigForge.Core.Interop;

namespace RigForge.Core
{
    /// <summary>
    /// Characters and plain targets, and the swings under way among them. Steps and queries
    /// allocate nothing once their buffers have grown. Use a world from one thread at a time.
    /// </summary>
    public sealed unsafe partial class HitWorld : NativeObject
    {
        Hit[] hits = new Hit[64];
        uint highestMask;

        /// <summary>An empty world with the default settings.</summary>
        public HitWorld() : this(HitWorldSettings.Default)
        {
        }

        /// <summary>An empty world.</summary>
        public HitWorld(HitWorldSettings settings) : base(Create(settings))
        {
        }

        /// <summary>Adds a character. It takes part in the steps whose frames name it.</summary>
        public ActorId AddCharacter(Profile profile)
        {
            ActorId actor;
            ulong loaded = (profile ?? throw new ArgumentNullException(nameof(profile))).Handle;
            Library.Check(Native.rf_hit_world_add_character(Handle, loaded, (RfActorId*)&actor));
            return actor;
        }

        /// <summary>Adds a capsule or a sphere as a target, in the space of its one pose.</summary>
        public ActorId AddCapsule(Capsule capsule)
        {
            ActorId actor;
            Library.Check(Native.rf_hit_world_add_capsule(Handle, (RfCapsule*)&capsule, (RfActorId*)&actor));
            return actor;
        }

        /// <summary>Adds a box as a target, along the axes of its one pose.</summary>
        public ActorId AddBox(Vector3 center, Vector3 halfExtents)
        {
            ActorId actor;
            Library.Check(Native.rf_hit_world_add_box(
                Handle, (RfVec3*)&center, (RfVec3*)&halfExtents, (RfActorId*)&actor));
            return actor;
        }

        /// <summary>Adds an actor that takes no hits and has one striker, in the space of its one pose.</summary>
        public ActorId AddHitbox(ReadOnlySpan<Capsule> capsules)
        {
            ActorId actor;
            fixed (Capsule* first = capsules)
            {
                Library.Check(Native.rf_hit_world_add_hitbox(
                    Handle, (RfCapsule*)first, (uint)capsules.Length, (RfActorId*)&actor));
            }
            return actor;
        }

        /// <summary>Makes an actor's strikers spare another too. The default id is nobody.</summary>
        public void SetOwner(ActorId actor, ActorId owner) =>
            Library.Check(Native.rf_hit_world_set_owner(Handle, *(RfActorId*)&actor, *(RfActorId*)&owner));

        /// <summary>Gives one actor's striker other capsules, in its bone's space. With none it hits nothing.</summary>
        public void SetCapsules(ActorId actor, int striker, ReadOnlySpan<Capsule> capsules)
        {
            fixed (Capsule* first = capsules)
            {
                Library.Check(Native.rf_hit_world_set_capsules(
                    Handle, *(RfActorId*)&actor, (uint)striker, (RfCapsule*)first, (uint)capsules.Length));
            }
        }

        /// <summary>Removes an actor. The hits of the last step stay as they are.</summary>
        public void Remove(ActorId actor) =>
            Library.Check(Native.rf_hit_world_remove(Handle, *(RfActorId*)&actor));

        /// <summary>Makes a <see cref="PlayingClip.Mask"/> from indices into a profile's bones.</summary>
        public int AddMask(ReadOnlySpan<int> bones)
        {
            uint mask;
            fixed (int* first = bones)
            {
                Library.Check(Native.rf_hit_world_add_mask(Handle, (uint*)first, (uint)bones.Length, &mask));
            }
            highestMask = Math.Max(highestMask, mask);
            return (int)mask;
        }

        /// <summary>
        /// Moves the actors to their new poses and returns the hits on the way, the earliest first.
        /// The result holds until the next step. An actor that is left out is switched off, and
        /// comes back with no history. A frame that is refused leaves the world as it was.
        /// </summary>
        public ReadOnlySpan<Hit> Step(
            float deltaTime,
            ReadOnlySpan<ActorFrame> actors,
            ReadOnlySpan<BonePose> poses,
            ReadOnlySpan<PlayingClip> clips)
        {
            Advance(deltaTime, actors, poses, clips, resolves: true);
            return ReadHits();
        }

        internal bool HasMask(int mask) => (uint)mask <= highestMask;

        static ulong Create(HitWorldSettings settings)
        {
            Library.Require();
            ulong handle;
            Library.Check(Native.rf_hit_world_create((RfWorldSettings*)&settings, &handle));
            return handle;
        }

        void Advance(
            float deltaTime,
            ReadOnlySpan<ActorFrame> actors,
            ReadOnlySpan<BonePose> poses,
            ReadOnlySpan<PlayingClip> clips,
            bool resolves)
        {
            fixed (ActorFrame* firstActor = actors)
            fixed (BonePose* firstPose = poses)
            fixed (PlayingClip* firstClip = clips)
            {
                var frame = new RfHitFrame
                {
                    actors = (RfActorFrame*)firstActor,
                    poses = (RfPose*)firstPose,
                    clips = (RfPlayingClip*)firstClip,
                    actor_count = (uint)actors.Length,
                    pose_count = (uint)poses.Length,
                    clip_count = (uint)clips.Length,
                    dt_s = deltaTime,
                };
                Library.Check(
                    resolves ? Native.rf_hit_world_step(Handle, &frame) : Native.rf_hit_world_sweep(Handle, &frame));
            }
        }

        ReadOnlySpan<Hit> ReadHits()
        {
            while (true)
            {
                uint count;
                fixed (Hit* first = hits)
                {
                    if (Library.Fits(Native.rf_hit_world_hits(Handle, (RfHit*)first, (uint)hits.Length, &count)))
                    {
                        return hits.AsSpan(0, (int)count);
                    }
                }
                hits = new Hit[2 * count];
            }
        }
    }
}
