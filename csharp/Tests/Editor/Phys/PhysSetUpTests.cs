using System.IO;
using System.Linq;
using NUnit.Framework;
using RigForge.Authoring;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Tests
{
    public class PhysSetUpTests : PhysYard
    {
        [Test]
        public void ThePrefabHasOnlyUnitysComponentsAndStoredAssets()
        {
            var prefab = PhysDemo.CreateSign(Shop.Folder);
            Assert.That(prefab.GetComponentsInChildren<Rigidbody>(true).Select(body => (body.name, body.isKinematic)),
                Is.EqualTo(new[] { ("Post", true), ("Arm", true), ("Sign", false), ("Rod", false),
                    ("Lantern", false) }));
            Assert.That(prefab.GetComponentsInChildren<Component>(true).Select(part => part.GetType().Namespace),
                Is.All.EqualTo("UnityEngine"));
            Assert.That(prefab.GetComponentsInChildren<Collider>(true)
                .Select(each => AssetDatabase.GetAssetPath(each.sharedMaterial)),
                Is.All.EqualTo($"{Stem}.phys.asset"));
            Assert.That(prefab.GetComponentsInChildren<MeshRenderer>(true).Length, Is.EqualTo(5));
            Assert.That(Part<Transform>("Sign/Model").GetComponentsInChildren<Collider>(true), Is.Empty);
            Assert.That(Files(),
                Is.EquivalentTo(new[] { "Sign.passport.json", "Sign.prefab", "Sign.phys.prefab", "Sign.phys.asset" }));
        }

        [TestCase(0, 1f, 1f)]
        [TestCase(90, 100f, 100f)]
        [TestCase(180, -0.01f, 0.01f)]
        public void TheModelSitsOnItsBodiesWhateverTheImporterDid(float degrees, float scaleX, float scale)
        {
            Export();
            Edit(model => (model.localRotation, model.localScale, model.localPosition) =
                (Quaternion.AngleAxis(degrees, Vector3.right), new Vector3(scaleX, scale, scale), Vector3.up * scale),
                    $"{Stem}.prefab");
            PhysSetup.SetUp(Path);
            foreach (var body in Passport["bodies"].Items)
            {
                // One corner, which tells a mirrored or turned model from a right one.
                var (turn, corner) =
                    (body["placement"]["rotation"].ToRotation(), body["shape"]["bound_box"]["max"].ToVector());
                var inBlender = body["placement"]["location"].ToVector() + turn * corner;
                var shown = Part<Transform>($"{body["name"].Text}/Model/Cube").localToWorldMatrix.MultiplyPoint3x4(
                    Vector3.one * 0.5f);
                Assert.That((shown - FromBlender(inBlender.x, inBlender.y, inBlender.z)).magnitude, Is.LessThan(1e-4f),
                    body["name"].Text);
            }
        }

        [TestCase("Sign", "rename", "model-mismatch", "lacks Sign")]
        [TestCase("RigForge Marker Y", "rename", "model-mismatch", "lacks RigForge Marker Y")]
        [TestCase("Rod", "move", "model-mismatch", "Rod elsewhere")]
        [TestCase("RigForge Marker X", "move", "model-distorted", "Sign.prefab")]
        public void AModelOfAnotherExportIsRefusedByName(string node, string change, string code, string words)
        {
            Export();
            Edit(model =>
            {
                var changed = model.Find(node);
                (changed.name, changed.localPosition) = change == "move"
                    ? (node, changed.localPosition + Vector3.up * 0.01f) : ("Other", changed.localPosition);
            }, $"{Stem}.prefab");
            Assert.That(Check.Refused(code, () => PhysSetup.SetUp(Path)), Contains.Substring(words));
            Assert.That(Files().Length, Is.EqualTo(2));
        }

        [Test]
        public void AMissingModelOrPassportIsNamed()
        {
            Export();
            AssetDatabase.DeleteAsset($"{Stem}.prefab");
            Assert.That(Check.Refused("model-missing", () => PhysSetup.SetUp(Path)), Contains.Substring("Sign.prefab"));
            Check.Refused("passport-missing", () => PhysSetup.SetUp($"{Shop.Folder}/None.passport.json"));
            Check.Refused("passport-missing", () => PhysSetup.SetUp(null));
        }

        [Test]
        public void ADamagedOrNewerPassportIsNamed()
        {
            string text = File.ReadAllText(Export());
            File.WriteAllText(Path, text[..2000]);
            Assert.That(Check.Refused("passport-damaged", () => PhysSetup.SetUp(Path)),
                Contains.Substring(Path).And.Contains("cut off"));
            Passport["version"] = 2;
            Check.Refused("file-too-new", () => PhysSetup.SetUp(Export()));
        }

        [Test]
        public void APassportThatAnotherProgramHoldsIsNamed()
        {
            using var held = File.Open(Export(), FileMode.Open, FileAccess.ReadWrite, FileShare.None);
            Assert.That(Check.Refused("file-unreadable", () => PhysSetup.SetUp(Path)), Contains.Substring(Path));
        }

        [Test]
        public void EveryRefusalIsListedAndNothingIsMade()
        {
            Passport["world"]["enabled"] = false;
            Passport["model"]["objects"].Items[2]["hidden"] = true;
            Assert.That(PhysSetup.Review(Export()).Refusals.Select(each => each.Code),
                Is.EqualTo(new[] { "world-off", "object-hidden" }));
            foreach (var command in new TestDelegate[]
                { () => PhysSetup.SetUp(Path), () => PhysSetup.Check(Path), () => PhysSetup.Tune(Path),
                    () => PhysSetup.MatchProject(Path) })
            {
                Assert.That(Check.Refused("world-off", command), Contains.Substring("\nSign"));
            }
            Assert.That(Files().Length, Is.EqualTo(2));
        }

        [Test]
        public void AForeignPrefabIsNeverReplaced()
        {
            PrefabUtility.SaveAsPrefabAsset(Shop.Keep(new GameObject("Mine")), $"{Stem}.phys.prefab");
            byte[] before = File.ReadAllBytes($"{Stem}.phys.prefab");
            Assert.That(Check.Refused("foreign-file", () => PhysSetup.SetUp(Export())),
                Contains.Substring("Sign.phys.prefab"));
            Check.Refused("foreign-file", () => PhysSetup.Tune(Path));
            Assert.That(File.ReadAllBytes($"{Stem}.phys.prefab"), Is.EqualTo(before));
            Assert.That(Files().Length, Is.EqualTo(3));
        }

        [TestCase("asset")]
        [TestCase("anim")]
        public void NorIsAForeignAsset(string extension)
        {
            Animate("Sign");
            AssetDatabase.CreateAsset(new AnimationClip(), $"{Stem}.phys.{extension}");
            Assert.That(Check.Refused("foreign-file", () => PhysSetup.SetUp(Export())),
                Contains.Substring($"Sign.phys.{extension}"));
            Assert.That(Files().Length, Is.EqualTo(3));
        }

        [TestCase("\"version\": 1", "\"version\": 2", "file-too-new")]
        [TestCase("]}", "", "record-damaged")]
        public void ARecordThatCannotBeReadLeavesThePrefabAlone(string from, string to, string code)
        {
            PhysSetup.SetUp(Export());
            var importer = AssetImporter.GetAtPath($"{Stem}.phys.prefab");
            importer.userData = importer.userData.Replace(from, to);
            importer.SaveAndReimport();
            Check.Refused(code, () => PhysSetup.SetUp(Path));
        }

        [Test]
        public void SettingUpAgainKeepsWhatTheUserAddedAndTakesTheNewValues()
        {
            PhysSetup.SetUp(Export());
            var material = Part<Collider>("Post/Collider").sharedMaterial;
            Edit(root =>
            {
                var sign = root.Find("Sign").gameObject;
                new GameObject("Lettering").transform.SetParent(root.Find("Sign/Model"), false);
                sign.AddComponent<SphereCollider>().radius = 7;
                root.Find("Arm").gameObject.AddComponent<ConfigurableJoint>().breakForce = 123;
                sign.layer = 8;
                root.Find("Rod/Model").gameObject.SetActive(false);
            });
            int count = Prefab.GetComponentsInChildren<Component>(true).Length;
            Body("Sign")["mass"] = 9;
            Passport["bodies"].Items.ForEach(body => body["friction"] = 0);
            Export();
            for (int again = 0; again < 2; again++)
            {
                Assert.That(Codes(PhysSetup.SetUp(Path)), Has.No.Member("prefab-stale").And.No.Member("left-over"));
                Assert.That(Prefab.GetComponentsInChildren<Component>(true).Length, Is.EqualTo(count));
            }
            var joints = Part<Transform>("Arm").gameObject.GetComponents<ConfigurableJoint>();
            Assert.That((Part<Rigidbody>("Sign").mass, Part<SphereCollider>("Sign").radius, joints.Last().breakForce),
                Is.EqualTo((9f, 7f, 123f)));
            Assert.That(joints[0].connectedBody, Is.SameAs(Part<Rigidbody>("Sign")));
            Assert.That((Part<Transform>("Sign").gameObject.layer, Part<Transform>("Rod/Model").gameObject.activeSelf),
                Is.EqualTo((8, false)));
            Assert.That(Prefab.transform.Find("Sign/Model/Lettering"), Is.Not.Null);
            Assert.That((Part<Collider>("Post/Collider").sharedMaterial, material.staticFriction),
                Is.EqualTo((material, 0f)));
        }

        [TestCase(false)]
        [TestCase(true)]
        public void ABodyThatIsGoneGoesUnlessItHoldsSomethingOfTheUsers(bool holdsSomething)
        {
            PhysSetup.SetUp(Export());
            if (holdsSomething)
            {
                Edit(root => new GameObject("Flame").transform.SetParent(root.Find("Lantern"), false));
            }
            DropLantern();
            Assert.That(Codes(PhysSetup.SetUp(Export())).Contains("left-over"), Is.EqualTo(holdsSomething));
            Assert.That(Prefab.transform.Find("Lantern"), Is.Null);
            var flame = PhysSetup.SetUp(Path).Prefab.transform.Find("Lantern (left over)/Flame");
            Assert.That(flame != null && !flame.parent.gameObject.activeSelf, Is.EqualTo(holdsSomething));
        }

        [Test]
        public void AJointOrColliderThatIsGoneGoesWithItsAssets()
        {
            Body("Lantern")["shape"]["collision_shape"] = "CONE";
            PhysSetup.SetUp(Export());
            var mesh = Part<MeshCollider>("Lantern/Collider").sharedMesh;
            Assert.That(AssetDatabase.GetAssetPath(mesh), Is.EqualTo($"{Stem}.phys.asset"));
            var corners = mesh.vertices;
            Body("Lantern")["shape"]["collision_shape"] = "CYLINDER";
            PhysSetup.SetUp(Export());
            Assert.That(mesh.vertices, Is.Not.Empty.And.Not.EqualTo(corners));
            Assert.That(mesh.triangles.Max(), Is.EqualTo(mesh.vertices.Length - 1));
            Body("Lantern")["shape"]["collision_shape"] = "SPHERE";
            Passport["constraints"].Items.RemoveAt(2);
            PhysSetup.SetUp(Export());
            Assert.That(Part<Transform>("Lantern").GetComponentsInChildren<Collider>(true).Single(),
                Is.InstanceOf<SphereCollider>());
            Assert.That(Prefab.GetComponentsInChildren<Joint>(true).Length, Is.EqualTo(2));
            Assert.That(mesh == null);
        }

        [Test]
        public void TheUsersObjectIsNotTakenForANewBodyOfItsName()
        {
            DropLantern();
            PhysSetup.SetUp(Export());
            Edit(root => new GameObject("Lantern").transform.SetParent(root, false));
            Assert.That(Check.Refused("foreign-object", () => PhysDemo.CreateSign(Shop.Folder)),
                Contains.Substring("Lantern"));
            Assert.That(Part<Transform>("Lantern").childCount, Is.EqualTo(0));
        }

        [Test]
        public void AnAnimatedBodyGetsAClipThatMovesItAsBlenderDoes()
        {
            Animate("Sign");
            var instance = Shop.Keep(Object.Instantiate(PhysSetup.SetUp(Export()).Prefab, null));
            var animator = instance.GetComponent<Animator>();
            Assert.That((animator.updateMode, animator.animatePhysics, animator.cullingMode),
                Is.EqualTo((AnimatorUpdateMode.Fixed, true, AnimatorCullingMode.AlwaysAnimate)));
            float[] keys = Unpack(Body("Sign")["keys"]);
            foreach (int frame in new[] { 0, 7, 30 })
            {
                // Blender's bodies see the keys one step early.
                animator.runtimeAnimatorController.animationClips.Single().SampleAnimation(
                    instance, frame / 24f - 1 / 240f);
                var recorded = FromBlender(keys[7 * frame], keys[7 * frame + 1], keys[7 * frame + 2]);
                Assert.That((instance.transform.Find("Sign").position - recorded).magnitude, Is.LessThan(1e-4f));
            }
        }

        [Test]
        public void ABodyThatIsNoLongerAnimatedLeavesTheClip()
        {
            Animate("Sign");
            Animate("Rod");
            PhysSetup.SetUp(Export());
            (Body("Sign")["kinematic"], Body("Sign")["keys"]) = (false, Json.Null);
            var clip = PhysSetup.SetUp(
                Export()).Prefab.GetComponent<Animator>().runtimeAnimatorController.animationClips.Single();
            Assert.That(AnimationUtility.GetCurveBindings(clip).Select(binding => binding.path),
                Is.Not.Empty.And.All.EqualTo("Rod"));
            (Body("Rod")["kinematic"], Body("Rod")["keys"]) = (false, Json.Null);
            Assert.That(PhysSetup.SetUp(Export()).Prefab.TryGetComponent(out Animator _), Is.False);
        }

        [Test]
        public void CollisionCollectionsBecomeLayersThatExcludeEachOther()
        {
            PhysSetup.SetUp(Export());
            Body("Lantern")["collision_collections"] = Json.Parse("[3]");
            PhysSetup.SetUp(Export());
            bool Shuns(string one, string other) => ((int)Part<Collider>($"{one}/Collider").excludeLayers
                & (1 << Part<Collider>($"{other}/Collider").gameObject.layer)) != 0;
            Assert.That((Shuns("Lantern", "Sign"), Shuns("Sign", "Lantern"), Shuns("Sign", "Rod")),
                Is.EqualTo((true, true, false)));
        }

        [Test]
        public void DecomposingIsRememberedUntilItIsTurnedOff()
        {
            // Two tetrahedra, far apart.
            float[] corners = { 0, 0, 0, 0.1f, 0, 0, 0, 0.1f, 0, 0, 0, 0.1f };
            int[] faces = { 0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3 };
            Passport["meshes"] = Json.Array(new[] { Json.Object(
                ("name", "Pair"),
                ("vertices", Pack(corners.Concat(corners.Select(value => value - 0.3f)).ToArray())),
                ("triangles", Pack(faces.Concat(faces.Select(corner => corner + 4)).ToArray()))) });
            (Body("Lantern")["shape"]["collision_shape"], Body("Lantern")["shape"]["mesh"]) = ("MESH", 0);
            Export();
            int Pieces(bool? decompose) => PhysSetup.SetUp(Path, decompose).Prefab.transform.Find("Lantern")
                .GetComponentsInChildren<MeshCollider>(true).Select(piece => piece.name).Distinct().Count();
            Assert.That(new bool?[] { null, true, null, false }.Select(choice => Pieces(choice) > 1),
                Is.EqualTo(new[] { false, true, true, false }));
        }
    }
}
