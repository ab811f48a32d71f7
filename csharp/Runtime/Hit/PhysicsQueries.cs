using System;
using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>What is asked of Unity's physics. Tests script the answers.</summary>
    internal interface IPhysicsQueries
    {
        /// <summary>Lets the queries see this frame's transforms.</summary>
        void Sync();

        // Like Unity's, both overlaps stop when the buffer is full, and include triggers.
        int OverlapBox(GameObject asker, Vector3 center, Vector3 halfExtents, Collider[] found);

        int OverlapCapsule(GameObject asker, in Probe probe, Collider[] found);

        (Vector3 Point, Vector3 Normal) Contact(GameObject asker, in Probe probe, Collider collider);
    }

    /// <summary>Asks the physics scene that the attacker is in.</summary>
    internal sealed class UnityPhysicsQueries : IPhysicsQueries
    {
        const QueryTriggerInteraction WithTriggers = QueryTriggerInteraction.Collide;

        readonly RaycastHit[] hits = new RaycastHit[32];

        public void Sync() => Physics.SyncTransforms();

        public int OverlapBox(GameObject asker, Vector3 center, Vector3 halfExtents, Collider[] found) =>
            asker.scene.GetPhysicsScene().OverlapBox(center, halfExtents, found, Quaternion.identity, ~0, WithTriggers);

        public int OverlapCapsule(GameObject asker, in Probe probe, Collider[] found) =>
            asker.scene.GetPhysicsScene()
                .OverlapCapsule(probe.A.ToUnity(), probe.B.ToUnity(), probe.Radius, found, ~0, WithTriggers);

        // ClosestPoint fails on terrain and concave meshes. A short cast from just before works on all.
        public (Vector3 Point, Vector3 Normal) Contact(GameObject asker, in Probe probe, Collider collider)
        {
            var (a, b, back) = (probe.A.ToUnity(), probe.B.ToUnity(), probe.Travel.ToUnity() * 2);
            var direction = back.sqrMagnitude > 1e-10f ? back.normalized : Vector3.down;
            int count = asker.scene.GetPhysicsScene().CapsuleCast(
                a - back, b - back, probe.Radius, direction, hits, 1.5f * back.magnitude,
                1 << collider.gameObject.layer, WithTriggers);
            foreach (var hit in hits.AsSpan(0, count))
            {
                // At distance 0 they overlapped from the start, and the cast has no point.
                if (hit.collider == collider && hit.distance > 0)
                {
                    return (hit.point, hit.normal);
                }
            }
            return (collider.ClosestPointOnBounds((a + b) * 0.5f), -direction);
        }
    }
}
