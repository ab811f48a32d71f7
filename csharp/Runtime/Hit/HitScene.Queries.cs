using System;
using System.Collections.Generic;
using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>Which actors a query sees. The default sees all that can be hit.</summary>
    public struct HurtboxFilter
    {
        int hiddenLayers;

        /// <summary>Usually the one who asks.</summary>
        public HitActor Ignore { get; set; }

        /// <summary>Actors of this team are spared. 0 is no team.</summary>
        public int Team { get; set; }

        /// <summary>The layers to look at.</summary>
        public LayerMask Layers { readonly get => ~hiddenLayers; set => hiddenLayers = ~value; }

        /// <summary>Finds invulnerable actors too, as a lock-on or a line of sight would.</summary>
        public bool SeesInvulnerable { get; set; }

        internal QueryFilter ToCore() => new()
        {
            Ignore = Ignore != null ? Ignore.Id : default,
            Team = Team,
            Layers = Layers,
            SeesInvulnerable = SeesInvulnerable,
        };
    }

    /// <summary>What a query found on one actor.</summary>
    public struct HurtboxHit
    {
        /// <summary>Who it is.</summary>
        public HitActor Actor { get; internal set; }

        /// <summary>Index into its profile's hurtboxes; 0 for a plain target.</summary>
        public int Hurtbox { get; internal set; }

        /// <summary>The bone that carries the hurtbox; null for a plain target.</summary>
        public Transform Bone { get; internal set; }

        /// <summary>How far the ray or capsule had gone. 0 for an overlap.</summary>
        public float Distance { get; internal set; }

        /// <summary>On the actor's surface.</summary>
        public Vector3 Point { get; internal set; }

        /// <summary>Out of the actor.</summary>
        public Vector3 Normal { get; internal set; }
    }

    // Queries see the hurtboxes as the last step left them.
    public sealed partial class HitScene
    {
        readonly List<HurtboxHit> onRay = new(16);

        /// <summary>The nearest actor on a ray.</summary>
        public bool Raycast(
            Ray ray, out HurtboxHit hit, float distance = float.PositiveInfinity, HurtboxFilter filter = default)
        {
            hit = Raycast(ray, onRay, distance, filter) > 0 ? onRay[0] : default;
            return onRay.Count > 0;
        }

        /// <summary>Fills a list with the actors on a ray, the nearest first, and returns their number.</summary>
        public int Raycast(Ray ray, List<HurtboxHit> results, float distance = float.PositiveInfinity,
            HurtboxFilter filter = default) =>
            Fill(results, World.Raycast(ray.origin.ToCore(), ray.direction.ToCore(), distance, filter.ToCore()));

        /// <summary>Likewise for the actors that a capsule or sphere overlaps.</summary>
        public int Overlap(HitCapsule capsule, List<HurtboxHit> results, HurtboxFilter filter = default) =>
            Fill(results, World.Overlap(capsule.ToCore(), filter.ToCore()));

        /// <summary>Likewise for the actors that a capsule or sphere touches on a straight way.</summary>
        public int CapsuleCast(HitCapsule capsule, Vector3 direction, float distance, List<HurtboxHit> results,
            HurtboxFilter filter = default) =>
            Fill(results, World.CapsuleCast(capsule.ToCore(), direction.ToCore(), distance, filter.ToCore()));

        int Fill(List<HurtboxHit> results, ReadOnlySpan<QueryHit> found)
        {
            results.Clear();
            foreach (ref readonly var hit in found)
            {
                var actor = ActorOf(hit.Target);
                if (actor.IsOn())
                {
                    results.Add(new HurtboxHit
                    {
                        Actor = actor,
                        Hurtbox = hit.Hurtbox,
                        Bone = actor.BoneOf(hit.Hurtbox),
                        Distance = hit.Distance,
                        Point = hit.Point.ToUnity(),
                        Normal = hit.Normal.ToUnity(),
                    });
                }
            }
            return results.Count;
        }
    }
}
