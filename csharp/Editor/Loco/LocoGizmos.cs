using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>The wanted velocity in yellow and the played one in green. A sole is red while it is pinned.</summary>
    internal static class LocoGizmos
    {
        const float SoleRadius = 0.04f;

        [DrawGizmo(GizmoType.InSelectionHierarchy | GizmoType.Selected)]
        internal static void Draw(LocoCharacter character, GizmoType type)
        {
            var (place, walker) = (character.transform.position, character.Walker);
            var wanted = walker?.ToWorld.MultiplyVector(walker.Move.Wanted.ToUnity()) ?? character.Velocity;
            Gizmos.color = Color.yellow;
            Gizmos.DrawLine(place, place + wanted);
            Gizmos.color = Color.green;
            Gizmos.DrawLine(place, place + character.PlayedVelocity);
            for (int leg = 0; leg < walker?.Legs?.Count && character.Feet != FootMode.Off; leg++)
            {
                Gizmos.color = (walker.Legs.Pinned >> leg & 1) != 0 ? Color.red : Color.green;
                Gizmos.DrawWireSphere(walker.Legs.SoleOf(leg), SoleRadius * walker.Data.Legs[leg].Length);
            }
        }
    }
}
