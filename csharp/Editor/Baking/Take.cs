using System.Linq;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>The animation in a model file that a clip was cut from. Trimming and splitting keep it.</summary>
    internal readonly struct Take
    {
        Take(AnimationClip clip)
        {
            string path = AssetDatabase.GetAssetPath(clip);
            (File, Name, Start) = ("", "", 0);
            if (AssetImporter.GetAtPath(path) is ModelImporter importer
                && CutsOf(importer).FirstOrDefault(cut => cut.name == clip.name) is { } own)
            {
                float first = importer.defaultClipAnimations.FirstOrDefault(
                    whole => whole.takeName == own.takeName)?.firstFrame ?? 0;
                (File, Name, Start) =
                    (AssetDatabase.AssetPathToGUID(path), own.takeName, (own.firstFrame - first) / clip.frameRate);
            }
        }

        /// <summary>A GUID; empty for a clip that was cut from nothing.</summary>
        public string File { get; }

        public string Name { get; }

        /// <summary>Where in it the clip starts, in seconds.</summary>
        public float Start { get; }

        public static Take Of(AnimationClip clip) => new(clip);

        /// <summary>An importer lists no clips until the user has edited one.</summary>
        public static ModelImporterClipAnimation[] CutsOf(ModelImporter importer) =>
            importer.clipAnimations.Length > 0 ? importer.clipAnimations : importer.defaultClipAnimations;
    }
}
