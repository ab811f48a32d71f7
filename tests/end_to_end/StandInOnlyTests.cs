using NUnit.Framework;
using RigForge.Authoring;
using UnityEditor;
using UnityEngine;

namespace RigForge.Tests
{
    /// <summary>What would replace the open scene in Unity, or needs a GUI event or another process there.</summary>
    public class StandInOnlyTests
    {
        [Test, Category("NoLibrary")]
        public void AMissingLibraryIsOneMessageForAllActorsAndFrames()
        {
            using var shop = new Workshop();
            for (int frame = 0; frame < 10; frame++)
            {
                shop.Keep(new GameObject("Target")).AddComponent<HitTarget>();
                Driver.Step(0.02f);
            }
            shop.ExpectOneError("library-missing");
        }

        [Test]
        public void APrefabThatUnityWillNotSaveFailsTheCommand()
        {
            using var shop = new Workshop();
            string path = PrefabUtility.Unsavable = $"{shop.Folder}/Fighter.prefab";
            PrefabUtility.SaveAsPrefabAsset(shop.Fighter(), path);
            Assert.That(Batch.Execute("Unity", "-rigforge", "fit-weapon", "-prefab", path), Is.EqualTo(2));
            shop.ExpectOneError("write-failed");
        }

        [Test, Category("NoLibrary")]
        public void SettingUpInPlayModeIsRefused()
        {
            using var shop = new Workshop();
            Check.Refused("in-play-mode", () => CharacterSetup.SetUp(shop.Fighter()));
            const string Passport = "Assets/Sign.passport.json";
            Check.Refused("in-play-mode", () => PhysSetup.SetUp(Passport));
            Check.Refused("in-play-mode", () => PhysSetup.Check(Passport));
            Check.Refused("in-play-mode", () => PhysSetup.Tune(Passport));
            Check.Refused("in-play-mode", () => PhysSetup.MatchProject(Passport));
        }
    }
}
