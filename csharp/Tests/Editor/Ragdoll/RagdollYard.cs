using System;
using System.Linq;
using NUnit.Framework;
using RigForge.Authoring;
using UnityEngine;
using UnityEngine.TestTools;
using Object = UnityEngine.Object;

namespace RigForge.Tests
{
    /// <summary>Fighters with ragdolls in a scene of their own. Nothing simulates: a test moves the bodies.</summary>
    public abstract class RagdollYard : IDisposable
    {
        protected const float Frame = 0.02f;

        protected RagdollYard()
        {
            var fighter = Shop.Fighter();
            CharacterSetup.SetUp(fighter, new SetUpOptions { Systems = Systems.Hit | Systems.Ragdoll });
            Prefab = UnityEditor.PrefabUtility.SaveAsPrefabAsset(fighter, $"{Shop.Folder}/Fighter.prefab");
            Shop.ClearObjects();
        }

        protected Workshop Shop { get; } = new();

        protected GameObject Prefab { get; }

        private protected RagdollScene Scene { get; private set; }

        [SetUp]
        public void Open() => (LogAssert.ignoreFailingMessages, Scene) = (true, new RagdollScene());

        [TearDown]
        public void Close()
        {
            Scene.Dispose();
            Shop.ClearObjects();
        }

        public void Dispose()
        {
            Shop.Dispose();
            GC.SuppressFinalize(this);
        }

        protected static Transform[] BonesOf(RagdollCharacter character) =>
            character.Bodies.Select(body => body.GetComponent<RagdollBody>().Bone).ToArray();

        protected static Rigidbody BodyOf(RagdollCharacter character, string name) =>
            character.Bodies.First(body => body.name == name);

        protected static Collider ColliderOf(Rigidbody body) => body.GetComponentsInChildren<Collider>(true)[0];

        protected static Vector3[] Places(Component root) =>
            Array.ConvertAll(root.GetComponentsInChildren<Transform>(true), node => node.position);

        protected static float Farthest(Vector3[] a, Vector3[] b) => a.Zip(b, (p, q) => (p - q).magnitude).Max();

        /// <summary>Turns all the bodies about the origin, and shifts them.</summary>
        protected static void Carry(RagdollCharacter character, Quaternion turn, Vector3 shift)
        {
            foreach (var body in character.Bodies)
            {
                (body.position, body.rotation) = (turn * body.position + shift, turn * body.rotation);
            }
        }

        protected AnimationClip Clip(string name) => Workshop.Clip(Prefab, name);

        protected RagdollCharacter Spawn(Transform parent = null)
        {
            var character = Shop.Keep(Object.Instantiate(Prefab, parent)).GetComponent<RagdollCharacter>();
            Scene.Add(character);
            return character;
        }

        protected void Run(int frames = 1, Action physics = null)
        {
            for (int frame = 0; frame < frames; frame++)
            {
                Scene.FixedStep(Frame);
                physics?.Invoke();
                Scene.ReleasePoweredBones();
                Scene.Step(Frame);
                Scene.RaiseEvents();
            }
        }

        protected RagdollCharacter Limp(RagdollCharacter character)
        {
            character.GoLimp();
            Run();
            return character;
        }
    }
}
