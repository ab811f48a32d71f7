using System.Collections.Generic;
using UnityEngine;

namespace RigForge.Tests
{
    // Unity attaches no script of an editor assembly, so the Edit mode tests borrow this one.
    public sealed class Health : MonoBehaviour, IDamageable
    {
        public List<Damage> Taken { get; } = new();

        public bool IsAlive { get; set; } = true;

        public void TakeDamage(in Damage damage) => Taken.Add(damage);
    }
}
