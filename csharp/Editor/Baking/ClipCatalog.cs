using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>
    /// The clips that a character may play. They are known by asset. Each also has a name of its own
    /// for the settings file and for messages, which it keeps when the asset is renamed.
    /// </summary>
    internal sealed class ClipCatalog
    {
        public ClipCatalog(
            GameObject root, string model, IEnumerable<RuntimeAnimatorController> controllers, CharacterProfile earlier)
        {
            // Other instances may play what was baked before.
            for (int index = 0; earlier != null && index < earlier.clips.Length; index++)
            {
                Add(earlier.clips[index], earlier.clipNames[index]);
            }
            var own = model.Length > 0 ? FilesOf(model).SelectMany(ClipsAt) : null;
            var extra = root.TryGetComponent(out HitCharacter character) ? character.ExtraClips : null;
            var walks = root.TryGetComponent(out LocoCharacter walker) ? walker.ExtraClips : null;
            var playing = root.GetComponent<Animator>().runtimeAnimatorController;
            var all = new[] { own, controllers.SelectMany(ClipsOf), playing != null ? playing.animationClips : null,
                extra, walks }
                .Where(clips => clips != null).SelectMany(clips => clips).Where(IsSource).Distinct().ToList();
            foreach (var clip in all)
            {
                // Mixamo gives every clip one name, and Blender puts the armature's in front.
                bool isTelling = clip.name != "mixamo.com" && all.Count(other => other.name == clip.name) == 1;
                string file = Path.GetFileNameWithoutExtension(AssetDatabase.GetAssetPath(clip)).Split('@').Last();
                Add(clip, isTelling || file.Length == 0 ? clip.name.Split('|').Last() : file);
            }
        }

        public List<AnimationClip> Clips { get; } = new();

        public List<string> Names { get; } = new();

        public static RuntimeAnimatorController[] ControllersOf(GameObject root, CharacterProfile earlier) =>
            (earlier != null
                ? earlier.layers.Select(layer => layer.controller) : Enumerable.Empty<RuntimeAnimatorController>())
                .Append(AnimatorClips.BaseOf(root.GetComponent<Animator>().runtimeAnimatorController))
                .Where(controller => controller != null).Distinct().ToArray();

        /// <summary>
        /// A controller's clips, and those of every override controller in the project that rests on it.
        /// </summary>
        public static IEnumerable<AnimationClip> ClipsOf(RuntimeAnimatorController controller) =>
            AssetFiles.All<AnimatorOverrideController>().Where(over => AnimatorClips.BaseOf(over) == controller)
                .Prepend(controller).SelectMany(each => each.animationClips).Where(IsSource);

        public static IEnumerable<AnimationClip> ClipsAt(string path) =>
            AssetDatabase.LoadAllAssetRepresentationsAtPath(path).Prepend(AssetDatabase.LoadMainAssetAtPath(path))
                .OfType<AnimationClip>();

        /// <summary>The profile that a stride is a part of; null for any other motion.</summary>
        public static CharacterProfile MakerOf(Motion motion) =>
            motion != null && AssetDatabase.GetAssetPath(motion) is var path
                && path.EndsWith(".asset", StringComparison.Ordinal)
                ? AssetDatabase.LoadMainAssetAtPath(path) as CharacterProfile : null;

        // Strides come out of a bake, so they must not go into one.
        static bool IsSource(AnimationClip clip) => clip != null && MakerOf(clip) == null;

        /// <summary>Unity's own rule: the clips of Hero@Run.fbx belong to Hero.fbx.</summary>
        static IEnumerable<string> FilesOf(string model) => Directory
            .GetFiles(Path.GetDirectoryName(model), Path.GetFileNameWithoutExtension(model) + "@*")
            .Where(file => !file.EndsWith(".meta", StringComparison.Ordinal))
            .Select(file => file.Replace('\\', '/')).OrderBy(file => file, StringComparer.Ordinal).Prepend(model);

        void Add(AnimationClip clip, string name)
        {
            if (clip == null || Clips.Contains(clip))
            {
                return;
            }
            string unique = name;
            for (int number = 2; unique.Length == 0 || Names.Contains(unique); number++)
            {
                unique = $"{name} {number}";
            }
            Clips.Add(clip);
            Names.Add(unique);
        }
    }
}
