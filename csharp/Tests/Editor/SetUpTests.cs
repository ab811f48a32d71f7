using System;
using System.IO;
using System.Linq;
using NUnit.Framework;
using RigForge.Authoring;
using RigForge.Testing;
using UnityEditor;
using UnityEditor.Animations;
using UnityEditor.Build;
using UnityEngine;
using Object = UnityEngine.Object;

namespace RigForge.Tests
{
    public class SetUpTests
    {
        const string SetUp = "Hit/Set Up Selected Character";

        Workshop shop;
        GameObject fighter;

        CharacterProfile Profile => fighter.GetComponent<HitCharacter>().Profile;

        AnimationClip Slash => Workshop.Clip(fighter, "Slash");

        [SetUp]
        public void Open() => fighter = (shop = new Workshop()).Fighter();

        [TearDown]
        public void Close() => shop.Dispose();

        [Test]
        public void AModelOfTheSameNameIsNotBakedOverAnothersProfile()
        {
            byte[] baked = CharacterSetup.SetUp(fighter).Profile.bytes;
            var mirror = FighterModel.MirrorX;
            var namesake = shop.Keep(FighterModel.Create($"{shop.Folder}/Fighter.mesh", mirror, mirror));
            Check.Refused("profile-taken", () => CharacterSetup.SetUp(namesake));
            Assert.That(Profile.bytes, Is.SameAs(baked));
        }

        [Test]
        public void SettingUpTwiceAndRemovingChangesNothingOfTheUsers()
        {
            var own = new GameObject("Trail").AddComponent<SphereCollider>();
            own.transform.SetParent(Workshop.Bone(fighter, "Sword"), false);
            string[] before = Snapshot();
            Workshop.Choose(SetUp, fighter);
            var (character, profile, heard) = (fighter.GetComponent<HitCharacter>(), Profile, 0);
            character.Team = 5;
            character.OnHit.AddListener(_ => heard++);
            const string settings = "{ \"hit\": {\"hurtboxes\": 9} }";
            File.WriteAllText(SettingsFile.PathOf(profile), settings);

            Workshop.Choose(SetUp, own.gameObject);
            character.OnHit.Invoke(default);
            Assert.That((character.Team, heard, character.Profile), Is.EqualTo((5, 1, profile)));
            Assert.That(profile.Data.Hit.Hurtboxes.Count, Is.EqualTo(9));
            Assert.That(Snapshot(), Is.Not.EqualTo(before));
            Workshop.Choose("Remove From Selected Character", fighter);
            Assert.That(Snapshot(), Is.EqualTo(before));
            Assert.That(File.ReadAllText(SettingsFile.PathOf(profile)), Is.EqualTo(settings));
            Undo.PerformUndo();
            Assert.That(fighter.GetComponent<HitCharacter>().Team, Is.EqualTo(5));
        }

        [Test]
        public void WhatIsRefusedOrCancelledLeavesNothingBehind()
        {
            string[] files = Directory.GetFiles(shop.Folder);
            Check.Refused("cancelled", () => CharacterSetup.SetUp(
                fighter, new SetUpOptions { Progress = (stage, _) => stage != "Sampling the clips" }));
            Workshop.Choose(SetUp, shop.Keep(new GameObject("Crate")));
            shop.ExpectOneError("animator-missing");
            Assert.That(Directory.GetFiles(shop.Folder), Is.EqualTo(files));
            File.WriteAllText($"{shop.Folder}/Fighter.rfprofile", "not a profile");
            Check.Refused("wrong-file", () => CharacterSetup.SetUp(fighter));
            File.WriteAllText($"{shop.Folder}/Fighter.RigForge.asset", "the user's");
            Check.Refused("foreign-file", () => CharacterSetup.SetUp(fighter));
            Assert.That(fighter.GetComponent<HitCharacter>() == null);
        }

        [Test]
        public void OneClipAndItsEditedWindowWorkOnFiveBodiesAndAsAnOverride()
        {
            Workshop.Choose(SetUp, fighter);
            var controller =
                AnimatorController.CreateAnimatorControllerAtPathWithClip($"{shop.Folder}/Base.controller", Slash);
            var jab = Jab("Jab", 0.3f);
            AssetDatabase.CreateAsset(
                new AnimatorOverrideController(controller) { [Slash] = jab }, $"{shop.Folder}/Jab.overrideController");
            SharedWindows.Set(Profile, Slash, new EditedWindow("Called otherwise", 0.45f, 0.55f));
            SharedWindows.Set(Profile, jab, new EditedWindow("Sword", 0.25f, 0.35f));
            float lastReach = 0;
            foreach (float stretch in new[] { 0.6f, 0.8f, 1, 1.2f, 1.4f })
            {
                var body = shop.Keep(Object.Instantiate(fighter, null));
                Workshop.Bone(body, "RightForearm").localPosition *= stretch;
                Workshop.Bone(body, "RightHand").localPosition *= stretch;
                Workshop.Bone(body, "Chest").localPosition *= 2.2f - stretch;
                body.GetComponent<Animator>().runtimeAnimatorController = controller;
                body.GetComponent<HitCharacter>()
                    .Profile = AssetFiles.Create<CharacterProfile>($"{shop.Folder}/Body{stretch * 10:F0}.asset");
                var baked = CharacterSetup.SetUp(body).Profile.HitClipOf(Slash);
                Assert.That((baked.Windows.Single().Start, baked.Windows[0].End), Is.EqualTo((0.45f, 0.55f)));
                Assert.That(baked.FrameData.Reach, Is.GreaterThan(lastReach));
                lastReach = baked.FrameData.Reach;

                using var test = new AttackTest(body);
                foreach (var (clip, time) in new[] { (Slash, 0.51f), (jab, 0.3f) })
                {
                    using var puppet = new Puppet(body);
                    puppet.Pose(clip, time);
                    int tip = test.AddTarget(Workshop.Bone(puppet.Root.gameObject, "Sword")
                        .localToWorldMatrix.MultiplyPoint3x4(Vector3.up * 0.9f), 0.01f);
                    Assert.That(test.Play(clip, 15).Single(each => each.Target == tip).Hit.ClipTime,
                        Is.EqualTo(time).Within(0.01f));
                }
            }
        }

        [Test]
        public void ClipsOfOneNameAreToldApartAndAReimportKeepsAndFlagsEditedWindows()
        {
            var (early, late) = (Jab("Hero@Slash Early", 0.3f), Jab("Hero@Slash Late", 0.7f));
            early.name = late.name = "mixamo.com";
            var character = fighter.AddComponent<HitCharacter>();
            Array.ForEach(new[] { early, late }, character.ExtraClips.Add);
            Workshop.Choose(SetUp, fighter);
            Assert.That(Profile.HitClipOf(late).Name, Is.EqualTo("Slash Late"));
            Assert.That(Profile.HitClipOf(late).Windows[0].Start - Profile.HitClipOf(early).Windows[0].Start,
                Is.EqualTo(0.4f).Within(0.03f));

            SharedWindows.Set(Profile, early, new EditedWindow("Sword", 0.25f, 0.35f));
            Assert.That(Profiles.Bake(Profile).Warnings.Select(warning => warning.Code), Has.No.Member("blow-moved"));
            new BuildGuard().OnPreprocessBuild(null);
            Turn(early, 0.6f);
            EditorUtility.SetDirty(early);
            AssetDatabase.SaveAssets();
            Assert.Throws<BuildFailedException>(() => new BuildGuard().OnPreprocessBuild(null));
            Assert.Throws<AssertionException>(AttackAssert.ProfilesAreFresh);

            EditorApplication.delayCall();
            AttackAssert.ProfilesAreFresh();
            Assert.That(Profile.HitClipOf(early).Windows.Single().Start, Is.EqualTo(0.25f));
            Assert.That(shop.Console.Count(line => line.Contains("blow-moved")), Is.EqualTo(1));
        }

        [Test, Category("NeedsUnity")]
        public void AModelImporterKeepsEventsAndTellsOfATrim()
        {
            const string fixture = "../tests/fixtures/import/arm_blender42";
            Assume.That(File.Exists($"{fixture}.fbx"), "It runs in the repository's UnityProject.");
            string path = $"{shop.Folder}/Arm.fbx";
            File.Copy($"{fixture}.fbx", path);
            File.Copy($"{fixture}.rfrig", $"{shop.Folder}/Arm.rfrig");
            AssetDatabase.ImportAsset(path);
            var arm = shop.Keep((GameObject)PrefabUtility.InstantiatePrefab(AssetDatabase.LoadMainAssetAtPath(path)));
            if (!arm.TryGetComponent(out Animator _))
            {
                arm.AddComponent<Animator>();
            }
            var profile = CharacterSetup.SetUp(arm).Profile;
            float start = profile.Data.Hit.Clips[0].Windows[0].Start;
            ClipEvents.Write(profile);
            Assert.That(AnimationUtility.GetAnimationEvents(profile.Clips[0])[0].time, Is.EqualTo(start).Within(1e-3f));

            var importer = (ModelImporter)AssetImporter.GetAtPath(path);
            var cuts = importer.clipAnimations;
            cuts[0].firstFrame += 2;
            importer.clipAnimations = cuts;
            importer.SaveAndReimport();
            Assert.That(Profiles.Bake(profile).Profile.Data.Hit.Clips[0].Windows[0].Start,
                Is.EqualTo(start - 2 / profile.Clips[0].frameRate).Within(1e-3f));
        }

        [Test]
        public void EventsAreWrittenBesideTheUsersAndCanBeRead()
        {
            Workshop.Choose(SetUp, fighter);
            AnimationUtility.SetAnimationEvents(Slash, new[] { new AnimationEvent { functionName = "Open",
                time = 0.1f }, new AnimationEvent { functionName = "Shut", time = 0.9f } });
            string Events() =>
                string.Join(" ", AnimationUtility.GetAnimationEvents(Slash).Select(each => each.functionName));
            ClipEvents.Write(Profile);
            ClipEvents.Write(Profile);
            Assert.That(Events(), Is.EqualTo("Open RigForgeHitOn RigForgeHitOff Shut"));
            ClipEvents.Remove(Profile);
            Assert.That(Events(), Is.EqualTo("Open Shut"));
            ClipEvents.Read(Profile, "Open", "Shut");
            Profiles.Bake(Profile);
            AttackAssert.FrameData(fighter, Slash, startup: 6, active: 48, recovery: 18);
            Assert.Throws<AssertionException>(() => AttackAssert.FrameData(fighter, Slash, 24, 12, 36));
            AttackAssert.Reach(fighter, Slash, 1.4f, 2);
        }

        [Test]
        public void ScrubbingLeavesTheSceneAsItWas()
        {
            Workshop.Choose(SetUp, fighter);
            string[] before = Snapshot();
            var timeline = new WindowTimeline();
            timeline.Preview(fighter, Profile, Slash, new[] { new EditedWindow("Sword", 0.4f, 0.6f) });
            Assert.That(HitGizmos.PreviewedPath, Is.Not.Empty);
            Assert.That(Snapshot(), Is.Not.EqualTo(before));
            timeline.Close();
            Assert.That(Snapshot(), Is.EqualTo(before));
        }

        [Test]
        public void BatchModeSetsUpMeasuresAndGivesExitCodes()
        {
            string path = $"{shop.Folder}/Fighter.prefab";
            PrefabUtility.SaveAsPrefabAsset(fighter, path);
            int Run(string command) => Batch.Execute("Unity", "-rigforge", command, "-prefab", path);
            Assert.That(Run("measure"), Is.EqualTo(2));
            shop.ExpectOneError("profile-missing");
            Assert.That(new[] { Run("set-up-hit"), Run("check"), Run("measure") }, Is.All.EqualTo(0),
                shop.Console.Last());
            Assert.That(shop.Console.Last().Contains("Slash at 15 fps: RigForge misses 0.0%, a trigger "),
                shop.Console.Last());
            Assert.That(!shop.Console.Last().Contains("15 fps: RigForge misses 0.0%, a trigger 0.0%"));
            File.WriteAllText($"{shop.Folder}/Fighter.rigforge.json", "{}");
            Assert.That(Run("check"), Is.EqualTo(1));
            shop.ExpectOneError("profile-stale");
            Assert.That(new[] { Run("bake"), Run("remove") }, Is.All.EqualTo(0));
        }

        [Test]
        public void WritingAFileSparesItsBackupAndLeavesNoDraft()
        {
            string folder = $"{shop.Folder}/Written", path = $"{folder}/Settings.json";
            Directory.CreateDirectory($"{folder}/InTheWay");
            File.WriteAllText(path + "~", "mine");
            WholeFile.Write(path, new byte[1]);
            Check.Refused("write-failed", () => WholeFile.Write($"{folder}/InTheWay", new byte[1]));
            Assert.That(File.ReadAllText(path + "~"), Is.EqualTo("mine"));
            Assert.That(Directory.GetFiles(folder).Length, Is.EqualTo(2));
        }

        [Test]
        public void EventsAreNotWrittenWithoutHit()
        {
            var profile = CharacterSetup.SetUp(fighter, new SetUpOptions { Systems = Systems.Ragdoll }).Profile;
            Check.Refused("section-missing", () => ClipEvents.Write(profile));
        }

        /// <summary>The sword arm sweeps forwards around a moment.</summary>
        static void Turn(AnimationClip clip, float at)
        {
            clip.ClearCurves();
            var turns = Enumerable.Range(0, 31)
                .Select(key => Quaternion.AngleAxis(-120 * Mathf.Clamp((key / 30f - at) * 5 + 0.5f, 0, 1), Vector3.up));
            for (int axis = 0; axis < 4; axis++)
            {
                var keys = turns.Select(
                    (turn, key) => new Keyframe(key / 30f, new[] { turn.x, turn.y, turn.z, turn.w }[axis], 0, 0));
                clip.SetCurve("Root/Hips/Spine/Chest/RightClavicle/RightUpperArm", typeof(Transform),
                    $"localRotation.{"xyzw"[axis]}", new AnimationCurve(keys.ToArray()));
            }
        }

        AnimationClip Jab(string file, float at)
        {
            var clip = new AnimationClip { frameRate = 30 };
            Turn(clip, at);
            AssetDatabase.CreateAsset(clip, $"{shop.Folder}/{file}.anim");
            return clip;
        }

        string[] Snapshot() => fighter.GetComponentsInChildren<Component>(true)
            .Select(part =>
                $"{part.name} {part.GetType().Name} {part.transform.position.x} {part.transform.position.z}").ToArray();
    }
}
