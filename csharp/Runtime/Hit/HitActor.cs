using System;
using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>Anything that takes part in hits. It is on its GameObject's layer.</summary>
    public abstract class HitActor : MonoBehaviour
    {
        [SerializeField, Min(0), Tooltip("Actors of one team spare each other. 0 is no team.")]
        int team;

        [SerializeField, Tooltip("Takes no hit, and does not use up a swing's hit on it.")]
        bool invulnerable;

        [NonSerialized] bool hasJumped;
        [NonSerialized] IDamageable damageable;

        private protected HitActor()
        {
        }

        /// <summary>Raised when this actor is hit, and the swing was not blocked.</summary>
        public event Action<HitInfo> Hurt;

        /// <summary>Actors of one team spare each other. 0 is no team.</summary>
        public int Team { get => team; set => team = value; }

        /// <summary>Takes no hit, and does not use up a swing's hit on it.</summary>
        public bool Invulnerable { get => invulnerable; set => invulnerable = value; }

        [field: NonSerialized] internal HitScene Scene { get; set; }

        [field: NonSerialized] internal ActorId Id { get; set; }

        /// <summary>Call it after a teleport too short to be noticed, so that nothing is hit on the way.</summary>
        public void ResetHistory() => hasJumped = true;

        /// <summary>Adds itself to a world, or throws a <see cref="RigForgeException"/>.</summary>
        internal abstract ActorId Join(HitWorld world);

        internal virtual void Leave()
        {
        }

        /// <summary>Fills in this frame, and adds its poses and clips.</summary>
        internal virtual void Write(FrameBuffers buffers, ref ActorFrame frame)
        {
            bool isDead = damageable as UnityEngine.Object != null && !damageable.IsAlive;
            frame.Flags |= invulnerable || isDead ? ActorStates.Invulnerable : 0;
            frame.Flags |= hasJumped ? ActorStates.Teleported : 0;
            (frame.Team, frame.Layers) = (team, 1 << gameObject.layer);
            hasJumped = false;
            buffers.Add(transform);
        }

        internal virtual void Save(ActorMemory memory) => memory.HasJumped = hasJumped;

        internal virtual void Restore(ActorMemory memory) => hasJumped = memory.HasJumped;

        internal virtual Transform BoneOf(int hurtbox) => null;

        internal void FindDamageable() => damageable = Hierarchy.Nearest<IDamageable>(transform);

        internal void RaiseHurt(in HitInfo hit) => Hurt?.Invoke(hit);

        /// <summary>Joins the running game, unless it has already.</summary>
        private protected void Enter()
        {
            if (Scene != null || !Application.isPlaying || !this.IsOn())
            {
                return;
            }
            try
            {
                Driver.Hits.Add(this);
                Driver.Wake();
            }
            catch (RigForgeException error)
            {
                Log.Error(error.Reason, this);
            }
        }

        /// <summary>Takes a new shape or profile in.</summary>
        private protected void Rejoin()
        {
            var scene = Scene;
            scene?.Remove(this);
            scene?.Add(this);
            Enter();
        }

        private protected virtual void OnEnable() => Enter();

        // It stays in the world, so that a pool allocates nothing.
        private protected virtual void OnDisable() => ResetHistory();

        private protected void OnDestroy() => Scene?.Remove(this);
    }
}
