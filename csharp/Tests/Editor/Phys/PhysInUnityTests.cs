using System.Linq;
using NUnit.Framework;
using RigForge.Authoring;
using UnityEditor;
using UnityEngine;

namespace RigForge.Tests
{
    /// <summary>What Phys assumes of Unity itself.</summary>
    [Category("NeedsUnity")]
    public class PhysInUnityTests : PhysYard
    {
        [Test]
        public void TheSignSwingsAsInBlenderAndEachRunTakesItsSolver()
        {
            UseUnitysPhysics();
            PhysSetup.SetUp(Export());
            var report = PhysSetup.Check(Path);
            Assert.That(report.Passed, Is.True, report.ToString());
            Assert.That(Codes(report), Has.No.Member("solvers-alike"));
        }

        [Test]
        public void APrefabKeepsItsMassesAndTakesTheRestFromTheProject()
        {
            PhysSetup.SetUp(Export());
            (Physics.defaultSolverIterations, Physics.defaultMaxAngularSpeed, Physics.defaultContactOffset) =
                (17, 300, 0.003f);
            var sign = Shop.Keep(Object.Instantiate(Prefab, null)).transform.Find("Sign").GetComponent<Rigidbody>();
            Assert.That((sign.solverIterations, sign.maxAngularVelocity), Is.EqualTo((17, 300f)));
            Assert.That(sign.inertiaTensor.z, Is.EqualTo(4 * (0.7f * 0.7f + 0.6f * 0.6f) / 12).Within(1).Percent);
        }

        [Test]
        public void ABreakShowsInEditModeInTheStepInWhichItHappens()
        {
            using var simulation = new UnitySimulation();
            var weight = new GameObject("Weight");
            weight.transform.SetParent(simulation.Holder, false);
            weight.AddComponent<Rigidbody>().mass = 10;
            var joint = weight.AddComponent<ConfigurableJoint>();
            (joint.yMotion, joint.breakForce) = (ConfigurableJointMotion.Locked, 1000);
            simulation.Step(0.01f);
            Assert.That(PhysRun.IsBroken(joint), Is.False);
            joint.breakForce = 1;
            simulation.Step(0.01f);
            Assert.That(PhysRun.IsBroken(joint), Is.True);
        }

        [Test]
        public void ADrivesMaximumIsAForceAndItsTargetsHaveThePlansSigns()
        {
            using var simulation = new UnitySimulation();
            var rotor = new GameObject("Rotor");
            rotor.transform.SetParent(simulation.Holder, false);
            var body = rotor.AddComponent<Rigidbody>();
            (body.useGravity, body.angularDamping, body.inertiaTensor) = (false, 0, Vector3.one);
            var joint = rotor.AddComponent<ConfigurableJoint>();
            joint.xDrive = joint.angularXDrive = new JointDrive { positionDamper = 1e6f, maximumForce = 2 };
            joint.targetVelocity = joint.targetAngularVelocity = Vector3.right * 5;
            Enumerable.Repeat(0.01f, 50).ToList().ForEach(simulation.Step);
            Assert.That(new[] { body.linearVelocity.x, body.angularVelocity.x },
                Is.EqualTo(new[] { -1f, 1f }).Within(0.02f));
        }

        [Test]
        public void ImprovedPatchFrictionActsOnceOnAFace()
        {
            (Physics.improvedPatchFriction, Physics.gravity) = (true, new Vector3(5, -10, 0));
            using var simulation = new UnitySimulation();
            var material = new PhysicsMaterial("Rough") { staticFriction = 0.3f, dynamicFriction = 0.3f };
            var boxes = new[] { new GameObject("Floor"), new GameObject("Crate") };
            foreach (var box in boxes)
            {
                box.transform.SetParent(simulation.Holder, false);
                box.AddComponent<BoxCollider>().sharedMaterial = material;
            }
            (boxes[0].transform.localScale, boxes[1].transform.localPosition) = (new Vector3(20, 1, 20), Vector3.up);
            var crate = boxes[1].AddComponent<Rigidbody>();
            Physics.SyncTransforms();
            Enumerable.Repeat(0.01f, 100).ToList().ForEach(simulation.Step);
            Object.DestroyImmediate(material);
            Assert.That(crate.linearVelocity.x, Is.EqualTo(5 - 0.3f * 10).Within(0.1f));
        }

        [Test]
        public void AnInstanceKeepsItsObjectsAndOverridesWhenItsPrefabIsSetUpAgain()
        {
            var instance = Shop.Keep((GameObject)PrefabUtility.InstantiatePrefab(PhysSetup.SetUp(Export()).Prefab));
            var sign = instance.transform.Find("Sign").GetComponent<Rigidbody>();
            sign.useGravity = false;
            PrefabUtility.RecordPrefabInstancePropertyModifications(sign);
            Body("Sign")["mass"] = 9;
            PhysSetup.SetUp(Export());
            Assert.That((sign.mass, sign.useGravity), Is.EqualTo((9f, false)));
            Assert.That(instance.GetComponentsInChildren<Joint>(true).All(joint => joint.connectedBody != null));
        }

        [Test]
        public void MatchingTheProjectIsSavedAndCanBeUndone()
        {
            Physics.defaultSolverIterations = 3;
            Undo.IncrementCurrentGroup();
            PhysSetup.MatchProject(Export());
            Assert.That(System.IO.File.ReadAllText("ProjectSettings/DynamicsManager.asset"),
                Contains.Substring("m_DefaultSolverIterations: 10"));
            Undo.PerformUndo();
            Assert.That(Physics.defaultSolverIterations, Is.EqualTo(3));
        }
    }
}
