using System.Linq;
using NUnit.Framework;
using RigForge.Authoring;
using UnityEditor;
using UnityEngine;

namespace RigForge.Tests
{
    /// <summary>What would replace the open scene in Unity, or needs a GUI event or another process there.</summary>
    public class StandInOnlyTests
    {
        [Test]
        public void TheDemoIsBuiltAndTheWindowAndGizmosDrawItWithoutChangingIt()
        {
            using var shop = new Workshop();
            Workshop.Choose("Build Demo Scene", null);
            var fighters = Resources.FindObjectsOfTypeAll<HitCharacter>()
                .Where(each => !EditorUtility.IsPersistent(each.gameObject)).ToList();
            fighters.ForEach(each => shop.Keep(each.gameObject));
            Assert.That(fighters.Select(each => each.name), Is.EqualTo(new[] { "Attacker", "Defender" }));
            Workshop.Choose("Window", fighters[0].gameObject);
            Resources.FindObjectsOfTypeAll<RigForgeWindow>().Single().OnGUI();
            HitGizmos.DrawCharacter(fighters[0], GizmoType.Selected);
            Assert.That(Profiles.IsFresh(fighters[1].Profile));
            new Samples.SlashTests().TheSlashHitsAheadAndNotBehind();
            new Samples.SlashTests().TheMoveListHolds();
            AssetDatabase.DeleteAsset("Assets/RigForge Demo");
        }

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

        [Test, Category("NoLibrary")]
        public void SettingUpInPlayModeIsRefused()
        {
            using var shop = new Workshop();
            Check.Refused("in-play-mode", () => CharacterSetup.SetUp(shop.Fighter()));
        }
    }
}
