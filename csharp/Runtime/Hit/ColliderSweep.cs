using System;
using System.Collections.Generic;
using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>Finds the Unity colliders on the strikers' ways: props, walls and shields.</summary>
    internal sealed class ColliderSweep
    {
        readonly IPhysicsQueries physics;
        readonly List<(Collider Collider, Block Block)> candidates = new(64);
        readonly List<Collider> touched = new(64);
        // The library remembers what a swing has hit by number.
        readonly Dictionary<Component, int> keys = new(256);
        readonly List<Component> destroyed = new(256);
        Collider[] found = new Collider[64];
        int lastKey;
        int keysUntilTidying = 256;

        public ColliderSweep(IPhysicsQueries physics) => this.physics = physics;

        public Buffer<ObjectTouch> Touches { get; } = new();

        /// <summary>What counts as one target: a Rigidbody with all its colliders, or a lone collider.</summary>
        public static Component BodyOf(Collider collider) =>
            collider.attachedRigidbody != null ? collider.attachedRigidbody : collider;

        public Collider ColliderOf(int touch) => touched[touch];

        public void Run(HitScene scene)
        {
            Touches.Clear();
            touched.Clear();
            if (!scene.World.Strokes.IsEmpty)
            {
                physics.Sync();
            }
            foreach (ref readonly var stroke in scene.World.Strokes)
            {
                var attacker = (HitDealer)scene.ActorOf(stroke.Attacker);
                Gather(attacker, stroke);
                // Most strokes pass nothing, and cost that one query.
                for (int index = 0; index < stroke.ProbeCount && candidates.Count > 0; index++)
                {
                    Try(attacker.gameObject, scene.World.Probes[stroke.FirstProbe + index], stroke.FirstProbe + index);
                }
            }
        }

        /// <summary>How a collider meets an attacker's swings; null if they pass through it.</summary>
        static Block? Meeting(HitDealer attacker, Collider collider)
        {
            // A ragdoll's bodies hang from no character, and one with hurtboxes is hit through those alone.
            var character = RagdollBody.Of(collider) is { } body ? body.Character : null;
            var owner = character != null ? character.transform : collider.transform;
            var (wielder, actor) = (attacker.Wielder, Hierarchy.Nearest<HitActor>(owner));
            if (actor == attacker || actor == wielder)
            {
                return null;
            }
            int layer = 1 << collider.gameObject.layer;
            if (Hierarchy.Nearest<HitShield>(collider.transform) is { IsRaised: true })
            {
                int team = attacker.Team != 0 ? attacker.Team : wielder.Team;
                return team != 0 && actor != null && actor.Team == team ? null : Block.Shield;
            }
            if (actor != null || (collider.isTrigger && !attacker.HitsTriggers) || IsOwnBody(wielder, collider))
            {
                return null;
            }
            return (attacker.BlockedBy & layer) != 0 ? Block.Wall : (attacker.HitsLayers & layer) != 0
                ? Block.None : null;
        }

        // A controller capsule usually sits on an object above the model and its Animator.
        static bool IsOwnBody(HitActor wielder, Collider collider) =>
            wielder.transform.IsChildOf(BodyOf(collider).transform);

        // The same goes for the capsule of a character who is hit through its hurtboxes alone.
        static bool CarriesActor(Collider collider)
        {
            var body = BodyOf(collider);
            if (body is not (Rigidbody or CharacterController or CapsuleCollider))
            {
                return false;
            }
            for (int child = 0; child < body.transform.childCount; child++)
            {
                if (body.transform.GetChild(child).TryGetComponent(out HitCharacter _))
                {
                    return true;
                }
            }
            return false;
        }

        void Gather(HitDealer attacker, in Stroke stroke)
        {
            int count;
            do
            {
                count = physics.OverlapBox(
                    attacker.gameObject, stroke.Center.ToUnity(), stroke.HalfExtents.ToUnity(), found);
            }
            while (HadToGrow(count));
            candidates.Clear();
            foreach (var collider in found.AsSpan(0, count))
            {
                if (Meeting(attacker, collider) is Block block && (block == Block.Shield || !CarriesActor(collider)))
                {
                    candidates.Add((collider, block));
                }
            }
        }

        void Try(GameObject asker, in Probe probe, int probeIndex)
        {
            int count;
            do
            {
                count = physics.OverlapCapsule(asker, probe, found);
            }
            while (HadToGrow(count));
            for (int index = candidates.Count - 1; index >= 0 && count > 0; index--)
            {
                var (collider, block) = candidates[index];
                if (Array.IndexOf(found, collider, 0, count) >= 0)
                {
                    var (point, normal) = physics.Contact(asker, probe, collider);
                    int key = KeyOf(block == Block.None ? BodyOf(collider) : collider);
                    Touches.Add(new ObjectTouch
                    {
                        Probe = probeIndex,
                        Key = key,
                        Block = block,
                        Point = point.ToCore(),
                        Normal = normal.ToCore()
                    });
                    touched.Add(collider);
                    candidates.RemoveAt(index);
                }
            }
        }

        // A full buffer may have dropped some.
        bool HadToGrow(int count)
        {
            bool isFull = count == found.Length;
            found = isFull ? new Collider[2 * count] : found;
            return isFull;
        }

        int KeyOf(Component body)
        {
            if (keys.TryGetValue(body, out int key))
            {
                return key;
            }
            if (keys.Count >= keysUntilTidying)
            {
                ForgetDestroyed();
            }
            return keys[body] = ++lastKey;
        }

        void ForgetDestroyed()
        {
            foreach (var entry in keys)
            {
                if (entry.Key == null)
                {
                    destroyed.Add(entry.Key);
                }
            }
            foreach (var body in destroyed)
            {
                keys.Remove(body);
            }
            destroyed.Clear();
            keysUntilTidying = Math.Max(256, 2 * keys.Count);
        }
    }
}
