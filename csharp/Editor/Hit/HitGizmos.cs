using System.Collections.Generic;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>Hurtboxes in green, strikers in red, and the swept path in yellow.</summary>
    internal static class HitGizmos
    {
        const GizmoType WhenSelected = GizmoType.InSelectionHierarchy | GizmoType.Selected;

        /// <summary>The path of the window that the timeline shows, in the world.</summary>
        public static List<HitCapsule> PreviewedPath { get; } = new();

        [DrawGizmo(WhenSelected)]
        internal static void DrawCharacter(HitCharacter character, GizmoType type)
        {
            var profile = character.Profile;
            if (profile == null || DataOf(profile) is not { } hit)
            {
                return;
            }
            void DrawOnBone(int bone, IEnumerable<Capsule> capsules, Color color)
            {
                if (Hierarchy.FindBone(character.transform, profile.bonePaths[bone]) is { } node)
                {
                    Draw(capsules.Select(capsule => capsule.ToUnity().Transformed(node.localToWorldMatrix)), color);
                }
            }
            foreach (var hurtbox in hit.Hurtboxes)
            {
                DrawOnBone(hurtbox.Bone, new[] { hurtbox.Capsule }, Color.green);
            }
            for (int index = 0; index < hit.Strikers.Count; index++)
            {
                if (character.Scene != null)
                {
                    Draw(character.CapsulesOf(index), Color.red);
                }
                else
                {
                    DrawOnBone(hit.Strikers[index].Bone, hit.Strikers[index].Capsules, Color.red);
                }
            }
            DrawPath(character);
        }

        [DrawGizmo(WhenSelected)]
        internal static void DrawWeapon(HitWeapon weapon, GizmoType type) =>
            Draw(weapon.Capsules.Select(capsule => capsule.Transformed(weapon.transform.localToWorldMatrix)),
                Color.red);

        [DrawGizmo(WhenSelected)]
        internal static void DrawTarget(HitTarget target, GizmoType type) =>
            Draw(new[] { target.Shape.Transformed(target.transform.localToWorldMatrix) }, Color.green);

        [DrawGizmo(WhenSelected)]
        internal static void DrawHitbox(Hitbox hitbox, GizmoType type)
        {
            Draw(new[] { hitbox.Shape.Transformed(hitbox.transform.localToWorldMatrix) }, Color.red);
            DrawPath(hitbox);
        }

        static HitProfile DataOf(CharacterProfile profile)
        {
            try
            {
                return profile.Data.Hit;
            }
            catch (RigForgeException error)
            {
                Log.Error(error.Reason, profile);
                return null;
            }
        }

        static void DrawPath(HitDealer dealer)
        {
            Gizmos.color = Color.yellow;
            PreviewedPath.ForEach(capsule => Gizmos.DrawLine(capsule.A, capsule.B));
            foreach (var stroke in dealer.Scene != null ? dealer.Scene.World.Strokes : default)
            {
                foreach (var probe in dealer.Scene.World.Probes.Slice(
                    stroke.FirstProbe, stroke.Attacker == dealer.Id ? stroke.ProbeCount : 0))
                {
                    Gizmos.DrawLine(probe.A.ToUnity(), probe.B.ToUnity());
                }
            }
        }

        static void Draw(IEnumerable<HitCapsule> capsules, Color color)
        {
            Gizmos.color = color;
            foreach (var capsule in capsules)
            {
                Gizmos.DrawWireSphere(capsule.A, capsule.Radius);
                Gizmos.DrawWireSphere(capsule.B, capsule.Radius);
                var turn = Quaternion.FromToRotation(Vector3.up, capsule.B - capsule.A);
                foreach (var side in new[] { Vector3.right, -Vector3.right, Vector3.forward, -Vector3.forward })
                {
                    var offset = turn * side * capsule.Radius;
                    Gizmos.DrawLine(capsule.A + offset, capsule.B + offset);
                }
            }
        }
    }
}
