using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using NUnit.Framework;
using RigForge.Authoring;
using RigForge.Core;
using RigForge.Core.Interop;
using UnityEngine;

namespace RigForge.Tests
{
    /// <summary>The components that the fighter gets are read back, and judged without the applier's code.</summary>
    public class RagdollAsTheCommandLineTests : RagdollYard
    {
        static readonly Lazy<Json> Plan = new(() =>
        {
            File.Copy(FighterModel.File, "Fighter.glb", overwrite: true);
            var start = new ProcessStartInfo(Environment.GetEnvironmentVariable("RIGFORGE"),
                "ragdoll Fighter.glb --json --out bodies")
            {
                RedirectStandardOutput = true,
                UseShellExecute = false,
            };
            using var process = Process.Start(start);
            process.StandardOutput.ReadToEnd();
            return Json.Parse(File.ReadAllBytes("bodies/Fighter.rfprofile"))["ragdoll"]["plan"];
        });

        [Test]
        public void EveryValueOfAPlanIsOnTheComponentThatUnityCallsTheSame()
        {
            var plan = Plan.Value;
            using var applied = new AppliedPlan(plan, Shop.Keep(new GameObject("Holder")).transform);
            int compared = 0;
            foreach (var (json, body) in plan["bodies"].Items.Zip(applied.Bodies, ValueTuple.Create))
            {
                compared += Compare(json["rigidbody"], body, "speculative_contacts", "freeze_position",
                    "freeze_rotation");
                compared += Compare(json["pose"], body.transform);
                Assert.That(body.collisionDetectionMode, Is.EqualTo(CollisionDetectionMode.ContinuousSpeculative));
                var colliders = body.GetComponentsInChildren<Collider>(true);
                Assert.That(colliders.Length, Is.EqualTo(json["colliders"].Items.Count));
                foreach (var (shape, collider) in json["colliders"].Items.Zip(colliders, ValueTuple.Create))
                {
                    compared += Compare(shape["shape"], collider, "kind") + Compare(json["material"],
                        collider.sharedMaterial);
                    Compare(shape["pose"]["position"], collider.transform.localPosition);
                    Compare(shape["pose"]["rotation"], collider.transform.localRotation);
                }
            }
            foreach (var json in plan["joints"].Items)
            {
                var joint = applied.Bodies[json["body"].Int].GetComponent<ConfigurableJoint>();
                compared += Compare(json, joint, "body", "connected_body", "linear_motion", "angular_motion",
                    "linear_drives", "rotation_drive", "break_force", "break_torque");
                compared += Compare(json["rotation_drive"], joint.slerpDrive, "mode");
                Assert.That(joint.connectedBody, Is.SameAs(applied.Bodies[json["connected_body"].Int]));
                Assert.That((joint.zMotion, joint.angularZMotion, joint.rotationDriveMode, joint.projectionMode,
                    joint.breakForce),
                    Is.EqualTo(
                        (ConfigurableJointMotion.Locked, ConfigurableJointMotion.Limited, RotationDriveMode.Slerp,
                        JointProjectionMode.PositionAndRotation, float.PositiveInfinity)));
            }
            foreach (int[] pair in plan["ignored_pairs"].Map(pair => pair.Map(body => body.Int)))
            {
                Assert.That(Physics.GetIgnoreCollision(ColliderOf(applied.Bodies[pair[0]]),
                    ColliderOf(applied.Bodies[pair[1]])));
            }
            Console.WriteLine($"{compared} values of the plan were read back");
            Assert.That(compared, Is.GreaterThan(600));
        }

        [Test]
        public void MeshesLayersAndFrozenAxesAreApplied()
        {
            var plan = Json.Parse(Plan.Value.ToString());
            var (body, layer) = (plan["bodies"].Items[0], Json.Parse("{\"index\": 9, \"excludes\": 2147483649}"));
            plan["meshes"] =
                Json.Parse("[{\"vertices\": [[0, 0, 0], [1, 0, 0], [0, 2, 0]], \"triangles\": [[0, 2, 1]]}]");
            plan["layers"] = Json.Array(plan["bodies"].Items.Select(_ => layer));
            body["colliders"].Items[0]["shape"] = Json.Parse("{\"kind\": \"mesh\", \"mesh\": 0, \"convex\": true}");
            body["rigidbody"]["freeze_position"].Items[1] = body["rigidbody"]["freeze_rotation"].Items[2] = true;
            using var applied = new AppliedPlan(plan, Shop.Keep(new GameObject("Holder")).transform);
            var collider = (MeshCollider)ColliderOf(applied.Bodies[0]);
            Assert.That((collider.convex, collider.sharedMesh.vertices[2].y, collider.sharedMesh.triangles[1]),
                Is.EqualTo((true, 2f, 2)));
            Assert.That((collider.gameObject.layer, (int)collider.excludeLayers), Is.EqualTo((9, int.MinValue + 1)));
            Assert.That(applied.Bodies[0].constraints,
                Is.EqualTo(RigidbodyConstraints.FreezePositionY | RigidbodyConstraints.FreezeRotationZ));
        }

        [Test]
        public void TheRagdollThatUnitysSamplesGiveIsTheCommandLines()
        {
            var bodies = Spawn().Bodies;
            Assert.That(bodies.Select(body => body.name),
                Is.EqualTo(Plan.Value["bodies"].Map(body => body["name"].Text)));
            float kg = bodies.Zip(Plan.Value["bodies"].Items, (body, json) =>
                Math.Abs(body.mass - json["rigidbody"]["mass"].Float)).Max();
            float degrees = Plan.Value["joints"].Items.Max(json =>
            {
                var joint = bodies[json["body"].Int].GetComponent<ConfigurableJoint>();
                return Math.Max(Math.Abs(joint.lowAngularXLimit.limit - json["low_angular_x_limit"]["limit"].Float),
                    Math.Abs(joint.highAngularXLimit.limit - json["high_angular_x_limit"]["limit"].Float));
            });
            Console.WriteLine($"Sampled in Unity: masses within {kg:F3} kg, twist limits within {degrees:F3} degrees");
            Assert.That(kg, Is.LessThan(0.5f));
            Assert.That(degrees, Is.LessThan(1));
        }

        // PhysX's decomposition, worked out from the components and from where the bodies were created.
        [TestCase(1, true)]
        [TestCase(-1, false)]
        public void EveryPoseThatItGoesLimpInIsInsideTheJointsOwnLimits(int twistSign, bool isInside)
        {
            var character = Spawn();
            var joints = character.Bodies.Skip(1).Select(body => body.GetComponent<ConfigurableJoint>()).ToArray();
            static Quaternion Seen(ConfigurableJoint joint) =>
                Quaternion.Inverse(joint.transform.rotation) * joint.connectedBody.rotation;
            var (created, outside, poses) = (Array.ConvertAll(joints, Seen), 0, 0);
            foreach (var (clip, frame) in character.Profile.Clips.SelectMany(
                clip => Enumerable.Range(0, (int)(clip.length * 10)).Select(step => (clip, 3 * step))))
            {
                character.SnapToAnimation();
                clip.SampleAnimation(character.gameObject, frame / 30f);
                Limp(character);
                outside += joints.Where((joint, index) =>
                    !IsInside(joint, Seen(joint) * Quaternion.Inverse(created[index]), twistSign)).Any() ? 1 : 0;
                poses++;
            }
            Console.WriteLine($"Twist sign {twistSign}: {outside} of {poses} poses outside");
            Assert.That(outside, isInside ? Is.EqualTo(0) : Is.GreaterThan(poses / 2));
        }

        [TestCase(typeof(RagdollEntry), typeof(RfRagdollEntry))]
        [TestCase(typeof(RagdollStatus), typeof(RfRagdollStatus))]
        [TestCase(typeof(RagdollOrder), typeof(RfRagdollOrder))]
        [TestCase(typeof(JointReading), typeof(RfJointReading))]
        public void AStructIsAsLargeAsTheLibrarys(Type own, Type generated) =>
            Assert.That(Marshal.SizeOf(own), Is.EqualTo(Marshal.SizeOf(generated)));

        static bool IsInside(ConfigurableJoint joint, Quaternion turn, int twistSign)
        {
            var (x, y) = (joint.axis.ToCore(), joint.secondaryAxis.ToCore());
            var part = new System.Numerics.Vector3(turn.x, turn.y, turn.z) * Math.Sign(turn.w);
            float Along(System.Numerics.Vector3 axis) => System.Numerics.Vector3.Dot(part, axis);
            var q = new Quaternion(Along(x), Along(y), Along(System.Numerics.Vector3.Cross(x, y)), Math.Abs(turn.w));
            float twist = 2 * MathF.Atan2(q.x, q.w) * 180 / MathF.PI;
            var swing = q * Quaternion.AngleAxis(-twist, Vector3.right);
            float Share(float side, SoftJointLimit limit) =>
                MathF.Pow(4 * MathF.Atan2(side, 1 + swing.w) * 180 / MathF.PI / limit.limit, 2);
            return twistSign * twist >= joint.lowAngularXLimit.limit
                && twistSign * twist <= joint.highAngularXLimit.limit
                && Share(swing.y, joint.angularYLimit) + Share(swing.z, joint.angularZLimit) <= 1.001f;
        }

        /// <summary>Finds each key among the object's members by name, and counts the values.</summary>
        static int Compare(Json json, object value, params string[] skipped)
        {
            switch (value)
            {
                case Vector3 vector:
                    Assert.That(new[] { vector.x, vector.y, vector.z },
                        Is.EqualTo(json.Map(it => it.Float)).Within(1e-6f));
                    return 1;
                case Quaternion turn:
                    Assert.That(new[] { turn.x, turn.y, turn.z, turn.w },
                        Is.EqualTo(json.Map(it => it.Float)).Within(1e-6f));
                    return 1;
                case float or int:
                    Assert.That(value, Is.EqualTo(json.Float));
                    return 1;
                case bool or Enum:
                    Assert.That(value.ToString().ToLowerInvariant(), Is.EqualTo(json.ToString().Trim('"')));
                    return 1;
                default:
                    return json.Members.Where(member => !skipped.Contains(member.Key)).Sum(member =>
                        Compare(member.Value, value.GetType().GetProperties().Single(property => Regex.IsMatch(
                            property.Name, $"^{member.Key.Replace("_", "")}$", RegexOptions.IgnoreCase))
                                .GetValue(value)));
            }
        }
    }
}
