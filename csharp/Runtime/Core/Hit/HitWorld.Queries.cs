using System;
using System.Numerics;
using RigForge.Core.Interop;

namespace RigForge.Core
{
    // Queries see the hurtboxes as the last step left them. Each gives one entry for each actor,
    // the nearest first, and its result holds until the next query.
    public sealed unsafe partial class HitWorld
    {
        QueryHit[] found = new QueryHit[64];

        /// <summary>The actors that a capsule or sphere overlaps. Holds until the next query.</summary>
        public ReadOnlySpan<QueryHit> Overlap(Capsule capsule, QueryFilter filter) =>
            CapsuleCast(capsule, Vector3.UnitY, 0, filter);

        /// <summary>The actors on a ray, the nearest first. Holds until the next query.</summary>
        public ReadOnlySpan<QueryHit> Raycast(Vector3 origin, Vector3 direction, float distance, QueryFilter filter) =>
            CapsuleCast(Capsule.Sphere(origin, 0), direction, distance, filter);

        /// <summary>
        /// The actors that a capsule or sphere touches on a straight way, the nearest first. Holds
        /// until the next query.
        /// </summary>
        public ReadOnlySpan<QueryHit> CapsuleCast(
            Capsule capsule, Vector3 direction, float distance, QueryFilter filter)
        {
            while (true)
            {
                uint count;
                fixed (QueryHit* first = found)
                {
                    int status = Native.rf_hit_world_capsule_cast(
                        Handle, (RfCapsule*)&capsule, (RfVec3*)&direction, distance, (RfFilter*)&filter,
                        (RfQueryHit*)first, (uint)found.Length, &count);
                    if (Library.Fits(status))
                    {
                        return found.AsSpan(0, (int)count);
                    }
                }
                found = new QueryHit[2 * count];
            }
        }
    }
}
