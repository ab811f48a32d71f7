using System.Linq;
using NUnit.Framework;
using RigForge.Authoring;
using UnityEditor;
using UnityEngine;

namespace RigForge.Tests
{
    /// <summary>The fighter's file has the stand-in's importer, which keeps settings and imports nothing.</summary>
    public class ModelImporterTests
    {
        Workshop shop;
        ModelImporter importer;
        CharacterProfile profile;
        AnimationClip slash, chop;

        [SetUp]
        public void Open()
        {
            var fighter = (shop = new Workshop()).Fighter();
            profile = CharacterSetup.SetUp(fighter).Profile;
            (slash, chop) = (Workshop.Clip(fighter, "Slash"), Workshop.Clip(fighter, "Chop"));
            AssetImporter.ByPath[AssetDatabase.GetAssetPath(slash)] = importer =
                new ModelImporter { Takes = profile.Clips.Select(clip => Cut(clip.name, clip.name, 1)).ToArray() };
        }

        [TearDown]
        public void Close() => shop.Dispose();

        [Test]
        public void EditedWindowsFollowATrimAndASplit()
        {
            SharedWindows.Set(
                profile, slash, new EditedWindow("Sword", 0.4f, 0.5f), new EditedWindow("Sword", 0.9f, 1));
            Profiles.Bake(profile);
            importer.clipAnimations = new[] { Cut("Slash", "Slash", 7), Cut("Chop", "Slash", 22) };
            Assert.That(!Profiles.IsFresh(profile));
            Profiles.Bake(profile);
            Assert.That(profile.HitClipOf(slash).Windows.Select(window => window.Start),
                Is.EqualTo(new[] { 0.2f, 0.7f }).Within(1e-5f));
            Assert.That(profile.HitClipOf(chop).Windows.Single().Start, Is.EqualTo(0.2f).Within(1e-5f));
        }

        [Test]
        public void EventsAreWrittenInSharesOfTheClipAndNoClipOrEventOfTheUsersIsLost()
        {
            AnimationEvent[] Events() => importer.clipAnimations.Single(cut => cut.name == "Slash").events;
            importer.Takes.Single(cut => cut.name == "Slash").events =
                new[] { new AnimationEvent { functionName = "Whoosh", time = 0.1f } };
            ClipEvents.Write(profile);
            ClipEvents.Write(profile);
            Assert.That((importer.clipAnimations.Length, importer.Reimports), Is.EqualTo((profile.Clips.Count, 2)));
            Assert.That(Events().Select(each => each.functionName),
                Is.EqualTo(new[] { "Whoosh", "RigForgeHitOn", "RigForgeHitOff" }));
            Assert.That(Events()[1].time * slash.length,
                Is.EqualTo(profile.HitClipOf(slash).Windows[0].Start).Within(1e-5f));
            ClipEvents.Remove(profile);
            Assert.That(Events().Single().functionName, Is.EqualTo("Whoosh"));
        }

        static ModelImporterClipAnimation Cut(string name, string take, float firstFrame) =>
            new() { name = name, takeName = take, firstFrame = firstFrame };
    }
}
