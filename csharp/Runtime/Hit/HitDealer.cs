using System;
using RigForge.Core;
using UnityEngine;
using UnityEngine.Events;

namespace RigForge
{
    /// <summary>An actor with strikers: a character or a hitbox.</summary>
    public abstract class HitDealer : HitActor
    {
        internal const int MostStrikers = 32;

        [SerializeField, Tooltip("The layers of the actors and colliders that it hits.")]
        LayerMask hitsLayers = ~0;

        [SerializeField, Tooltip("Colliders on these layers are walls: they stop a swing.")]
        LayerMask blockedBy;

        [SerializeField, Tooltip("Whether trigger colliders are hit too.")]
        bool hitsTriggers;

        [SerializeField, Min(0), Tooltip("After how long a swing may hit the same target again. 0 is never.")]
        float rehitSeconds;

        [SerializeField] UnityEvent<HitInfo> onHit = new();

        // A bit for each striker.
        [NonSerialized] int begun, notYetStepped, restarted, wereOn;
        [NonSerialized] long lastFrame;
        [NonSerialized] readonly AttackDefinition[] attacks = new AttackDefinition[MostStrikers];

        private protected HitDealer()
        {
        }

        /// <summary>Raised for each hit that it deals, blocked or not, in order of time.</summary>
        public event Action<HitInfo> Hit;

        /// <summary>The same event, for the Inspector.</summary>
        public UnityEvent<HitInfo> OnHit => onHit;

        /// <summary>The layers of the actors and colliders that it hits.</summary>
        public LayerMask HitsLayers { get => hitsLayers; set => hitsLayers = value; }

        /// <summary>Colliders on these layers are walls: they stop a swing.</summary>
        public LayerMask BlockedBy { get => blockedBy; set => blockedBy = value; }

        /// <summary>Whether trigger colliders are hit too.</summary>
        public bool HitsTriggers { get => hitsTriggers; set => hitsTriggers = value; }

        /// <summary>After how long a swing may hit the same target again. 0 is never.</summary>
        public float RehitSeconds { get => rehitSeconds; set => rehitSeconds = Mathf.Max(value, 0); }

        /// <summary>The actor whose colliders and shields it passes through.</summary>
        internal virtual HitActor Wielder => this;

        internal override void Write(FrameBuffers buffers, ref ActorFrame frame)
        {
            base.Write(buffers, ref frame);
            // A swing begun over another pauses for a frame, which is what makes it a new one.
            restarted = buffers.Number == lastFrame + 1 ? restarted : 0;
            lastFrame = buffers.Number;
            wereOn = (begun | notYetStepped) & ~restarted;
            (notYetStepped, restarted) = (notYetStepped & restarted, 0);
            (frame.StrikersOn, frame.HitsLayers, frame.RehitSeconds) = (wereOn, hitsLayers, rehitSeconds);
        }

        internal override void Save(ActorMemory memory)
        {
            base.Save(memory);
            memory.Switches = (begun, notYetStepped, restarted, wereOn, lastFrame);
            attacks.CopyTo(memory.Attacks, 0);
        }

        internal override void Restore(ActorMemory memory)
        {
            base.Restore(memory);
            (begun, notYetStepped, restarted, wereOn, lastFrame) = memory.Switches;
            memory.Attacks.CopyTo(attacks, 0);
        }

        internal virtual void Describe(in Hit hit, ref HitInfo info) =>
            (info.Striker, info.Attack) = ("", hit.Clip == PlayingClip.NoClip ? attacks[hit.Striker] : null);

        internal virtual bool IsCancelled => false;

        internal void Mute() => onHit = new UnityEvent<HitInfo>();

        internal void RaiseHit(in HitInfo hit)
        {
            Hit?.Invoke(hit);
            onHit.Invoke(hit);
            if (this != null && TryGetComponent(out DamageDealer damage) && damage.enabled)
            {
                damage.Deal(hit);
            }
        }

        private protected void Begin(int striker, AttackDefinition attack)
        {
            int bit = 1 << striker;
            (begun, notYetStepped, restarted) = (begun | bit, notYetStepped | bit, restarted | wereOn & bit);
            attacks[striker] = attack;
        }

        /// <summary>A swing that has not had a frame yet still gets one.</summary>
        private protected void End(int strikers) => begun &= ~strikers;

        private protected void EndAtOnce() => (begun, notYetStepped) = (0, 0);

        private protected override void OnDisable()
        {
            base.OnDisable();
            EndAtOnce();
        }
    }
}
