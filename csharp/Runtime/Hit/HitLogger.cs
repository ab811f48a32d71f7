using UnityEngine;

namespace RigForge
{
    /// <summary>Writes the hits of the character or hitbox beside it to the Console.</summary>
    [AddComponentMenu("RigForge/Hit Logger")]
    public sealed class HitLogger : MonoBehaviour
    {
        void OnEnable()
        {
            if (TryGetComponent(out HitDealer dealer))
            {
                dealer.Hit += Write;
            }
        }

        void OnDisable()
        {
            if (TryGetComponent(out HitDealer dealer))
            {
                dealer.Hit -= Write;
            }
        }

        void Write(HitInfo hit) =>
            Debug.Log($"{name}'s {hit.Striker} hit {hit.Target.name} at {hit.Velocity.magnitude:F1} m/s", hit.Target);
    }
}
