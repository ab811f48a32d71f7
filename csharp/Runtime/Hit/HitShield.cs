using UnityEngine;

namespace RigForge
{
    /// <summary>Makes the colliders at and below it stop other actors' swings while it is raised.</summary>
    [AddComponentMenu("RigForge/Hit Shield")]
    [DisallowMultipleComponent]
    public sealed class HitShield : MonoBehaviour
    {
        [SerializeField, Tooltip("A lowered shield lets swings through.")]
        bool isRaised = true;

        /// <summary>A lowered shield lets swings through.</summary>
        public bool IsRaised { get => isRaised; set => isRaised = value; }
    }
}
