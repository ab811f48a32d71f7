using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>
    /// Makes Unity objects of the embedded fighter, so that the demo and the tests need no importer.
    /// It reads only as much of glTF as that file and the tests' use.
    /// </summary>
    internal sealed class FighterModel
    {
        public const string File = "Packages/com.rigforge.unity/Editor/Demo/Fighter.bytes";

        readonly byte[] bytes;
        readonly Json gltf;
        readonly int dataStart;
        readonly Matrix4x4 modelSpace, boneSpace;
        readonly Transform root;
        readonly Transform[] nodes;

        /// <summary>
        /// A node's matrix becomes modelSpace * matrix * boneSpace, which is all that importers differ in.
        /// </summary>
        FighterModel(string file, string name, Matrix4x4 modelSpace, Matrix4x4 boneSpace)
        {
            bytes = System.IO.File.ReadAllBytes(Path.GetFullPath(file));
            int length = BitConverter.ToInt32(bytes, 12);
            (gltf, dataStart) = (Json.Parse(bytes.AsSpan(20, length).ToArray()), 28 + length);
            (this.modelSpace, this.boneSpace, root) = (modelSpace, boneSpace, new GameObject(name).transform);
            nodes = gltf["nodes"].Map(node => new GameObject(node["name"].Text).transform);
            Array.ForEach(gltf["scenes"].Items[0]["nodes"].Map(index => index.Int), index => Place(index, root));
        }

        /// <summary>From glTF's right-handed space to Unity's.</summary>
        public static Matrix4x4 MirrorX => Matrix4x4.Scale(new Vector3(-1, 1, 1));

        /// <summary>Stores the meshes and clips as one asset, and returns a character that uses them.</summary>
        public static GameObject Create(string path, Matrix4x4 modelSpace, Matrix4x4 boneSpace, string file = File)
        {
            var model = new FighterModel(file, Path.GetFileNameWithoutExtension(path), modelSpace, boneSpace);
            var parts = Enumerable.Range(0, model.nodes.Length).Select(model.MeshOf).Where(mesh => mesh != null)
                .Concat<UnityEngine.Object>(model.gltf["animations"].Map(model.ClipOf)).ToList();
            AssetFiles.MakeFolder(Path.GetDirectoryName(path));
            AssetDatabase.CreateAsset(parts[0], path);
            parts.Skip(1).ToList().ForEach(part => AssetDatabase.AddObjectToAsset(part, path));
            AssetDatabase.SaveAssets();
            AssetDatabase.ImportAsset(path);
            model.root.gameObject.AddComponent<Animator>();
            return model.root.gameObject;
        }

        static Vector3 Vector(IReadOnlyList<float> numbers, int index) =>
            new(numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2]);

        static Quaternion Turn(IReadOnlyList<float> numbers, int index) =>
            new(numbers[4 * index], numbers[4 * index + 1], numbers[4 * index + 2], numbers[4 * index + 3]);

        float[] Numbers(Json index)
        {
            var accessor = gltf["accessors"].Items[index.Int];
            var view = gltf["bufferViews"].Items[accessor["bufferView"].Int];
            int count = accessor["count"].Int * accessor["type"].Text switch { "SCALAR" => 1, "VEC3" => 3, _ => 4 };
            var data = bytes.AsSpan(dataStart + view["byteOffset"].Int + accessor["byteOffset"].Int);
            return accessor["componentType"].Int switch
            {
                5121 => Array.ConvertAll(data[..count].ToArray(), value => (float)value),
                5123 => Array.ConvertAll(
                    MemoryMarshal.Cast<byte, ushort>(data)[..count].ToArray(), value => (float)value),
                _ => MemoryMarshal.Cast<byte, float>(data)[..count].ToArray(),
            };
        }

        Matrix4x4 Local(Transform node, Vector3 position, Quaternion rotation) =>
            (node.parent == root ? modelSpace : boneSpace.inverse) * Matrix4x4.TRS(
                position, rotation, Vector3.one) * boneSpace;

        void Place(int index, Transform parent)
        {
            var (node, json) = (nodes[index], gltf["nodes"].Items[index]);
            node.SetParent(parent, false);
            var local = Local(
                node,
                json["translation"].IsNull ? Vector3.zero : Vector(json["translation"].Map(each => each.Float), 0),
                json["rotation"].IsNull ? Quaternion.identity : Turn(json["rotation"].Map(each => each.Float), 0));
            (node.localPosition, node.localRotation, node.localScale) =
                (local.GetPosition(), local.rotation, local.lossyScale);
            json["children"].Items.ForEach(child => Place(child.Int, node));
        }

        Mesh MeshOf(int index)
        {
            var (node, json) = (nodes[index], gltf["nodes"].Items[index]);
            if (json["mesh"].IsNull)
            {
                return null;
            }
            var primitive = gltf["meshes"].Items[json["mesh"].Int]["primitives"].Items[0];
            float[] positions = Numbers(primitive["attributes"]["POSITION"]);
            var corners = Numbers(primitive["indices"]).Select(corner => (int)corner);
            var (toNode, vertices) = (boneSpace.inverse, Enumerable.Range(0, positions.Length / 3));
            var mesh = new Mesh
            {
                name = node.name,
                vertices = vertices.Select(vertex => toNode.MultiplyPoint3x4(Vector(positions, vertex))).ToArray(),
                triangles = corners.ToArray(),
            };
            if (boneSpace.determinant < 0)
            {
                int[] faces = mesh.triangles;
                mesh.triangles = faces.Select((_, corner) => faces[corner + 2 - 2 * (corner % 3)]).ToArray();
            }
            mesh.RecalculateNormals();
            Renderer renderer = json["skin"].IsNull ? Show(node, mesh) : Skin(node, mesh, primitive["attributes"]);
            renderer.sharedMaterial = PlainMaterial();
            return mesh;
        }

        // A primitive gets the material of the project's render pipeline, in which any other may be pink.
        static Material PlainMaterial()
        {
            var cube = GameObject.CreatePrimitive(PrimitiveType.Cube);
            var material = cube.GetComponent<MeshRenderer>().sharedMaterial;
            UnityEngine.Object.DestroyImmediate(cube);
            return material;
        }

        static MeshRenderer Show(Transform node, Mesh mesh)
        {
            node.gameObject.AddComponent<MeshFilter>().sharedMesh = mesh;
            return node.gameObject.AddComponent<MeshRenderer>();
        }

        SkinnedMeshRenderer Skin(Transform node, Mesh mesh, Json attributes)
        {
            var bones = gltf["skins"].Items[0]["joints"].Map(joint => nodes[joint.Int]);
            var (joints, weights) = (Numbers(attributes["JOINTS_0"]), Numbers(attributes["WEIGHTS_0"]));
            mesh.bindposes = Array.ConvertAll(bones, bone => bone.worldToLocalMatrix * node.localToWorldMatrix);
            mesh.boneWeights = Enumerable.Range(0, joints.Length / 4).Select(vertex =>
            {
                int[] at = Enumerable.Range(4 * vertex, 4).OrderByDescending(slot => weights[slot]).ToArray();
                var pulls = default(BoneWeight);
                (pulls.boneIndex0, pulls.weight0) = ((int)joints[at[0]], weights[at[0]]);
                (pulls.boneIndex1, pulls.weight1) = ((int)joints[at[1]], weights[at[1]]);
                (pulls.boneIndex2, pulls.weight2) = ((int)joints[at[2]], weights[at[2]]);
                (pulls.boneIndex3, pulls.weight3) = ((int)joints[at[3]], weights[at[3]]);
                return pulls;
            }).ToArray();
            var skin = node.gameObject.AddComponent<SkinnedMeshRenderer>();
            (skin.sharedMesh, skin.bones, skin.updateWhenOffscreen) = (mesh, bones, true);
            return skin;
        }

        AnimationClip ClipOf(Json animation)
        {
            var clip = new AnimationClip { name = animation["name"].Text, frameRate = 30 };
            foreach (var channel in animation["channels"].Items.Where(each => each["target"]["path"].Text != "scale"))
            {
                var (node, sampler) =
                    (nodes[channel["target"]["node"].Int], animation["samplers"].Items[channel["sampler"].Int]);
                var (times, values) = (Numbers(sampler["input"]), Numbers(sampler["output"]));
                bool turns = channel["target"]["path"].Text == "rotation";
                var keys = new Vector4[times.Length];
                for (int key = 0; key < keys.Length; key++)
                {
                    var local = turns ? Local(node, Vector3.zero, Turn(values, key)) : Local(
                        node, Vector(values, key), Quaternion.identity);
                    var turn = local.rotation;
                    keys[key] = turns ? new Vector4(turn.x, turn.y, turn.z, turn.w) : local.GetPosition();
                    keys[key] *= turns && key > 0 && Vector4.Dot(keys[key], keys[key - 1]) < 0 ? -1 : 1;
                }
                for (int axis = 0; axis < (turns ? 4 : 3); axis++)
                {
                    string property = $"{(turns ? "localRotation" : "localPosition")}.{"xyzw"[axis]}";
                    clip.SetCurve(Hierarchy.PathOf(node, root), typeof(Transform), property,
                        Curves.Straight(times, Array.ConvertAll(keys, key => key[axis])));
                }
            }
            return clip;
        }
    }
}
