using System;
using UnityEngine;

namespace RigForge
{
    /// <summary>A place on the ground, in the world.</summary>
    public struct GroundPoint
    {
        /// <summary>Where the ray met it.</summary>
        public Vector3 Position { get; set; }

        /// <summary>Of unit length.</summary>
        public Vector3 Normal { get; set; }

        /// <summary>Passed on to footsteps. It may be null.</summary>
        public Collider Collider { get; set; }
    }

    /// <summary>Tells a foot lock where the ground is, as for a height map that has no collider.</summary>
    public interface ILocoGround
    {
        /// <summary>The first ground along a ray that points down from above a foot.</summary>
        bool Find(LocoCharacter character, Ray ray, float distance, out GroundPoint ground);
    }

    /// <summary>Asks the physics scene that the character is in.</summary>
    internal sealed class PhysicsGround : ILocoGround
    {
        public static readonly PhysicsGround Shared = new();

        RaycastHit[] hits = new RaycastHit[16];

        public bool Find(LocoCharacter character, Ray ray, float distance, out GroundPoint ground)
        {
            ground = default;
            float nearest = float.MaxValue;
            foreach (var hit in Cast(character, ray, distance))
            {
                if (hit.distance < nearest && !IsOfACharacter(hit.collider))
                {
                    nearest = hit.distance;
                    ground = new GroundPoint { Position = hit.point, Normal = hit.normal, Collider = hit.collider };
                }
            }
            return nearest < float.MaxValue;
        }

        static bool IsOfACharacter(Collider collider) => collider is CharacterController
            || Hierarchy.Nearest<LocoCharacter>(collider.transform) is not null || RagdollBody.Of(collider) is not null;

        // A full buffer may lack the nearest.
        ReadOnlySpan<RaycastHit> Cast(LocoCharacter character, Ray ray, float distance)
        {
            while (character.GroundLayers != 0)
            {
                int count = character.gameObject.scene.GetPhysicsScene().Raycast(
                    ray.origin, ray.direction, hits, distance, character.GroundLayers, QueryTriggerInteraction.Ignore);
                if (count < hits.Length)
                {
                    return hits.AsSpan(0, count);
                }
                hits = new RaycastHit[2 * count];
            }
            return default;
        }
    }
}
