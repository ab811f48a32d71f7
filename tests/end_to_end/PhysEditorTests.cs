using System.IO;
using System.Linq;
using System.Reflection;
using NUnit.Framework;
using RigForge.Authoring;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Tests
{
    /// <summary>Phys's menus, dialogs and hooks, which only the stand-in lets a test drive.</summary>
    public class PhysEditorTests : PhysYard
    {
        [TearDown]
        public void Forget() =>
            (EditorUtility.Answer, LayerMask.Names[31], EditorApplication.delayCall) = (_ => true, null, null);

        [Test]
        public void TheMenusWorkOnTheModelThePrefabAndAnInstance()
        {
            Export();
            Workshop.Choose("Phys/Set Up Physics", AssetDatabase.LoadAssetAtPath<GameObject>($"{Stem}.prefab"));
            Workshop.Choose("Phys/Open Report", Prefab);
            Assert.That(File.ReadAllText(EditorUtility.Opened), Contains.Substring("Lantern"));
            Workshop.Choose("Phys/Check Physics", Shop.Keep((GameObject)PrefabUtility.InstantiatePrefab(Prefab)));
            Assert.That(Shop.Console.Last(), Contains.Substring("Sign, passed"));
            Workshop.Choose("Phys/Tune Physics", Prefab);
            Assert.That(Shop.Console.Last(), Contains.Substring("Tuning"));

            byte[] checkedPage = File.ReadAllBytes(EditorUtility.Opened);
            Workshop.Choose("Phys/Open Report", Prefab);
            Assert.That(File.ReadAllBytes(EditorUtility.Opened).SequenceEqual(checkedPage));
            File.SetLastWriteTimeUtc(EditorUtility.Opened, System.DateTime.UnixEpoch);
            Workshop.Choose("Phys/Open Report", Prefab);
            Assert.That(File.ReadAllBytes(EditorUtility.Opened).SequenceEqual(checkedPage), Is.False, "exported since");
            Assert.DoesNotThrow(ScriptableObject.CreateInstance<PhysWindow>().OnGUI);

            Workshop.Choose("Phys/Check Physics", Shop.Keep(new GameObject("Other")));
            Shop.ExpectOneError("passport-missing");
        }

        [Test]
        public void TheWindowHasItsReportAgainAfterTheScriptsReload()
        {
            Selection.activeGameObject = PhysSetup.SetUp(Export()).Prefab;
            var before = ScriptableObject.CreateInstance<PhysWindow>();
            before.OnGUI();

            // A reload keeps even private fields, if Unity can serialize their type.
            var after = ScriptableObject.CreateInstance<PhysWindow>();
            var fields = typeof(PhysWindow).GetFields(BindingFlags.Instance | BindingFlags.NonPublic);
            foreach (var field in fields.Where(field => field.FieldType.IsSerializable && !field.IsNotSerialized))
            {
                field.SetValue(after, field.GetValue(before));
            }
            after.OnGUI();
            Assert.That(fields.Single(field => field.FieldType == typeof(PhysReport)).GetValue(after), Is.Not.Null);
        }

        [TestCase(false, 6)]
        [TestCase(true, 10)]
        public void TheProjectIsMatchedOnlyAfterADialog(bool answer, int iterations)
        {
            PhysSetup.SetUp(Export());
            string question = null;
            EditorUtility.Answer = text => (question = text) != null && answer;
            Workshop.Choose("Phys/Match Project Physics to Blender", Prefab);
            Assert.That(question, Contains.Substring("Default Solver Iterations: 6 to 10"));
            Assert.That(Physics.defaultSolverIterations, Is.EqualTo(iterations));
        }

        [Test]
        public void ANewExportIsNoticedWhenItIsImported()
        {
            PhysSetup.SetUp(Export());
            foreach (float mass in new[] { 4, 5 })
            {
                (EditorApplication.delayCall, Body("Sign")["mass"]) = (null, mass);
                Export();
                EditorApplication.delayCall();
                Assert.That(Shop.Console.Count(line => line.Contains("prefab-stale")), Is.EqualTo(mass - 4));
            }
        }

        [Test]
        public void OtherImportSettingsAreNoticedUntilItIsSetUpAgain()
        {
            Export();
            File.WriteAllText($"{Stem}.prefab.meta", "globalScale: 1\n");
            PhysSetup.SetUp(Path);
            File.WriteAllText($"{Stem}.prefab.meta", "globalScale: 1\r\n");
            Assert.That(Codes(PhysSetup.Review(Path)), Has.No.Member("model-changed"));

            EditorApplication.delayCall = null;
            File.WriteAllText($"{Stem}.prefab.meta", "globalScale: 100\n");
            PhysFiles.Write($"{Stem}.fbx", new byte[1]);
            EditorApplication.delayCall();
            Assert.That(Shop.Console.Last(), Contains.Substring("model-changed"));
            Assert.That(Codes(PhysSetup.Check(Path)), Has.Member("model-changed").And.No.Member("prefab-stale"));
            Assert.That(Codes(PhysSetup.SetUp(Path)), Has.No.Member("model-changed"));
        }

        [Test]
        public void ALayerThatTheProjectUsesIsPointedOut()
        {
            Body("Lantern")["collision_collections"] = Json.Parse("[3]");
            Assert.That(Codes(PhysSetup.SetUp(Export())), Has.No.Member("layer-in-use"));
            LayerMask.Names[31] = "Enemies";
            Assert.That(PhysSetup.SetUp(Path).ToString(), Contains.Substring("Enemies"));
        }

        [Test]
        public void AJointThatUnityLeavesInPlaceIsBrokenByItsForce()
        {
            var joint = Shop.Keep(new GameObject("Weight")).AddComponent<ConfigurableJoint>();
            (joint.breakForce, joint.currentForce) = (10, Vector3.up * 9);
            Assert.That(PhysRun.IsBroken(joint), Is.False);
            joint.currentForce = Vector3.up * 11;
            Assert.That(PhysRun.IsBroken(joint), Is.True);
        }
    }
}
