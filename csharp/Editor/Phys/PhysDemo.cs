using System.IO;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>The embedded sign, with a model of cubes, so that the demo and the tests need no importer.</summary>
    internal static class PhysDemo
    {
        public const string SignFile = "Packages/com.rigforge.unity/Editor/Phys/Sign.bytes";

        /// <summary>Writes its passport and model into a folder, sets it up, and returns the prefab.</summary>
        public static GameObject CreateSign(string folder) => PhysSetup.SetUp(Export(Sign(), $"{folder}/Sign")).Prefab;

        public static Json Sign() => Json.Parse(File.ReadAllBytes(Path.GetFullPath(SignFile)));

        /// <summary>Stands in for Blender's export and Unity's import, and returns the passport's path.</summary>
        public static string Export(Json passport, string stem)
        {
            var model = new GameObject("Model");
            foreach (var marker in passport["model"]["markers"].Items)
            {
                Add(new GameObject(marker["name"].Text), model.transform).localPosition = YUp(marker["location"]);
            }
            foreach (var body in passport["bodies"].Items)
            {
                var (node, bounds) =
                    (Add(new GameObject(body["name"].Text), model.transform), body["shape"]["bound_box"]);
                var turn = body["placement"]["rotation"].ToRotation();
                node.SetLocalPositionAndRotation(
                    YUp(body["placement"]["location"]), new Quaternion(-turn.x, -turn.z, -turn.y, turn.w));
                Add(GameObject.CreatePrimitive(PrimitiveType.Cube), node).localScale =
                    YUp(bounds["max"]) - YUp(bounds["min"]);
            }
            AssetFiles.MakeFolder(Path.GetDirectoryName(stem));
            PrefabUtility.SaveAsPrefabAsset(model, $"{stem}.prefab");
            Object.DestroyImmediate(model);
            passport["model"]["file"] = $"{Path.GetFileName(stem)}.prefab";
            PhysFiles.Write(stem + PhysFiles.Suffix, passport.ToBytes());
            return stem + PhysFiles.Suffix;
        }

        static Transform Add(GameObject child, Transform parent)
        {
            child.transform.SetParent(parent, false);
            return child.transform;
        }

        static Vector3 YUp(Json point) => new(point.Items[0].Float, point.Items[2].Float, point.Items[1].Float);
    }
}
