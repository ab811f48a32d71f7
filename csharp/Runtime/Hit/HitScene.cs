using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>The actors of a game, stepped together. <see cref="Driver.Hits"/> is the running game's.</summary>
    [SuppressMessage("Design", "CA1001", Justification = "The driver ends it; game code must not.")]
    public sealed partial class HitScene
    {
        // By the index of their ids.
        readonly List<HitActor> actors = new();
        readonly HashSet<HitActor> broken = new();
        readonly FrameBuffers buffers;
        readonly Buffer<HitInfo> hits = new();
        readonly ColliderSweep colliders;
        bool isStepping;

        /// <summary>Without physics, only actors are hit.</summary>
        internal HitScene(HitWorldSettings settings, IPhysicsQueries physics)
        {
            // First, so that a missing library leaves no native array behind.
            World = new HitWorld(settings);
            (buffers, colliders) = (new FrameBuffers(), physics != null ? new ColliderSweep(physics) : null);
        }

        /// <summary>Raised for every hit, after the attacker's and the target's own events.</summary>
        public event Action<HitInfo> Hit;

        internal HitWorld World { get; }

        internal HitActor ActorOf(ActorId id) => actors[id.Index];

        internal void Add(HitActor actor)
        {
            actor.Scene?.Remove(actor);
            (actor.Id, actor.Scene) = (actor.Join(World), this);
            actor.FindDamageable();
            if (actor.Id.Index == actors.Count)
            {
                actors.Add(null);
            }
            actors[actor.Id.Index] = actor;
        }

        internal void Remove(HitActor actor)
        {
            World.Remove(actor.Id);
            actors[actor.Id.Index] = null;
            broken.Remove(actor);
            (actor.Id, actor.Scene) = (default, null);
            actor.Leave();
        }

        internal void Dispose()
        {
            actors.FindAll(actor => actor is not null).ForEach(Remove);
            World.Dispose();
            buffers.Dispose();
        }

        internal void Step(float deltaTime)
        {
            RequireBetweenSteps();
            isStepping = true;
            try
            {
                var poses = Gather(deltaTime);
                World.Sweep(deltaTime, buffers.Actors.Span, poses, buffers.Clips.Span);
                colliders?.Run(this);
                // All are described before any is raised, since a handler may destroy anything.
                foreach (ref readonly var hit in World.Resolve(colliders != null ? colliders.Touches.Span : default))
                {
                    hits.Add(Describe(hit));
                }
                foreach (ref readonly var hit in hits.Span)
                {
                    Raise(hit);
                }
            }
            catch (RigForgeException error)
            {
                Log.Error(error.Reason, null);
            }
            finally
            {
                hits.Span.Clear();
                (hits.Count, isStepping) = (0, false);
            }
        }

        void RequireBetweenSteps()
        {
            if (isStepping)
            {
                throw new InvalidOperationException("A hit handler cannot step, save or restore the world.");
            }
        }

        ReadOnlySpan<BonePose> Gather(float deltaTime)
        {
            buffers.Begin(deltaTime, actors.Count);
            hits.Reserve(4 * actors.Count);
            for (int index = 0; index < actors.Count; index++)
            {
                var actor = actors[index];
                if (actor is not null && actor == null)
                {
                    // Destroyed without OnDestroy, as in Edit mode.
                    Remove(actor);
                }
                else if (actor.IsOn())
                {
                    buffers.Add(actor);
                }
            }
            var poses = buffers.ReadPoses();
            foreach (var actor in buffers.Broken.Span)
            {
                if (broken.Add(actor))
                {
                    var message = new Message(
                        "invalid-pose",
                        $"A bone of {actor.name} is destroyed, NaN or too far out, so it deals and takes no hits",
                        "Mend what moves it");
                    Log.Error(message, actor);
                }
            }
            return poses;
        }

        HitInfo Describe(in Hit hit)
        {
            var info = new HitInfo
            {
                Swing = hit.Swing,
                Attacker = (HitDealer)ActorOf(hit.Attacker),
                StrikerPose = hit.StrikerPose.ToUnity(),
                ClipTime = hit.ClipTime,
                Hurtbox = -1,
                Block = hit.Block,
                Time = hit.Time,
                Point = hit.Point.ToUnity(),
                Normal = hit.Normal.ToUnity(),
                Velocity = hit.Velocity.ToUnity(),
            };
            info.Attacker.Describe(hit, ref info);
            if (hit.Target.IsNone)
            {
                info.Collider = colliders.ColliderOf(hit.Hurtbox);
                info.Actor = Hierarchy.Nearest<HitActor>(info.Collider.transform);
            }
            else
            {
                info.Actor = ActorOf(hit.Target);
                info.Bone = hit.Block == Block.None ? info.Actor.BoneOf(hit.Hurtbox) : null;
                info.Hurtbox = info.Bone != null ? hit.Hurtbox : -1;
            }
            info.Target = (info.Actor != null ? info.Actor : ColliderSweep.BodyOf(info.Collider)).gameObject;
            return info;
        }

        void Raise(in HitInfo hit)
        {
            if (!hit.Attacker.IsOn() || hit.Target == null || hit.Attacker.IsCancelled)
            {
                return;
            }
            try
            {
                hit.Attacker.RaiseHit(hit);
                if (hit.Actor != null && hit.Block == Block.None)
                {
                    hit.Actor.RaiseHurt(hit);
                }
                Hit?.Invoke(hit);
            }
            catch (Exception error)
            {
                // One handler's fault must not cost the others their hits.
                Debug.LogException(error, hit.Attacker);
            }
        }
    }
}
