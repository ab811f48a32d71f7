using System;
using System.Collections.Generic;
using UnityEngine;

namespace RigForge
{
    /// <summary>
    /// A weapon's own capsules. Under a character's hand they replace those that were baked, and the
    /// windows stay, so weapons can be swapped without a new bake.
    /// </summary>
    [AddComponentMenu("RigForge/Hit Weapon")]
    [DisallowMultipleComponent]
    public sealed class HitWeapon : MonoBehaviour
    {
        [SerializeField, Tooltip("The striker that it arms. Empty takes the one on the bone that holds it.")]
        string striker = "";

        [SerializeField, Tooltip("In this object's space. Tools > RigForge > Hit > Fit Selected Weapon fills them in.")]
        HitCapsule[] capsules = Array.Empty<HitCapsule>();

        [NonSerialized] HitCharacter holder;

        /// <summary>The striker that it arms. Empty takes the one on the bone that holds it.</summary>
        public string Striker
        {
            get => striker;
            set
            {
                striker = value ?? "";
                Refresh();
            }
        }

        /// <summary>In this object's space.</summary>
        public IReadOnlyList<HitCapsule> Capsules => capsules;

        /// <summary>Replaces the capsules.</summary>
        public void SetCapsules(params HitCapsule[] replacements)
        {
            capsules = (HitCapsule[])replacements.Clone();
            Refresh();
        }

        /// <summary>Call it after moving the weapon within the hand. A new parent is noticed anyway.</summary>
        public void Refresh()
        {
            Notify();
            holder = Hierarchy.Nearest<HitCharacter>(transform);
            Notify();
        }

        void Notify()
        {
            if (holder != null)
            {
                holder.NoteWeaponChange();
            }
        }

        void OnEnable() => Refresh();

        void OnDisable() => Notify();

        void OnTransformParentChanged() => Refresh();
    }
}
