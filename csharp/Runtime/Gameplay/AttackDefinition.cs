using UnityEngine;

namespace RigForge
{
    /// <summary>What an attack does to whatever it hits.</summary>
    [CreateAssetMenu(menuName = "RigForge/Attack Definition")]
    public sealed class AttackDefinition : ScriptableObject
    {
        /// <summary>Before the hurtbox's multiplier.</summary>
        public float Damage = 10;

        /// <summary>In metres per second, away from the attacker.</summary>
        [Min(0)] public float KnockbackSpeed;

        /// <summary>How far the knockback rises for each metre that it goes.</summary>
        public float KnockbackLift;

        /// <summary>How long the Animators of attacker and target stand still.</summary>
        [Min(0)] public float HitStopSeconds;
    }
}
