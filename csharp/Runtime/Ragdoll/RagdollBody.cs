using UnityEngine;

namespace RigForge
{
    /// <summary>Marks a Rigidbody of a ragdoll, so that a raycast or a collision can tell whose it is.</summary>
    [AddComponentMenu("")]
    public sealed class RagdollBody : MonoBehaviour
    {
        /// <summary>Whose body it is.</summary>
        public RagdollCharacter Character { get; internal set; }

        /// <summary>The bone that follows it, in the character's own hierarchy.</summary>
        public Transform Bone { get; internal set; }

        /// <summary>The body that a collider belongs to, or null if it is no ragdoll's.</summary>
        public static RagdollBody Of(Collider collider) =>
            collider != null && collider.attachedRigidbody is { } rigidbody
                && rigidbody.TryGetComponent(out RagdollBody body) ? body : null;
    }
}
