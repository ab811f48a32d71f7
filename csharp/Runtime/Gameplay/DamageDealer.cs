using System;
using System.Collections.Generic;
using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>Turns the hits of the character or hitbox beside it into damage, knockback and hit-stop.</summary>
    [AddComponentMenu("RigForge/Damage Dealer")]
    [DisallowMultipleComponent]
    public sealed class DamageDealer : MonoBehaviour
    {
        [SerializeField, Tooltip("For swings that were given no attack, and whose clip has none.")]
        AttackDefinition defaultAttack;

        [SerializeField] List<ClipAttack> clipAttacks = new();

        /// <summary>For swings that were given no attack, and whose clip has none.</summary>
        public AttackDefinition DefaultAttack { get => defaultAttack; set => defaultAttack = value; }

        /// <summary>Sets the attack of a clip's windows.</summary>
        public void SetAttack(AnimationClip clip, AttackDefinition attack)
        {
            clipAttacks.RemoveAll(entry => entry.clip == clip);
            clipAttacks.Add(new ClipAttack { clip = clip, attack = attack });
        }

        internal void Deal(in HitInfo hit)
        {
            var attack = AttackOf(hit);
            if (attack == null || hit.Block != Block.None || hit.Target == null)
            {
                return;
            }
            var victim = Hierarchy.Nearest<IDamageable>(hit.Target.transform);
            if (victim is { IsAlive: false })
            {
                return;
            }
            var away = hit.Target.transform.position - transform.position;
            away.y = 0;
            away = away.sqrMagnitude > 1e-6f ? away.normalized : transform.forward;
            var knockback = (away + Vector3.up * attack.KnockbackLift).normalized * attack.KnockbackSpeed;
            if (hit.Target.TryGetComponent(out Rigidbody body) && !body.isKinematic)
            {
                body.AddForce(knockback, ForceMode.VelocityChange);
            }
            // The floor is no reason to stop.
            if (victim != null || hit.Actor != null)
            {
                (hit.Attacker as HitCharacter)?.HitStop(attack.HitStopSeconds);
                (hit.Actor as HitCharacter)?.HitStop(attack.HitStopSeconds);
            }
            float multiplier = hit.Target.TryGetComponent(out DamageMultipliers parts) ? parts.Of(hit.Bone) : 1;
            victim?.TakeDamage(
                new Damage { Amount = attack.Damage * multiplier, Knockback = knockback, Attack = attack, Hit = hit });
        }

        AttackDefinition AttackOf(in HitInfo hit)
        {
            foreach (var entry in clipAttacks)
            {
                if (hit.Clip != null && entry.clip == hit.Clip)
                {
                    return entry.attack;
                }
            }
            return hit.Attack != null ? hit.Attack : defaultAttack;
        }

        [Serializable]
        struct ClipAttack
        {
            public AnimationClip clip;
            public AttackDefinition attack;
        }
    }
}
