using System.Collections.Generic;
using System.IO;
using System.Linq;
using NUnit.Framework;
using RigForge.Authoring;

namespace RigForge.Samples
{
    /// <summary>One test for each passport in the project: its prefab is up to date, and moves as in Blender.</summary>
    [Category("NeedsUnity")]
    public class PropTests
    {
        static IEnumerable<string> Passports =>
            Directory.GetFiles("Assets", "*.passport.json", SearchOption.AllDirectories);

        [TestCaseSource(nameof(Passports))]
        public void ItMovesAsInBlender(string passport)
        {
            var report = PhysSetup.Check(passport);
            Assert.That(report.Notes.Where(note => note.Code is "not-set-up" or "prefab-stale"), Is.Empty);
            Assert.That(report.Passed, Is.True, report.ToString());
        }
    }
}
