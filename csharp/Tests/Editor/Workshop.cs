using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using NUnit.Framework;
using RigForge.Authoring;
using UnityEditor;
using UnityEngine;
using UnityEngine.TestTools;
using Object = UnityEngine.Object;

namespace RigForge.Tests
{
    /// <summary>A folder and objects that are cleared away again, and a Console that may hold no surprise.</summary>
    public sealed class Workshop : IDisposable
    {
        public const string Menu = "Tools/RigForge/";

        readonly List<GameObject> made = new();
        readonly List<string> errors = new();
        readonly bool hadOwnFolder = Directory.Exists(AssetFiles.OwnFolder);

        public Workshop()
        {
            AssetFiles.MakeFolder(Folder);
            Log.Forget();
            LogAssert.ignoreFailingMessages = true;
            Application.logMessageReceived += Note;
        }

        public string Folder { get; } = $"Assets/RigForgeTest{Guid.NewGuid():N}";

        public List<string> Console { get; } = new();

        public static Transform Bone(GameObject character, string name) =>
            character.GetComponentsInChildren<Transform>(true).First(node => node.name == name);

        public static AnimationClip Clip(GameObject character, string name) =>
            character.GetComponent<HitCharacter>().Profile.Clips.First(clip => clip.name == name);

        public static void Choose(string command, GameObject selected)
        {
            Selection.activeGameObject = selected;
            Assert.That(EditorApplication.ExecuteMenuItem(Menu + command));
        }

        public GameObject Keep(GameObject each)
        {
            made.Add(each);
            return each;
        }

        public GameObject Fighter(Matrix4x4? modelSpace = null, Matrix4x4? boneSpace = null) =>
            Keep(FighterModel.Create(
            $"{Folder}/Fighter.asset", modelSpace ?? FighterModel.MirrorX, boneSpace ?? FighterModel.MirrorX));

        public void ExpectOneError(string code)
        {
            Assert.That(errors.Count, Is.EqualTo(1), string.Join("\n", errors));
            Assert.That(errors[0].Contains(code), errors[0]);
            errors.Clear();
        }

        public void ClearObjects()
        {
            made.ForEach(Object.DestroyImmediate);
            made.Clear();
            string[] unexpected = errors.ToArray();
            errors.Clear();
            Log.Forget();
            Assert.That(string.Join("\n", unexpected), Is.Empty);
        }

        public void Dispose()
        {
            Application.logMessageReceived -= Note;
            AssetDatabase.DeleteAsset(Folder);
            if (!hadOwnFolder)
            {
                AssetDatabase.DeleteAsset(AssetFiles.OwnFolder);
            }
            ClearObjects();
        }

        void Note(string text, string trace, LogType type) =>
            (type is LogType.Log or LogType.Warning ? Console : errors).Add(text);
    }
}
