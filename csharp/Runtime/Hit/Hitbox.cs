using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>A striker placed by hand, as for a shockwave. Move or scale it, and its way is swept.</summary>
    [AddComponentMenu("RigForge/Hitbox")]
    [DisallowMultipleComponent]
    public sealed class Hitbox : HitDealer
    {
        [SerializeField] HitCapsule shape = HitCapsule.Sphere(Vector3.zero, 0.5f);

        [SerializeField, Tooltip("Is never hit by it, and lends it its team. Empty takes the actor above it.")]
        HitActor owner;

        [SerializeField, Tooltip("Begins a swing whenever it is enabled.")]
        bool beginsOnEnable;

        [System.NonSerialized] ActorId spared;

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

        /// <summary>Is never hit by it, and lends it its team. Null takes the actor above it.</summary>
        public HitActor Owner
        {
            get => owner != null ? owner : Hierarchy.Nearest<HitActor>(transform.parent);
            set => owner = value;
        }

        internal override HitActor Wielder => Owner is { } wielder ? wielder : this;

        /// <summary>Starts a new swing, which hits each target once.</summary>
        public void BeginSwing(AttackDefinition attack = null) => Begin(0, attack);

        /// <summary>Ends it. It lasts a frame at least.</summary>
        public void EndSwing() => End(1);

        internal override ActorId Join(HitWorld world) => world.AddHitbox(stackalloc[] { shape.ToCore() });

        internal override void Write(FrameBuffers buffers, ref ActorFrame frame)
        {
            base.Write(buffers, ref frame);
            var wielder = Wielder;
            frame.Team = Team != 0 ? Team : wielder.Team;
            if (wielder.Id != spared)
            {
                spared = wielder.Id;
                Scene.World.SetOwner(Id, spared);
            }
        }

        internal override void Leave() => spared = default;

        private protected override void OnEnable()
        {
            base.OnEnable();
            if (beginsOnEnable)
            {
                BeginSwing();
            }
        }
    }
}
