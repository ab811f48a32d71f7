using System;
using System.Collections.Generic;
using UnityEngine;

namespace RigForge
{
    /// <summary>Makes parts of a character take more or less damage. It sits beside the Hit Character.</summary>
    [AddComponentMenu("RigForge/Damage Multipliers")]
    [DisallowMultipleComponent]
    public sealed class DamageMultipliers : MonoBehaviour
    {
        [SerializeField, Tooltip("Each holds for the hurtboxes on its bone and below it. The nearest wins.")]
        List<Part> parts = new();

        /// <summary>Sets the multiplier of the hurtboxes on a bone and below it.</summary>
        public void Set(Transform bone, float multiplier)
        {
            parts.RemoveAll(part => part.bone == bone);
            parts.Add(new Part { bone = bone, multiplier = multiplier });
        }

        /// <summary>The multiplier of a hurtbox's bone; 1 where none is set.</summary>
        public float Of(Transform bone)
        {
            for (; bone != null; bone = bone.parent)
            {
                foreach (var part in parts)
                {
                    if (part.bone == bone)
                    {
                        return part.multiplier;
                    }
                }
            }
            return 1;
        }

        [Serializable]
        struct Part
        {
            public Transform bone;
            public float multiplier;
        }
    }
}
