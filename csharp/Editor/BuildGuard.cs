using System.Linq;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace RigForge.Authoring
{
    /// <summary>Stops a player build that would ship a stale profile.</summary>
    internal sealed class BuildGuard : IPreprocessBuildWithReport
    {
        public int callbackOrder => 0;

        public void OnPreprocessBuild(BuildReport report)
        {
            if (Profiles.Stale().Select(Profiles.StaleMessage).ToList() is { Count: > 0 } messages)
            {
                throw new BuildFailedException($"RigForge: {string.Join("\n", messages)}");
            }
        }
    }
}
