using System;
using System.IO;
using System.Linq;
using NUnit.Framework;
using RigForge.Authoring;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace RigForge.Tests
{
    public class RagdollSetUpTests
    {
        const string Apply = "Ragdoll/Apply To Selected Character";

        Workshop shop;
        GameObject fighter;

        RagdollCharacter Ragdoll => fighter.GetComponent<RagdollCharacter>();

        [SetUp]
        public void Open() => fighter = (shop = new Workshop()).Fighter();

        [TearDown]
        public void Close() => shop.Dispose();

        [Test]
        public void ASwordsRigidbodyAndTheSettingsSurviveApplyingAgainAndRemoving()
        {
            var sword = Workshop.Bone(fighter, "Sword").gameObject.AddComponent<Rigidbody>();
            var before = fighter.GetComponentsInChildren<Component>(true);
            Workshop.Choose(Apply, fighter);
            Assert.That(shop.Console.Any(line => line.Contains("11 bodies and 10 joints")));
            (Ragdoll.SettleTime, Ragdoll.IsPowered) = (2, true);
            File.WriteAllText(SettingsFile.PathOf(Ragdoll.Profile),
                "{\"ragdoll\": {\"bodies\": 15, \"total_mass_kg\": 90}}");
            Workshop.Choose(Apply, sword.gameObject);
            var parts = Ragdoll.Profile.Data.Ragdoll.Parts;
            Assert.That((Ragdoll.SettleTime, Ragdoll.IsPowered, parts.Count), Is.EqualTo((2f, true, 15)));
            Assert.That(parts.Sum(part => part.Mass), Is.EqualTo(90).Within(0.01f));

            var window = ScriptableObject.CreateInstance<RigForgeWindow>();
            var settings = SettingsFile.Read(SettingsFile.PathOf(Ragdoll.Profile));
            string untouched = settings.ToString();
            DrawOutsideUnity(() => new RagdollPanel().Draw(window, fighter, Ragdoll.Profile, settings));
            Object.DestroyImmediate(window);
            Assert.That(settings.ToString(), Is.EqualTo(untouched));

            Workshop.Choose("Ragdoll/Remove From Selected Character", fighter);
            Assert.That(fighter.GetComponentsInChildren<Component>(true), Is.EqualTo(before));
            Undo.PerformUndo();
            Assert.That(Ragdoll.SettleTime, Is.EqualTo(2));
        }

        [Test]
        public void AForeignRigidbodyOrJointIsRefusedByNameAndNothingIsMade()
        {
            var body = Workshop.Bone(fighter, "LeftShin").gameObject.AddComponent<Rigidbody>();
            var joint = Workshop.Bone(fighter, "Head").gameObject.AddComponent<ConfigurableJoint>();
            string[] files = Directory.GetFiles(shop.Folder);
            string refusal = Check.Refused("foreign-body", SetUp);
            Assert.That(refusal.Contains("LeftShin") && refusal.Contains("Head"), refusal);
            Assert.That(body != null && joint != null && Ragdoll == null);
            Assert.That(Directory.GetFiles(shop.Folder), Is.EqualTo(files));
        }

        [Test]
        public void AnotherSkeletonIsRefusedButAnotherPoseOrSizeIsNot()
        {
            SetUp();
            byte[] bytes = Ragdoll.Profile.bytes;
            Workshop.Bone(fighter, "LeftShin").localPosition *= 1.1f;
            Assert.That(Check.Refused("skeleton-mismatch", SetUp).Contains("LeftShin"));
            Check.Refused("skeleton-mismatch", () => RagdollCheck.Run(fighter));
            Workshop.Bone(fighter, "LeftShin").localPosition *= 1 / 1.1f;
            Workshop.Bone(fighter, "Head").name = "Skull";
            Check.Refused("skeleton-mismatch", SetUp);
            Assert.That(Ragdoll.Profile.bytes, Is.SameAs(bytes));

            Workshop.Bone(fighter, "Skull").name = "Head";
            Ragdoll.Profile.Clips.First(clip => clip.name == "Kick").SampleAnimation(fighter, 0.4f);
            fighter.transform.localScale = Vector3.one * 1.5f;
            SetUp();
        }

        [Test]
        public void ACharacterWithoutSkinIsRefused()
        {
            Array.ForEach(fighter.GetComponentsInChildren<Renderer>(true), shown => shown.gameObject.SetActive(false));
            Check.Refused("ragdoll-needs-skin", SetUp);
        }

        [Test]
        public void BatchModeAppliesAndRemoves()
        {
            string path = $"{shop.Folder}/Hero.prefab";
            PrefabUtility.SaveAsPrefabAsset(fighter, path);
            int Run(string command) => Batch.Execute("-rigforge", command, "-prefab", path);
            bool HasRagdoll() =>
                AssetDatabase.LoadAssetAtPath<GameObject>(path).TryGetComponent(out RagdollCharacter _);
            Assert.That((Run("set-up-ragdoll"), HasRagdoll()), Is.EqualTo((0, true)));
            Assert.That((Run("remove-ragdoll"), HasRagdoll()), Is.EqualTo((0, false)));
            Assert.That(Run("check-ragdoll"), Is.EqualTo(2));
            shop.ExpectOneError("profile-missing");
        }

        [Test]
        public void R5TheSkinFollowsTheBodiesWhateverTheBonesScales(
            [Values("mirrored root", "mirrored bones", "scale 100")] string import)
        {
            var bones = import switch
            {
                "mirrored bones" => Matrix4x4.identity,
                "scale 100" => FighterModel.MirrorX
                    * Matrix4x4.TRS(Vector3.zero, Quaternion.AngleAxis(-90, Vector3.right), Vector3.one * 100),
                _ => FighterModel.MirrorX,
            };
            fighter = shop.Keep(FighterModel.Create($"{shop.Folder}/Import.asset", FighterModel.MirrorX, bones));
            fighter.transform.localScale = new Vector3(1, 1, import == "mirrored root" ? -1 : 1);
            SetUp();
            using var scene = new RagdollScene();
            scene.Add(Ragdoll);
            var skin = fighter.GetComponentsInChildren<SkinnedMeshRenderer>(true)[0].bones
                .Where(bone => bone.IsChildOf(Workshop.Bone(fighter, "Hips"))).ToArray();
            Vector3[] Marks() => skin.Select(bone => bone.localToWorldMatrix.MultiplyPoint3x4(
                new Vector3(0.1f, 0.2f, 0.3f) * (1 / Math.Abs(bone.lossyScale.y)))).ToArray();
            var (before, turn) = (Marks(), Quaternion.AngleAxis(100, new Vector3(1, 2, 3)));
            Ragdoll.GoLimp();
            scene.Step(1);
            foreach (var body in Ragdoll.Bodies)
            {
                (body.position, body.rotation) = (turn * body.position + Vector3.up, turn * body.rotation);
            }
            scene.Step(1);
            Assert.That(Marks().Zip(before, (now, was) => (turn * was + Vector3.up - now).magnitude).Max(),
                Is.LessThan(1e-4f));
        }

        // Unity's controls work only inside OnGUI.
        static void DrawOutsideUnity(Action draw)
        {
            if (Event.current != null)
            {
                draw();
            }
        }

        void SetUp() => CharacterSetup.SetUp(fighter, new SetUpOptions { Systems = Systems.Ragdoll });
    }
}
