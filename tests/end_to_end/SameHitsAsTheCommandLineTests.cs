using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using NUnit.Framework;
using RigForge.Authoring;
using RigForge.Core;
using RigForge.Testing;
using UnityEditor;
using UnityEngine;

namespace RigForge.Tests
{
    /// <summary>The fighter goes through the menu and the components, and through `rigforge hit`.</summary>
    public class SameHitsAsTheCommandLineTests
    {
        const float Radius = 0.08f;

        static readonly Vector3[] Targets = Enumerable.Range(0, 343)
            .Select(index => new Vector3(
                index % 7 * 0.37f - 1.13f, index / 7 % 7 * 0.23f + 0.41f, index / 49 * 0.41f - 0.33f)).ToArray();

        static readonly Lazy<Json> Expected = new(() =>
        {
            File.Copy(FighterModel.File, "Fighter.glb", overwrite: true);
            return RunCommandLine("Fighter.glb", Targets);
        });

        // Sampled in Unity, an import of the other handedness is another mesh, with capsules of its own.
        [TestCase("profile", "other handedness")]
        [TestCase("model", "other handedness")]
        public void AFileIsFittedToAnImportOfTheOtherHandedness(string source, string import) =>
            TheHitsAreTheSame(source, import);

        [Test]
        public void TheHitsAreTheSame([Values("unity", "profile", "model")] string source,
            [Values("usual", "mirrored", "scale 100")] string import)
        {
            var expected = Expected.Value["target_hits"].Items.ToDictionary(
                hit => $"{hit["clip"].Text} {hit["striker"].Text} {hit["target"].Int} {hit["time_s"].Float > 0.8f}",
                    hit => hit["time_s"].Float);
            var modelSpace = import == "other handedness" ? Matrix4x4.identity : FighterModel.MirrorX;
            var turned = Matrix4x4.TRS(Vector3.zero, Quaternion.AngleAxis(-90, Vector3.right), Vector3.one * 100);
            using var shop = new Workshop();
            var fighter = shop.Fighter(modelSpace, import == "scale 100" ? modelSpace * turned : modelSpace);
            fighter.transform.localScale = new Vector3(import == "mirrored" ? -1 : 1, 1, 1);
            var toWorld = fighter.transform.localToWorldMatrix * modelSpace;
            if (source == "profile")
            {
                File.Copy("baked/Fighter.rfprofile", $"{shop.Folder}/Fighter.rfprofile");
            }
            if (source == "model")
            {
                File.Copy("Fighter.glb", $"{shop.Folder}/Fighter.glb");
                CharacterSetup.SetUp(fighter, new SetUpOptions { SourceFile = $"{shop.Folder}/Fighter.glb" });
            }
            // Unity's clips have no place for the markers of Bash.
            const string markers = "[{'name': 'hit_on', 'time_s': 0.41}, {'name': 'hit_off', 'time_s': 0.62}]";
            File.WriteAllText($"{shop.Folder}/Fighter.rigforge.json",
                $"{{'hit': {{'clips': {{'Bash': {{'markers': {markers}}}}}}}}}".Replace('\'', '"'));
            Workshop.Choose("Hit/Set Up Selected Character", fighter);

            var profile = fighter.GetComponent<HitCharacter>().Profile;
            var errors = new BakeReport(profile).StrikerErrorsMm.Values;
            Assert.That(errors.Count, Is.EqualTo(source == "unity" ? 0 : 3));
            Assert.That(errors, Is.All.LessThan(0.5f));
            using var test = new AttackTest(fighter);
            Array.ForEach(Targets, target => test.AddTarget(toWorld.MultiplyPoint3x4(target), Radius));
            var found = profile.Clips.Where(clip => profile.HitClipOf(clip).IsAttack)
                .SelectMany(clip => test.Play(clip, 15, 0.25f))
                .ToDictionary(
                    each => $"{each.Hit.Clip.name} {each.Hit.Striker} {each.Target} {each.Hit.ClipTime > 0.8f}", each =>
                    each.Hit.ClipTime);
            Assert.That(expected.Count, Is.GreaterThan(50));
            Assert.That(found.Keys.Except(expected.Keys).Concat(expected.Keys.Except(found.Keys)).ToArray(), Is.Empty);
            float apart = found.Max(hit => Math.Abs(hit.Value - expected[hit.Key]));
            Console.WriteLine(
                $"{source}, {import}: {found.Count} hits within {apart * 1000:F3} ms; "
                + $"strikers within {errors.DefaultIfEmpty().Max():F3} mm");
            Assert.That(apart, Is.LessThan(0.001f));
        }

        [Test]
        public void ARigFileFromBlenderGivesItsStrikerMarkersAndHits([Values(1f, 100f)] float boneScale)
        {
            const string fixture = "fixtures/arm_blender42";
            var targets = Enumerable.Range(0, 8000).Select(
                index => new Vector3(index % 20 - 9.5f, index / 20 % 20 + 0.3f, index / 400 - 9.5f) * 0.13f).ToArray();
            var expected = RunCommandLine($"{fixture}.rfrig", targets)["target_hits"].Items
                .ToDictionary(hit => hit["target"].Int, hit => hit["time_s"].Float);
            using var shop = new Workshop();
            var boneSpace = FighterModel.MirrorX * Matrix4x4.Scale(Vector3.one * boneScale);
            var arm = shop.Keep(
                FighterModel.Create($"{shop.Folder}/Arm.asset", FighterModel.MirrorX, boneSpace, $"{fixture}.glb"));
            AssetDatabase.LoadAssetAtPath<AnimationClip>($"{shop.Folder}/Arm.asset").frameRate = 24;
            File.Copy($"{fixture}.rfrig", $"{shop.Folder}/Arm.rfrig");
            Workshop.Choose("Hit/Set Up Selected Character", arm);

            // Only the rig file calls the sword Blade.
            float error = new BakeReport(arm.GetComponent<HitCharacter>().Profile).StrikerErrorsMm["Blade"];
            using var test = new AttackTest(arm);
            Array.ForEach(targets, target => test.AddTarget(FighterModel.MirrorX.MultiplyPoint3x4(target), Radius));
            var found = test.Play(Workshop.Clip(arm, "Swing"), 15, 0.25f);
            Assert.That(expected.Count, Is.GreaterThan(10));
            Assert.That(found.Select(each => each.Target).ToArray(), Is.EquivalentTo(expected.Keys));
            float apart = found.Max(each => Math.Abs(each.Hit.ClipTime - expected[each.Target]));
            Console.WriteLine(
                $"rig file: {expected.Count} hits within {apart * 1000:F3} ms; striker within {error:F3} mm");
            Assert.That(apart, Is.LessThan(0.001f));
            Assert.That(error, Is.LessThan(0.5f));
        }

        [Test]
        public void AFileWhoseBonesHaveOtherNamesIsFittedByPlace()
        {
            using var shop = new Workshop();
            var (fighter, file) = (shop.Fighter(), Json.Parse(File.ReadAllBytes("fighter.rfprofile")));
            file["skeleton"]["bones"].Items.ForEach(bone => bone["name"] = "bone");
            File.WriteAllBytes($"{shop.Folder}/Fighter.rfprofile", file.ToBytes());
            var errors = CharacterSetup.SetUp(fighter).StrikerErrorsMm.Values;
            Assert.That(errors.Count(error => error < 0.5f), Is.EqualTo(3));
        }

        [Test]
        public void AnotherSkeletonIsRefusedAndARigWithoutSkinIsFittedOnARecordedFrame()
        {
            using var shop = new Workshop();
            var fighter = shop.Fighter();
            File.WriteAllBytes($"{shop.Folder}/Fighter.rfprofile", File.ReadAllBytes("fighter.rfprofile"));
            var shin = Workshop.Bone(fighter, "LeftShin");
            shin.localPosition *= 2;
            Check.Refused("skeleton-mismatch", () => CharacterSetup.SetUp(fighter));
            shin.localPosition *= 0.5f;

            var clips = AssetDatabase.LoadAllAssetRepresentationsAtPath($"{shop.Folder}/Fighter.asset")
                .OfType<AnimationClip>();
            clips.First(clip => clip.name == "Kick").SampleAnimation(fighter, 0.4f);
            Workshop.Bone(fighter, "Body").gameObject.SetActive(false);
            Assert.That(CharacterSetup.SetUp(fighter).StrikerErrorsMm["Sword"], Is.LessThan(0.5f));
        }

        static Json RunCommandLine(string model, Vector3[] centers)
        {
            var targets = centers.Select(
                at => Json.Object(("center", Json.Array(new Json[] { at.x, at.y, at.z })), ("radius", Radius)));
            File.WriteAllBytes("targets.json", Json.Array(targets).ToBytes());
            string program = Environment.GetEnvironmentVariable("RIGFORGE");
            string arguments =
                $"hit {model} --targets targets.json --fps 15 --phase 0.25 --no-measure --json --out baked";
            using var process = Process.Start(new ProcessStartInfo(program, arguments)
            {
                RedirectStandardOutput = true,
                UseShellExecute = false,
            });
            return Json.Parse(process.StandardOutput.ReadToEnd());
        }
    }
}
