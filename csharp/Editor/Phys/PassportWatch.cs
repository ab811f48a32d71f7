using System;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>Says when a new export, or other import settings, leave a prefab behind.</summary>
    internal sealed class PassportWatch : AssetPostprocessor
    {
        static void OnPostprocessAllAssets(
            string[] imported, string[] deleted, string[] moved, string[] movedFrom, bool didDomainReload)
        {
            var exported = imported.Where(
                path => PhysFiles.IsPassport(path) || path.EndsWith(".fbx", StringComparison.OrdinalIgnoreCase));
            foreach (string passport in exported.Select(PhysFiles.PassportOf).Where(path => path != null).Distinct())
            {
                // Assets may not be loaded while an import is under way.
                EditorApplication.delayCall += () => Menus.Run("Review Passport", () => Warn(passport));
            }
        }

        static void Warn(string passport)
        {
            if (File.Exists(passport) && File.Exists(new PhysFiles(passport).Prefab))
            {
                var report = PhysSetup.Review(passport);
                var behind = report.Notes.Where(note => note.Code is "prefab-stale" or "model-changed");
                foreach (var message in report.Refusals.Concat(behind))
                {
                    Debug.LogWarning($"RigForge: {message.About(passport)}", report.Prefab);
                }
            }
        }
    }
}
