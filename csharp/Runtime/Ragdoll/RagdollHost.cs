using System.Collections.Generic;
using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>What going limp and getting up mean for a character's other components.</summary>
    internal sealed class RagdollHost
    {
        readonly RagdollCharacter character;
        // Only what was changed here is changed back.
        readonly List<SkinnedMeshRenderer> unculled = new(8);
        Animator stopped;
        bool isHeld;

        public RagdollHost(RagdollCharacter character) => this.character = character;

        public void Hold()
        {
            if (isHeld)
            {
                return;
            }
            isHeld = true;
            if (character.TryGetComponent(out Animator animator) && animator.enabled)
            {
                (stopped, animator.enabled) = (animator, false);
            }
            // A window would stay open for as long as the Animator stands.
            if (character.TryGetComponent(out HitCharacter fighter))
            {
                fighter.CancelSwings();
            }
            // Their bounds may stay behind with the root.
            character.GetComponentsInChildren(true, unculled);
            unculled.RemoveAll(skin => skin.updateWhenOffscreen);
            unculled.ForEach(skin => skin.updateWhenOffscreen = true);
        }

        public void Release()
        {
            if (stopped != null)
            {
                stopped.enabled = true;
            }
            foreach (var skin in unculled)
            {
                if (skin != null)
                {
                    skin.updateWhenOffscreen = false;
                }
            }
            unculled.Clear();
            (stopped, isHeld) = (null, false);
        }

        /// <summary>Moves the carrier so that the model's root gets this pose.</summary>
        public void MoveRoot(in RigidPose pose)
        {
            var (root, carrier) = (character.transform, character.Carrier);
            var turn = pose.Rotation.ToUnity() * Quaternion.Inverse(root.rotation);
            carrier.SetPositionAndRotation(
                pose.Position.ToUnity() + turn * (carrier.position - root.position), turn * carrier.rotation);
            // Without it, a CharacterController's next move starts from where it was.
            Physics.SyncTransforms();
            if (character.TryGetComponent(out HitCharacter fighter))
            {
                fighter.ResetHistory();
            }
        }
    }
}
