using System.Collections.Generic;
using System.IO;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEditor.Animations;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>
    /// What a prefab refers to, stored as plain assets. Each is changed in place, so it keeps its
    /// references.
    /// </summary>
    internal static class PhysAssets
    {
        /// <summary>Stores fresh materials and meshes, and gives the root's colliders the stored ones.</summary>
        public static void StoreShared(string path, IEnumerable<Object> fresh, GameObject root)
        {
            if (!File.Exists(path))
            {
                // Any material or mesh may go one day, and a file's first object cannot.
                AssetDatabase.CreateAsset(
                    new TextAsset("The physics materials and collider meshes of a prefab."), path);
                PhysFiles.Record(path);
            }
            var before = AssetDatabase.LoadAllAssetRepresentationsAtPath(path)
                .Where(each => each is Mesh or PhysicsMaterial).ToList();
            var namesakes = before.ToLookup(each => (each.GetType(), each.name));
            var stored = fresh.ToDictionary(
                each => each, each => Store(each, namesakes[(each.GetType(), each.name)], path));
            var used = new HashSet<Object>();
            T Use<T>(T asset) where T : Object
            {
                asset = asset != null ? (T)stored.GetValueOrDefault(asset, asset) : null;
                used.Add(asset);
                return asset;
            }
            foreach (var collider in root.GetComponentsInChildren<Collider>(true))
            {
                collider.sharedMaterial = Use(collider.sharedMaterial);
                if (collider is MeshCollider mesh)
                {
                    mesh.sharedMesh = Use(mesh.sharedMesh);
                }
            }
            foreach (var unused in before.Except(used))
            {
                AssetDatabase.RemoveObjectFromAsset(unused);
                Object.DestroyImmediate(unused);
            }
            EditorUtility.SetDirty(AssetDatabase.LoadMainAssetAtPath(path));
        }

        /// <summary>
        /// Stores a plan's tracks as a clip, and has the Animator play it unless it has a controller.
        /// </summary>
        public static void StoreKeys(PhysFiles files, Json plan, Animator animator)
        {
            var clip = AssetDatabase.LoadAssetAtPath<AnimationClip>(files.Clip);
            if (clip == null)
            {
                AssetDatabase.CreateAsset(clip = new AnimationClip(), files.Clip);
                PhysFiles.Record(files.Clip);
            }
            var keyed = plan["tracks"].Map(track => plan["bodies"].Items[track["body"].Int]["name"]);
            foreach (string body in PhysFiles.RecordOf(files.Clip)["bodies"].Map(it => it.Text)
                .Except(keyed.Select(it => it.Text)))
            {
                KeyCurves.Erase(body, clip);
            }
            KeyCurves.Write(plan, clip);
            EditorUtility.SetDirty(clip);
            AssetDatabase.SaveAssetIfDirty(clip);
            PhysFiles.Record(files.Clip, ("bodies", Json.Array(keyed)));

            if (animator.runtimeAnimatorController == null)
            {
                if (!File.Exists(files.Controller))
                {
                    AnimatorController.CreateAnimatorControllerAtPathWithClip(files.Controller, clip);
                    AssetDatabase.SaveAssets();
                    PhysFiles.Record(files.Controller);
                }
                animator.runtimeAnimatorController =
                    AssetDatabase.LoadAssetAtPath<AnimatorController>(files.Controller);
            }
        }

        static Object Store(Object fresh, IEnumerable<Object> namesakes, string path)
        {
            if (namesakes.FirstOrDefault() is not { } kept)
            {
                AssetDatabase.AddObjectToAsset(fresh, path);
                return fresh;
            }
            if (fresh is Mesh source && kept is Mesh mesh)
            {
                // Only a mesh's own setters are sure to make its colliders cook it again.
                mesh.Clear();
                (mesh.indexFormat, mesh.vertices) = (source.indexFormat, source.vertices);
                mesh.triangles = source.triangles;
            }
            else
            {
                EditorUtility.CopySerialized(fresh, kept);
            }
            EditorUtility.SetDirty(kept);
            return kept;
        }
    }
}
