using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using NUnit.Framework;
using RigForge.Authoring;
using RigForge.Core;
using UnityEngine;

namespace RigForge.Tests
{
    /// <summary>The saved prefab is read back, and judged without the applier's code.</summary>
    public class PhysAsTheCommandLineTests : PhysYard
    {
        // The page draws the plan's shapes, and the text lists its notes and the settings that it needs.
        [Test]
        public void ANewProjectFindsWhatTheCommandLineFinds()
        {
            Complicate();
            string text = PhysSetup.SetUp(Export()).ToString();
            var start = new ProcessStartInfo(
                Environment.GetEnvironmentVariable("RIGFORGE"), $"phys {Path} --out {Shop.Folder}/cli")
            {
                RedirectStandardOutput = true,
                UseShellExecute = false,
            };
            using var process = Process.Start(start);
            Assert.That(text.Trim(), Is.EqualTo(process.StandardOutput.ReadToEnd().Trim()));
            process.WaitForExit();
            Assert.That(File.ReadAllText(PhysSetup.Page(Path)),
                Is.EqualTo(File.ReadAllText($"{Shop.Folder}/cli/Sign.phys.html")));

            // So each may replace the other's files.
            Array.ForEach(Directory.GetFiles($"{Shop.Folder}/cli"),
                file => File.Copy(file, file.Replace("/cli", ""), overwrite: true));
            Assert.That(PhysSetup.Check(Path).Passed, Is.Not.Null);
        }

        [TestCase(false)]
        [TestCase(true)]
        public void EveryValueOfThePlanIsInTheSavedPrefab(bool isOverAnOlderOne)
        {
            if (isOverAnOlderOne)
            {
                PhysSetup.SetUp(Export());
            }
            Complicate();
            PhysSetup.SetUp(Export());
            using var scene = new PhysScene(File.ReadAllBytes(Path), Json.Object());
            var plan = scene.SetUp()["plan"];
            var bodies = plan["bodies"].Map(body => Part<Rigidbody>(body["name"].Text));
            int compared = 0;
            foreach (var (json, index) in plan["bodies"].Items.Select((json, index) => (json, index)))
            {
                // The last four are the project's.
                compared += Compare(
                    json["rigidbody"], bodies[index], "speculative_contacts", "freeze_position", "freeze_rotation",
                    "max_angular_velocity", "max_depenetration_velocity", "solver_iterations",
                        "solver_velocity_iterations");
                compared += Compare(json["pose"], bodies[index].transform);
                var colliders = bodies[index].GetComponentsInChildren<Collider>(true);
                Assert.That(colliders.Length, Is.EqualTo(json["colliders"].Items.Count));
                foreach (var (made, collider) in json["colliders"].Items.Zip(colliders, ValueTuple.Create))
                {
                    compared += Compare(made["shape"], collider, "kind", "mesh")
                        + Compare(json["material"], collider.sharedMaterial)
                        + Compare(made["pose"]["position"], collider.transform.localPosition)
                        + Compare(made["pose"]["rotation"], collider.transform.localRotation)
                        + Compare(plan["layers"].Items[index]["index"], collider.gameObject.layer);
                    Assert.That((uint)(int)collider.excludeLayers,
                        Is.EqualTo(plan["layers"].Items[index]["excludes"].Number));
                    compared += collider is MeshCollider mesh
                        ? Compare(plan["meshes"].Items[made["shape"]["mesh"].Int]["vertices"],
                            mesh.sharedMesh.vertices) : 0;
                }
            }
            foreach (var onBody in plan["joints"].Items.GroupBy(joint => joint["body"].Int))
            {
                var joints = bodies[onBody.Key].gameObject.GetComponents<ConfigurableJoint>();
                Assert.That(joints.Length, Is.EqualTo(onBody.Count()));
                compared += onBody.Zip(joints, (json, joint) => Compare(json, joint, bodies)).Sum();
            }
            Console.WriteLine($"{compared} values of the plan were read back");
            Assert.That(compared, Is.GreaterThan(300));
        }

        static int Compare(Json json, ConfigurableJoint joint, Rigidbody[] bodies)
        {
            Assert.That(joint.connectedBody, Is.SameAs(bodies[json["connected_body"].Int]));
            Assert.That(joint.autoConfigureConnectedAnchor, Is.EqualTo(json["connected_anchor"].IsNull));
            return Compare(json, joint, "body", "connected_body", "linear_motion", "angular_motion", "linear_drives",
                "rotation_drive")
                + Compare(json["linear_motion"], new[] { joint.xMotion, joint.yMotion, joint.zMotion })
                + Compare(json["angular_motion"],
                    new[] { joint.angularXMotion, joint.angularYMotion, joint.angularZMotion })
                + Compare(json["linear_drives"], new[] { joint.xDrive, joint.yDrive, joint.zDrive })
                + Compare(json["rotation_drive"]["x"], joint.angularXDrive)
                    + Compare(json["rotation_drive"]["yz"], joint.angularYZDrive);
        }

        /// <summary>Finds each key's property by its name, and counts what it has compared.</summary>
        static int Compare(Json json, object value, params string[] skipped)
        {
            switch (value)
            {
                case var _ when json.IsNull:
                    return 0;
                case Vector3 vector:
                    return Compare(json, new[] { vector.x, vector.y, vector.z }) / 3;
                case Quaternion turn:
                    return Compare(json, new[] { turn.x, turn.y, turn.z, turn.w }) / 4;
                case Array items:
                    Assert.That(items.Length, Is.EqualTo(json.Items.Count));
                    return json.Items.Select((item, index) => Compare(item, items.GetValue(index))).Sum();
                case float or int:
                    Assert.That(Convert.ToSingle(value, null), Is.EqualTo(json.Float).Within(1e-6f));
                    return 1;
                case bool or Enum:
                    Assert.That(value.ToString(), Is.EqualTo(json.ToString().Trim('"')).IgnoreCase);
                    return 1;
                default:
                    return json.Members.Where(member => !skipped.Contains(member.Key)).Sum(
                        member => Compare(member.Value, value.GetType()
                        .GetProperties().Single(it => it.Name.Equals(member.Key.Replace("_", ""),
                        StringComparison.OrdinalIgnoreCase)).GetValue(value)));
            }
        }

        /// <summary>Adds a mesh collider, layers, limits, a spring, a second joint on one body, and a break.</summary>
        void Complicate()
        {
            var (hinge, hook) = (Passport["constraints"].Items[0], Passport["constraints"].Items[1]);
            (Body("Lantern")["shape"]["collision_shape"], Body("Rod")["collision_collections"]) =
                ("CONE", Json.Parse("[3]"));
            (hinge["ang"].Items[2]["use_limit"], hinge["ang"].Items[2]["lower"], hinge["use_breaking"]) =
                (true, -0.3f, true);
            hook["type"] = "GENERIC_SPRING";
            hook["lin"].Items.ForEach(axis => (axis["use_limit"], axis["use_spring"]) = (true, true));
        }
    }
}
