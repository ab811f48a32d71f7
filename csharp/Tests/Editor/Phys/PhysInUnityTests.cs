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
