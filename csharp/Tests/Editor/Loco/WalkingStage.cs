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
    /// <summary>A fighter with Hit and Loco, whose instances are stepped by hand with their Animators.</summary>
    public abstract class WalkingStage : IDisposable
    {
        protected const float Frame = 1f / 60;

        static readonly string[] NotForward = { "Walk_Back", "Walk_Left", "Walk_Right" };
        static readonly string[] Others = { "Idle", "Walk_Forward", "Run_Forward", "Slash", "Lunge" };

        readonly List<Animator> animators = new();
        GameObject prefab;

        protected Workshop Shop { get; } = new();

        protected CharacterProfile Profile => Prefab.GetComponent<LocoCharacter>().Profile;

        protected GameObject Prefab
        {
            get
            {
                if (prefab == null)
                {
                    var fighter = Shop.Fighter();
                    CharacterSetup.SetUp(fighter, new SetUpOptions { Systems = Systems.Hit | Systems.Loco });
                    prefab = PrefabUtility.SaveAsPrefabAsset(fighter, $"{Shop.Folder}/Fighter.prefab");
                }
                return prefab;
            }
        }

        /// <summary>A fighter with few clips and a 1D blend, which is quick to build.</summary>
        public static GameObject ForwardOnly(
            Workshop shop, string name, Matrix4x4? modelSpace = null, Matrix4x4? boneSpace = null)
        {
            var roles = NotForward.Select(clip => $"'{clip}': {{'role': 'left_out'}}");
            File.WriteAllText($"{shop.Folder}/{name}.rigforge.json",
                $"{{'loco': {{'clips': {{{string.Join(",", roles)}}}}}}}".Replace('\'', '"'));
            string path = $"{shop.Folder}/{name}.asset";
            var fighter = shop.Keep(
                FighterModel.Create(path, modelSpace ?? FighterModel.MirrorX, boneSpace ?? FighterModel.MirrorX));
            var unused = ClipCatalog.ClipsAt(path).Where(clip => !NotForward.Concat(Others).Contains(clip.name));
            unused.ToList().ForEach(AssetDatabase.RemoveObjectFromAsset);
            AssetDatabase.SaveAssets();
            return fighter;
        }

        [SetUp]
        public void Open()
        {
            LogAssert.ignoreFailingMessages = true;
            Shop.Console.Clear();
            Prepare(isTesting: true);
        }

        [TearDown]
        public void Close()
        {
            Driver.Shutdown();
            animators.Clear();
            Prepare(isTesting: false);
            Shop.ClearObjects();
        }

        public void Dispose()
        {
            Shop.Dispose();
            GC.SuppressFinalize(this);
        }

        protected static Vector3 Towards(float degrees) => Quaternion.AngleAxis(degrees, Vector3.up) * Vector3.forward;

        protected virtual void Prepare(bool isTesting)
        {
        }

        protected LocoCharacter Spawn(Vector3 velocity, FootMode feet = FootMode.Locked, GameObject of = null)
        {
            var character = Shop.Keep(Object.Instantiate(of != null ? of : Prefab, null)).GetComponent<LocoCharacter>();
            (character.Velocity, character.Feet, character.GroundLayers) = (velocity, feet, 0);
            var animator = character.GetComponent<Animator>();
            animator.cullingMode = AnimatorCullingMode.AlwaysAnimate;
            animator.Update(0);
            animators.Add(animator);
            Driver.Loco.Add(character);
            return character;
        }

        protected void Animate(float frame)
        {
            foreach (var animator in animators.Where(animator => animator != null))
            {
                animator.Update(frame);
            }
        }

        /// <summary>A game's LateUpdate comes before the lock, and what it draws comes after.</summary>
        protected void Run(float seconds, Action drawn = null, Action lateUpdate = null, float frame = Frame)
        {
            for (int count = frame > 0 ? (int)Math.Round(seconds / frame) : 1; count > 0; count--)
            {
                Driver.StepBeforeAnimator(frame);
                Animate(frame);
                lateUpdate?.Invoke();
                Driver.Step(frame);
                drawn?.Invoke();
            }
        }

        /// <summary>Each step's slide in mm, without the lock and with it.</summary>
        protected (List<float> Mapped, List<float> Locked) Slides(
            Vector3 velocity, GameObject of = null, float tooFast = 1)
        {
            var both = new[] { Spawn(velocity, FootMode.FootstepsOnly, of), Spawn(velocity, FootMode.Locked, of) };
            var soles = Array.ConvertAll(both, character => new Soles(character.gameObject));
            void Push() =>
                Array.ForEach(both, each => each.transform.position += each.PlayedVelocity * ((tooFast - 1) * Frame));
            Run(2, lateUpdate: Push);
            Run(3, () => Array.ForEach(soles, each => each.Record()), Push);
            Array.ForEach(both, character => Object.DestroyImmediate(character.gameObject));
            var slides = Array.ConvertAll(soles, each => each.Slides(soles[0]).ToList());
            Assert.That(slides[0].Count, Is.GreaterThan(1));
            return (slides[0], slides[1]);
        }
    }
}
