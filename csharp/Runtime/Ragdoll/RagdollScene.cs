using System;
using System.Collections.Generic;
using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>The ragdolls of a game. A step is one call of the library, however many there are.</summary>
    internal sealed class RagdollScene : IDisposable
    {
        readonly List<RagdollInstance> instances = new();
        readonly List<RagdollInstance> stepping = new();
        readonly List<(RagdollCharacter Character, bool HasSettled)> events = new();
        readonly PoseReader reader = new();
        readonly Buffer<RagdollEntry> entries = new();
        readonly Buffer<RagdollStatus> statuses = new();
        readonly Buffer<Transform> bones = new();
        readonly Buffer<RigidPose> locals = new(), bodies = new();
        readonly Buffer<RagdollOrder> orders = new();

        public void Add(RagdollCharacter character)
        {
            character.Instance?.Scene.Remove(character);
            instances.Add(character.Instance = new RagdollInstance(this, character));
            events.Capacity = Math.Max(events.Capacity, 2 * instances.Capacity);
        }

        public void Remove(RagdollCharacter character)
        {
            instances.Remove(character.Instance);
            character.Instance.Dispose();
            character.Instance = null;
        }

        public void Announce(RagdollCharacter character, bool hasSettled) => events.Add((character, hasSettled));

        public void FixedStep(float deltaTime) => Run(deltaTime, isFrame: false);

        /// <summary>The foot lock undoes its own change to a bone only if it finds that there.</summary>
        public void ReleasePoweredBones()
        {
            foreach (var instance in instances)
            {
                if (instance.Shown == RagdollState.Powered)
                {
                    instance.Skeleton.Restore();
                }
            }
        }

        public void Step(float deltaTime) => Run(deltaTime, isFrame: true);

        public void RaiseEvents()
        {
            for (int index = 0; index < events.Count; index++)
            {
                var (character, hasSettled) = events[index];
                try
                {
                    if (character.IsOn() && hasSettled == (character.State == RagdollState.Limp))
                    {
                        character.Raise(hasSettled);
                    }
                }
                catch (Exception error)
                {
                    // One handler's fault must not cost the others their events.
                    Debug.LogException(error, character);
                }
            }
            events.Clear();
            instances.ForEach(instance => instance.AfterEvents());
        }

        public void Dispose()
        {
            while (instances.Count > 0)
            {
                Remove(instances[^1].Character);
            }
            reader.Dispose();
        }

        static Span<T> Room<T>(Buffer<T> buffer, int count)
        {
            buffer.Reserve(count);
            buffer.Count = count;
            return buffer.Span;
        }

        void Run(float deltaTime, bool isFrame)
        {
            Gather(isFrame);
            var batch = new RagdollBatch
            {
                Entries = entries.Span,
                Statuses = Room(statuses, entries.Count),
                Bones = isFrame ? reader.Read(bones.Span) : default,
                Locals = Room(locals, bones.Count),
                Bodies = bodies.Span,
                Orders = Room(orders, bodies.Count),
            };
            try
            {
                RagdollActor.Step(batch, deltaTime, isFrame);
            }
            catch (RigForgeException error)
            {
                Log.Error(error.Reason, null);
                return;
            }
            for (int index = 0; index < stepping.Count; index++)
            {
                var (instance, entry) = (stepping[index], batch.Entries[index]);
                if (isFrame)
                {
                    instance.EndFrame(
                        batch.Statuses[index], batch.Locals[entry.FirstBone..], batch.Orders[entry.FirstBody..]);
                }
                else
                {
                    instance.EndStep(batch.Statuses[index], batch.Orders[entry.FirstBody..]);
                }
            }
        }

        void Gather(bool isFrame)
        {
            stepping.Clear();
            entries.Count = bones.Count = bodies.Count = 0;
            for (int index = instances.Count - 1; index >= 0; index--)
            {
                var instance = instances[index];
                try
                {
                    if (instance.Character == null)
                    {
                        // Destroyed without OnDestroy, as in Edit mode.
                        Remove(instance.Character);
                    }
                    else if (instance.Character.IsOn()
                        && (isFrame ? instance.BeginFrame(out var entry) : instance.BeginStep(out entry)))
                    {
                        Enlist(instance, entry, isFrame);
                    }
                }
                catch (RigForgeException error)
                {
                    Log.Error(error.Reason, instance.Character);
                    Remove(instance.Character);
                }
            }
        }

        void Enlist(RagdollInstance instance, RagdollEntry entry, bool isFrame)
        {
            (entry.FirstBone, entry.FirstBody) = (bones.Count, bodies.Count);
            entries.Add(entry);
            stepping.Add(instance);
            foreach (var bone in isFrame ? instance.Skeleton.Posed : Array.Empty<Transform>())
            {
                bones.Add(bone);
            }
            foreach (var body in instance.Bodies)
            {
                bodies.Add(instance.IsSimulated ? Conversions.RigidPoseOf(body) : default);
            }
        }
    }
}
