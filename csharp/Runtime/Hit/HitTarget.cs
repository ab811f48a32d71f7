using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>
    /// A capsule or sphere that takes hits. Unlike a collider it is followed between frames too, which
    /// suits small, fast things. Colliders at and below it are passed over.
    /// </summary>
    [AddComponentMenu("RigForge/Hit Target")]
    [DisallowMultipleComponent]
    public sealed class HitTarget : HitActor
    {
        [SerializeField] HitCapsule shape = HitCapsule.Sphere(Vector3.zero, 0.5f);

        /// <summary>In this object's space.</summary>
        public HitCapsule Shape
        {
            get => shape;
            set
            {
                shape = value;
                Rejoin();
            }
        }

        internal override ActorId Join(HitWorld world) => world.AddCapsule(shape.ToCore());
    }
}
