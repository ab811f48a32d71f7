using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using UnityEditor;
using UnityEditor.Animations;

namespace RigForge.Authoring
{
    /// <summary>
    /// A hash of all that a profile was baked from. It goes by the files' contents, so it is the same
    /// on every machine and for every build target, which Unity's own dependency hash is not.
    /// </summary>
    internal static class Fingerprint
    {
        static readonly string[] NeverSources =
            { ".cs", ".unity", ".png", ".jpg", ".mat", ".shader", ".wav", ".RigForge.asset" };
        static readonly Dictionary<string, (DateTime Written, long Length, string Hash)> Hashes = new();

        public static bool MayBeSource(string path) =>
            !NeverSources.Any(end => path.EndsWith(end, StringComparison.Ordinal));

        public static string Of(CharacterProfile profile)
        {
            var files = profile.sourceGuids.Select(guid => AssetDatabase.GUIDToAssetPath(guid));
            var controllers = profile.layers.Select(layer => layer.controller).Distinct().OfType<AnimatorController>();
            var parts = files.SelectMany(path => new[] { OfFile(path), OfFile(path + ".meta") })
                .Append(OfFile(SettingsFile.PathOf(profile)))
                .Concat(controllers.Where(controller => controller != null)
                    .SelectMany(controller => OfController(controller, profile)))
                .Concat(profile.clips.Select(
                    clip => clip != null ? SharedWindows.RequestFor(clip).ToString() : "gone"));
            return Hash(Encoding.UTF8.GetBytes(string.Join("\n", parts)));
        }

        // Not its file, or each new transition would cost a bake.
        static IEnumerable<string> OfController(AnimatorController controller, CharacterProfile profile) =>
            controller.layers
            .Select(layer => $"{layer.blendingMode} {OfFile(AssetDatabase.GetAssetPath(layer.avatarMask))}")
            .Append(ClipCatalog.ClipsOf(controller).All(profile.clips.Contains) ? "" : "new clips");

        public static string OfFile(string path)
        {
            if (!File.Exists(path))
            {
                return "missing";
            }
            var file = new FileInfo(path);
            if (!Hashes.TryGetValue(path, out var known)
                || (known.Written, known.Length) != (file.LastWriteTimeUtc, file.Length))
            {
                // Version control may change the ends of lines.
                byte[] bytes = Array.FindAll(File.ReadAllBytes(path), value => value != '\r');
                Hashes[path] = known = (file.LastWriteTimeUtc, file.Length, Hash(bytes));
            }
            return known.Hash;
        }

        static string Hash(byte[] bytes)
        {
            using var hasher = SHA256.Create();
            return Convert.ToBase64String(hasher.ComputeHash(bytes));
        }
    }
}
