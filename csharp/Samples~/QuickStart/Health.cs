using UnityEngine;

namespace RigForge.Samples
{
    public sealed class Health : MonoBehaviour, IDamageable
    {
        [SerializeField] float points = 100;

        public bool IsAlive => points > 0;

        public void TakeDamage(in Damage damage) => points -= damage.Amount;
    }
}
