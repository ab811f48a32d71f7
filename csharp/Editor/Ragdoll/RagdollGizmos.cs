using System;
using System.Collections.Generic;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>Shapes in cyan, and each joint's limits in magenta, or in red while it is outside them.</summary>
    internal static class RagdollGizmos
    {
        const int Segments = 24;
        const float LimitRadius = 0.1f;

        [DrawGizmo(GizmoType.InSelectionHierarchy | GizmoType.Selected)]
        internal static void DrawCharacter(RagdollCharacter character, GizmoType type)
        {
            foreach (var (color, line) in Lines(character))
            {
                Gizmos.color = color;
                for (int index = 1; index < line.Length; index++)
                {
                    Gizmos.DrawLine(line[index - 1], line[index]);
                }
            }
        }

        /// <summary>In the world, riding on the bones. None where the ragdoll could not run.</summary>
        internal static List<(Color Color, Vector3[] Points)> Lines(RagdollCharacter character)
        {
            try
            {
                return character.Profile == null
                    ? new() : LinesOf(new RagdollSkeleton(character.transform, character.Profile)).ToList();
            }
            catch (RigForgeException)
            {
                // Apply, Check and the component say why.
                return new();
            }
        }

        static IEnumerable<(Color, Vector3[])> LinesOf(RagdollSkeleton skeleton)
        {
            var (plan, size) = (skeleton.Data.PlanAt(1), float.IsNaN(skeleton.Size) ? 1 : skeleton.Size);
            var bones = Array.ConvertAll(skeleton.OfBodies, bone => bone.localToWorldMatrix.ToCore());
            var readings = new JointReading[bones.Length - 1];
            skeleton.ReadJoints(readings);
            for (int index = 0; index < bones.Length; index++)
            {
                var body = BodyOf(bones[index], size);
                foreach (var collider in plan["bodies"].Items[index]["colliders"].Items)
                {
                    var (position, rotation) = collider["pose"].ToPose();
                    foreach (var line in Outline(collider["shape"]))
                    {
                        yield return (Color.cyan, Placed(body * Matrix4x4.TRS(position, rotation, Vector3.one), line));
                    }
                }
                if (index > 0)
                {
                    var (joint, reading) = (plan["joints"].Items[index - 1], readings[index - 1]);
                    foreach (var line in Limits(joint, reading))
                    {
                        var color = reading.Outside > 0.1f ? Color.red : Color.magenta;
                        yield return (color, Placed(body * FrameOf(joint), line));
                    }
                }
            }
        }

        static Vector3[] Placed(Matrix4x4 matrix, IEnumerable<Vector3> line) =>
            line.Select(point => matrix.MultiplyPoint3x4(point)).ToArray();

        static Matrix4x4 BodyOf(BonePose bone, float size) => Frame(
            System.Numerics.Vector3.Cross(bone.YAxis, bone.ZAxis), bone.YAxis, bone.Position.ToUnity(), size);

        static Matrix4x4 FrameOf(Json joint) => Frame(
            joint["axis"].ToVector().ToCore(), joint["secondary_axis"].ToVector().ToCore(),
            joint["anchor"].ToVector(), LimitRadius);

        static Matrix4x4 Frame(System.Numerics.Vector3 x, System.Numerics.Vector3 y, Vector3 origin, float scale)
        {
            static System.Numerics.Vector3 Unit(System.Numerics.Vector3 axis) => axis / axis.Length();
            (x, y) = (Unit(x), Unit(y));
            var z = System.Numerics.Vector3.Cross(x, y);
            return new BonePose { XAxis = x * scale, YAxis = y * scale, ZAxis = z * scale, Position = origin.ToCore() }
                .ToUnity();
        }

        static IEnumerable<Vector3> Arc(float from, float to, Func<float, Vector3> pointAt) =>
            Enumerable.Range(0, Segments + 1).Select(step => pointAt(from + (to - from) * step / Segments));

        static IEnumerable<Vector3>[] Outline(Json shape)
        {
            if (shape["kind"].Text == "box")
            {
                var half = shape["size"].ToVector() * 0.5f;
                Vector3 Corner(int bits) => new(
                    (bits & 1) == 0 ? -half.x : half.x,
                    (bits & 2) == 0 ? -half.y : half.y,
                    (bits & 4) == 0 ? -half.z : half.z);
                var edges = from bits in Enumerable.Range(0, 8)
                            from axis in Enumerable.Range(0, 3)
                            where (bits >> axis & 1) == 0
                            select new[] { Corner(bits), Corner(bits | 1 << axis) }.AsEnumerable();
                return edges.ToArray();
            }
            float radius = shape["radius"].Float;
            var cap = Vector3.up * Math.Max(shape["height"].Float / 2 - radius, 0);
            IEnumerable<Vector3> Round(Vector3 centre, Vector3 axis, Vector3 start, float from, float to) =>
                Arc(from, to, angle => centre + Quaternion.AngleAxis(angle, axis) * start * radius);
            IEnumerable<Vector3> Lengthwise(Vector3 axis) => Round(cap, axis, Vector3.up, -90, 90)
                .Concat(Round(-cap, axis, Vector3.up, 90, 270)).Concat(Round(cap, axis, Vector3.up, -90, -90).Take(1));
            return new[]
            {
                Round(cap, Vector3.up, Vector3.right, 0, 360), Round(-cap, Vector3.up, Vector3.right, 0, 360),
                Lengthwise(Vector3.right), Lengthwise(Vector3.forward),
            };
        }

        // PhysX fixes the limits to the joint's own body, and the needles are the connected body's axes.
        static IEnumerable<IEnumerable<Vector3>> Limits(Json joint, JointReading reading)
        {
            float Limit(string key) => joint[key]["limit"].Float;
            static Vector3 Twisted(float angle) => Quaternion.AngleAxis(angle, Vector3.right) * Vector3.up;
            static Vector3 Swung(float y, float z) =>
                Quaternion.AngleAxis(MathF.Sqrt(y * y + z * z), new Vector3(0, y, z)) * Vector3.right;
            yield return Arc(Limit("low_angular_x_limit"), Limit("high_angular_x_limit"), Twisted)
                .Prepend(Vector3.zero).Append(Vector3.zero);
            yield return Arc(0, 2 * MathF.PI, turn =>
                Swung(Limit("angular_y_limit") * MathF.Cos(turn), Limit("angular_z_limit") * MathF.Sin(turn)));
            var needles = new[] { Twisted(reading.Twist), Vector3.zero, Swung(reading.SwingY, reading.SwingZ) };
            yield return needles.Select(tip => tip * 1.3f);
        }
    }
}
