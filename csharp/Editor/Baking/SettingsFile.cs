using System;
using System.IO;
using RigForge.Core;
using UnityEditor;

namespace RigForge.Authoring
{
    /// <summary>A character's settings file, which the command line reads too.</summary>
    internal static class SettingsFile
    {
        public const string Suffix = ".rigforge.json";

        public static string PathOf(CharacterProfile profile)
        {
            string known = AssetDatabase.GUIDToAssetPath(profile.settingsGuid);
            string stem = Path.ChangeExtension(AssetDatabase.GetAssetPath(profile), null).Replace(".RigForge", "");
            return File.Exists(known) ? known : stem + Suffix;
        }

        /// <summary>With every default spelled out. A missing file gives the defaults.</summary>
        public static Json Read(string path)
        {
            try
            {
                return BakeJob.CompleteSettings(File.Exists(path) ? File.ReadAllBytes(path) : Array.Empty<byte>());
            }
            catch (RigForgeException error)
            {
                throw new RigForgeException(error.Reason.About(path));
            }
        }

        /// <summary>Writes valid settings, whole or not at all.</summary>
        public static void Write(string path, Json settings)
        {
            byte[] bytes = BakeJob.CompleteSettings(settings.ToBytes()).ToBytes();
            AssetFiles.MakeFolder(Path.GetDirectoryName(path));
            WholeFile.Write(path, bytes);
            AssetDatabase.ImportAsset(path);
        }
    }
}
