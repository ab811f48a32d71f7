using System.IO;
using System.Linq;
using NUnit.Framework;
using RigForge.Authoring;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Tests
{
    /// <summary>The walking tests without Unity, and those that need the stand-in's own levers.</summary>
    public sealed class WalkingOnAScriptedAnimatorTests : WalkingTests
    {
        [Test]
        public void AMapThatWasNotMeasuredOnThisAnimatorSlidesAndTheReportSaysWhereItIsFrom()
        {
            var (measured, modelled) = (ForwardOnly(Shop, "Measured"), ForwardOnly(Shop, "Modelled"));
            Locomotion.Build(measured);
            Prepare(isTesting: false);
            var report = Locomotion.Build(modelled);
            Prepare(isTesting: true);
            Assert.That(report.Warnings[0].Code, Is.EqualTo("blend-not-played"));
            Assert.That(new LocoReport(report.Profile).Slide == null && !report.Profile.Data.Loco.IsMeasuredInUnity);
            var jog = Vector3.forward * 2.3f;
            Assert.That(Slides(jog, modelled).Mapped.Min(), Is.GreaterThan(2 * Slides(jog, measured).Mapped.Max()));
        }

        [Test]
        public void AClipThatPlaysAtAnotherSpeedIsNamedFirstAndItsFeetStillHold()
        {
            var fighter = ForwardOnly(Shop, "Hasty");
            ScriptedAnimator.Pace = 1.3f;
            var first = Locomotion.Build(fighter).Warnings[0];
            Assert.That(first.Code == "speed-differs" && first.Text.Contains("Walk_Forward"), first.Text);
            Assert.That(Slides(Vector3.forward * 1.5f, fighter).Mapped.Max(), Is.LessThan(20));
        }

        [Test]
        public void OnlyOtherStridesOrBuildingAgainCostASurvey()
        {
            var fighter = ForwardOnly(Shop, "Kept");
            var profile = Locomotion.Build(fighter).Profile;
            ScriptedAnimator.Updates = 0;
            CharacterSetup.SetUp(fighter);
            Assert.That(ScriptedAnimator.Updates == 0 && profile.Data.Loco.IsMeasuredInUnity
                && new LocoReport(profile).Slide != null);

            Workshop.Bone(fighter, "LeftShin").localPosition *= 1.01f;
            CharacterSetup.SetUp(fighter, new SetUpOptions { Systems = Systems.Loco });
            Assert.That(ScriptedAnimator.Updates, Is.GreaterThan(0));
            ScriptedAnimator.Updates = 0;
            Locomotion.Build(fighter);
            Assert.That(ScriptedAnimator.Updates, Is.GreaterThan(0));
        }

        [Test]
        public void ACancelledSurveyChangesNothing()
        {
            var fighter = ForwardOnly(Shop, "Cancelled");
            int objects = Library.ObjectCount;
            Check.Refused(
                "cancelled", () => Locomotion.Build(fighter, progress: (stage, _) => stage == "Playing the blend"));
            Assert.That(Directory.GetFiles(Shop.Folder, "Cancelled.RigForge.*"), Is.Empty);
            Assert.That((Library.ObjectCount, fighter.GetComponents<MonoBehaviour>().Length), Is.EqualTo((objects, 0)));
        }

        [Test]
        public void MoverAndLockYieldToAClipThatTravelsWhileRootMotionIsApplied()
        {
            var lunge = LungingFighter("Travels", out var fighter);
            lunge.motion.averageSpeed = Vector3.forward;
            var (applied, discarded) =
                (Spawn(Vector3.forward * 1.3f, of: fighter), Spawn(Vector3.forward, of: fighter));
            applied.GetComponent<Animator>().applyRootMotion = true;
            discarded.GetComponent<Animator>().Play(lunge.nameHash, 0, 0);
            AssertYields(applied, character => character.GetComponent<Animator>().Play(lunge.nameHash, 0, 0));
            Assert.That(discarded.PlayedVelocity.z, Is.GreaterThan(0.5f));
        }

        [Test]
        public void AModelGetsAnAvatarAndAPrefabThatWalksAndKeepsWhatTheUserAdds()
        {
            var body = ForwardOnly(Shop, "Hero");
            string path = $"{Shop.Folder}/Hero.fbx", prefabPath = $"{Shop.Folder}/Hero.RigForge.prefab";
            Object.DestroyImmediate(body.GetComponent<Animator>());
            var (model, importer) = (PrefabUtility.SaveAsPrefabAsset(body, path), new ModelImporter());
            AssetImporter.ByPath[path] = importer;
            PrefabUtility.SaveAsPrefabAsset(body, prefabPath);
            Check.Refused("foreign-file", () => Locomotion.Build(model));
            AssetDatabase.DeleteAsset(prefabPath);

            var report = Locomotion.Build(model);
            Assert.That((importer.avatarSetup, importer.Reimports),
                Is.EqualTo((ModelImporterAvatarSetup.CreateFromThisModel, 1)));
            Assert.That(report.Warnings.Any(warning => warning.Text.Contains("Create From This Model")));
            new BatchArguments(new[] { "-prefab", prefabPath }).EditPrefab(prefab =>
                prefab.AddComponent<SphereCollider>().GetComponent<LocoCharacter>().Demo = true);
            Assert.That(Batch.Execute("-rigforge", "build-locomotion", "-model", path), Is.EqualTo(Batch.Done));

            var character = Spawn(default, of: AssetDatabase.LoadAssetAtPath<GameObject>(prefabPath));
            Run(1);
            Assert.That(character.TryGetComponent(out SphereCollider _) && character.Profile == report.Profile);
            Assert.That(PlaysTheBlend(character) && character.transform.position.magnitude > 1);
            Assert.That(Batch.Execute("-rigforge", "build-locomotion", "-model", path, "-clips", "None.fbx"),
                Is.EqualTo(Batch.BadInput));
            Shop.ExpectOneError("None.fbx");
        }

        [Test]
        public void SettingAllSystemsUpGivesACharacterThatWalksWithClipsFromFilesBesideIt()
        {
            var fighter = ForwardOnly(Shop, "Split");
            var run = ClipCatalog.ClipsAt($"{Shop.Folder}/Split.asset").First(clip => clip.name == "Run_Forward");
            AssetDatabase.RemoveObjectFromAsset(run);
            AssetDatabase.CreateAsset(run, $"{Shop.Folder}/Split@Run.anim");
            var profile = CharacterSetup.SetUpAll(fighter).Profile;
            Assert.That((profile.systems, profile.strides.Length),
                Is.EqualTo((Systems.Hit | Systems.Loco | Systems.Ragdoll, 2)));
            Assert.That(Slides(Vector3.forward * 3, fighter).Locked.Max(), Is.LessThan(3));
        }

        [Test]
        public void ThePanelAndTheGizmosDrawAndChangeNothing()
        {
            var (character, settings) = (Spawn(Vector3.forward), SettingsFile.Read(SettingsFile.PathOf(Profile)));
            string before = settings.ToString();
            Run(0.5f);
            LocoGizmos.Draw(character, GizmoType.Selected);
            LocoGizmos.Draw(Prefab.GetComponent<LocoCharacter>(), GizmoType.Selected);
            new LocoPanel().Draw(null, character.gameObject, Profile, settings);
            Assert.That(settings.ToString(), Is.EqualTo(before));
        }

        protected override void Prepare(bool isTesting) =>
            (Animator.Scripted, ScriptedAnimator.Pace) =
                (isTesting ? ScriptedAnimator.ForLayersOf : null, 1);
    }
}
