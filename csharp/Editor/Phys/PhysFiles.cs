using System;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using RigForge.Core;
using UnityEditor;

namespace RigForge.Authoring
{
    /// <summary>
    /// A passport and what is made beside it. An asset is known as ours by a record in its .meta file,
    /// so that it needs no script of ours.
    /// </summary>
    internal sealed class PhysFiles
    {
        public const string Suffix = ".passport.json";
        const string Format = "rigforge-phys-asset";
        const int Version = 1;

        readonly string stem;

        public PhysFiles(string passport)
        {
            Passport = passport?.Replace('\\', '/') ?? "";
            if (!IsPassport(Passport) || !IsAsset(Passport))
            {
                throw new RigForgeException(
                    "passport-missing",
                    $"\"{passport}\" is no passport in this project",
                    $"Select NAME{Suffix} in the Project window, or give a path such as Assets/Crates{Suffix}");
            }
            stem = Passport[..^Suffix.Length];
        }

        public string Passport { get; }

        public string Name => Path.GetFileName(stem);

        public string Prefab => stem + ".phys.prefab";

        /// <summary>The physics materials and the colliders' meshes.</summary>
        public string Shared => stem + ".phys.asset";

        public string Clip => stem + ".phys.anim";

        public string Controller => stem + ".phys.controller";

        public static bool IsAsset(string path) => File.Exists(path) && AssetFiles.Imported(path).Length > 0;

        public static bool IsPassport(string path) => path.EndsWith(Suffix, StringComparison.OrdinalIgnoreCase);

        /// <summary>The passport that a file belongs to: itself, its model, its prefab or a report. Or null.</summary>
        public static string PassportOf(string path) =>
            new[] { path, Regex.Replace(path, @"(\.phys)?\.\w+$", Suffix) }
                .FirstOrDefault(each => IsPassport(each) && File.Exists(each));

        /// <summary>Null unless the asset is there and ours.</summary>
        public static Json RecordOf(string path)
        {
            string text = IsAsset(path) ? AssetImporter.GetAtPath(path)?.userData : null;
            if (text?.StartsWith($"{{\"format\": \"{Format}\"", StringComparison.Ordinal) != true)
            {
                return Json.Null;
            }
            Json record;
            try
            {
                record = Json.Parse(text);
            }
            catch (FormatException)
            {
                throw new RigForgeException(
                    "record-damaged", $"The record in {path}.meta is cut off or damaged",
                    "Restore that file, or delete the asset");
            }
            return record["version"].Int <= Version ? record : throw new RigForgeException(
                "file-too-new", $"{path} was made by a later RigForge", "Update RigForge");
        }

        public static void Record(string path, params (string, Json)[] content)
        {
            var header = new (string, Json)[] { ("format", Format), ("version", Version) };
            string line = Regex.Replace(Json.Object(header.Concat(content).ToArray()).ToString(), @"\n *", "");
            var importer = AssetImporter.GetAtPath(path);
            if (importer.userData != line)
            {
                importer.userData = line;
                importer.SaveAndReimport();
            }
        }

        public static void RefuseForeign(params string[] paths)
        {
            if (paths.FirstOrDefault(path => File.Exists(path) && RecordOf(path).IsNull) is { } foreign)
            {
                throw AssetFiles.Foreign(foreign);
            }
        }

        public static void Write(string path, byte[] bytes)
        {
            WholeFile.Write(path, bytes);
            AssetDatabase.ImportAsset(path);
        }

        /// <summary>Names the file in whatever refusal the work runs into.</summary>
        public static T About<T>(string path, Func<T> work)
        {
            try
            {
                return work();
            }
            catch (RigForgeException error)
            {
                throw new RigForgeException(error.Reason.About(path));
            }
            catch (Exception error) when (error is IOException or UnauthorizedAccessException)
            {
                throw new RigForgeException(
                    "file-unreadable", $"{path} cannot be read: {error.Message}", "Check its permissions");
            }
        }

        public string Beside(string file) => Passport[..(Passport.LastIndexOf('/') + 1)] + file;

        public string Report(PhysReportForm form) => stem + form switch
        {
            PhysReportForm.Json => ".phys.json",
            PhysReportForm.Text => ".phys.txt",
            _ => ".phys.html",
        };

        /// <summary>The passport in the library, for this project and this prefab.</summary>
        public PhysScene Open(string task, bool? decompose = null)
        {
            var request = Json.Object(
                ("name", Name),
                ("task", task),
                ("project", ProjectPhysics.World()),
                ("stamp", RecordOf(Prefab)["stamp"]),
                ("decompose", decompose is { } chosen ? chosen : Json.Null),
                ("measured_in", "unity"));
            return About(Passport, () => new PhysScene(File.ReadAllBytes(Passport), request));
        }

        /// <summary>Each form of the report, if none of their files is somebody else's.</summary>
        public (string Path, byte[] Bytes)[] Reports(PhysScene scene, params PhysReportForm[] forms) => forms
            .Select(form => (Form: form, Path: Report(form)))
            .Select(file => (file.Path, About(file.Path, () =>
                scene.Report(file.Form, File.Exists(file.Path) ? File.ReadAllBytes(file.Path) : null))))
            .ToArray();
    }
}
