using System.Linq;
using UnityEditor;

namespace RigForge.Authoring
{
    /// <summary>Bakes again after a reimport, and frees what is native before scripts reload.</summary>
    internal sealed class EditorHooks : AssetPostprocessor
    {
        [InitializeOnLoadMethod]
        static void Subscribe()
        {
            AssemblyReloadEvents.beforeAssemblyReload += Driver.Shutdown;
            EditorApplication.playModeStateChanged += change =>
            {
                if (change == PlayModeStateChange.EnteredEditMode)
                {
                    Driver.Shutdown();
                    BakeSoon();
                }
            };
        }

        static void OnPostprocessAllAssets(
            string[] imported, string[] deleted, string[] moved, string[] movedFrom, bool didDomainReload)
        {
            // A reload forgets a bake that was waiting, as when scripts and models are pulled together.
            if (didDomainReload || imported.Concat(deleted).Any(Fingerprint.MayBeSource))
            {
                BakeSoon();
            }
        }

        // Assets may not be made or saved while an import is under way.
        static void BakeSoon()
        {
            EditorApplication.delayCall -= BakeStale;
            EditorApplication.delayCall += BakeStale;
        }

        static void BakeStale()
        {
            if (!EditorApplication.isPlayingOrWillChangePlaymode)
            {
                Menus.Run("Bake Profiles", () => Profiles.BakeStale(Menus.ShowProgress));
            }
        }
    }
}
