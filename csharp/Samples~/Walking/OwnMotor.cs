using UnityEngine;

namespace RigForge.Samples
{
    /// <summary>For a Loco Character whose Moves Itself is off.</summary>
    public sealed class OwnMotor : MonoBehaviour
    {
        [SerializeField] LocoCharacter character;
        [SerializeField] CharacterController controller;
        float rising;

        public void Jump() => rising = controller.isGrounded ? 4 : rising;

        void LateUpdate()
        {
            rising = controller.isGrounded && rising < 0 ? -2 : rising + Physics.gravity.y * Time.deltaTime;
            controller.Move((character.PlayedVelocity + Vector3.up * rising) * Time.deltaTime);
            character.Feet = controller.isGrounded ? FootMode.Locked : FootMode.Off;
        }
    }
}
