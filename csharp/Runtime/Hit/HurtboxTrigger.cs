using System.Linq;
using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>
    /// Marks the trigger collider of a hurtbox, so that Unity's own queries can tell what they found.
    /// </summary>
    [AddComponentMenu("")]
    public sealed class HurtboxTrigger : MonoBehaviour
    {
        /// <summary>Whose hurtbox it is.</summary>
        public HitCharacter Character { get; private set; }

        /// <summary>Index into the hurtboxes of its profile.</summary>
        public int Hurtbox { get; private set; }

        internal static GameObject[] AddTo(HitCharacter character, HitProfile profile)
        {
            // A copy of a running character comes with the original's.
            foreach (var copied in character.GetComponentsInChildren<HurtboxTrigger>(true)
                .Where(it => it.Character == null))
            {
                Hierarchy.Destroy(copied.gameObject);
            }
            return profile.Hurtboxes.Select((hurtbox, index) => Add(character, index, hurtbox.Capsule.ToUnity()))
                .ToArray();
        }

        // A capsule collider lies along an axis of its object, so each needs one of its own.
        static GameObject Add(HitCharacter character, int index, HitCapsule capsule)
        {
            var host = new GameObject("Hurtbox") { layer = character.gameObject.layer };
            host.transform.SetParent(character.BoneOf(index), false);
            host.transform.localPosition = (capsule.A + capsule.B) * 0.5f;
            host.transform.localRotation = Quaternion.FromToRotation(Vector3.up, capsule.B - capsule.A);
            var collider = host.AddComponent<CapsuleCollider>();
            (collider.isTrigger, collider.radius) = (true, capsule.Radius);
            collider.height = (capsule.B - capsule.A).magnitude + 2 * capsule.Radius;
            var trigger = host.AddComponent<HurtboxTrigger>();
            (trigger.Character, trigger.Hurtbox) = (character, index);
            return host;
        }
    }
}
