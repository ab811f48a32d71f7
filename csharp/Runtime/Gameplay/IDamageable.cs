using UnityEngine;

namespace RigForge
{
    /// <summary>A component that takes damage. It sits on what is hit, or above it.</summary>
    public interface IDamageable
    {
        /// <summary>The dead are passed through, and do not use up a swing's hit.</summary>
        bool IsAlive { get; }

        /// <summary>Called once for each hit.</summary>
        void TakeDamage(in Damage damage);
    }

    /// <summary>What one hit does.</summary>
    public struct Damage
    {
        /// <summary>The attack's damage times the hurtbox's multiplier.</summary>
        public float Amount { get; set; }

        /// <summary>A change of velocity. A Rigidbody that was hit has been given it already.</summary>
        public Vector3 Knockback { get; set; }

        /// <summary>The attack.</summary>
        public AttackDefinition Attack { get; set; }

        /// <summary>Who hit what, and where.</summary>
        public HitInfo Hit { get; set; }
    }
}
