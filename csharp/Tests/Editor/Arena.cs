using System;
using System.Collections.Generic;
using NUnit.Framework;
using RigForge.Authoring;
using RigForge.Core;
using UnityEngine;
using UnityEngine.TestTools;
using Object = UnityEngine.Object;

namespace RigForge.Tests
{
    /// <summary>Fighters in a world of their own, whose clips and physics are scripted.</summary>
    public abstract class Arena : IDisposable
    {
        protected const float Frame = 1f / 30;
        protected static readonly Vector3 Ahead = new(0, 1.3f, 1.1f);

        protected Arena()
        {
            var fighter = Shop.Fighter();
            CharacterSetup.SetUp(fighter);
            Prefab = UnityEditor.PrefabUtility.SaveAsPrefabAsset(fighter, $"{Shop.Folder}/Fighter.prefab");
            Shop.ClearObjects();
        }

        protected Workshop Shop { get; } = new();

        protected GameObject Prefab { get; }

        protected HitScene Scene { get; private set; }

        protected List<HitInfo> Hits { get; } = new(4096);

        protected AnimationClip Slash => Clip("Slash");

        private protected Spheres Physics { get; private set; }

        [SetUp]
        public void Open()
        {
            LogAssert.ignoreFailingMessages = true;
            Scene = new HitScene(HitWorldSettings.Default, Physics = new Spheres());
            Scene.Hit += Hits.Add;
            Hits.Clear();
        }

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

        protected AnimationClip Clip(string name) => Workshop.Clip(Prefab, name);

        protected HitWindow WindowOf(AnimationClip clip) =>
            Prefab.GetComponent<HitCharacter>().Profile.HitClipOf(clip).Windows[0];

        protected Player Spawn(Vector3 position = default, float yaw = 0)
        {
            var character = Shop.Keep(Object.Instantiate(Prefab, null)).GetComponent<HitCharacter>();
            var player = new Player(character, position, yaw);
            Scene.Add(character);
            return player;
        }

        protected T Add<T>(Vector3 position, Transform parent = null) where T : Component
        {
            var host = Shop.Keep(new GameObject(typeof(T).Name));
            host.transform.SetParent(parent, false);
            host.transform.localPosition = position;
            return host.AddComponent<T>();
        }

        protected HitTarget Ball(Vector3 position, float radius = 0.5f)
        {
            var target = Add<HitTarget>(position);
            target.Shape = HitCapsule.Sphere(Vector3.zero, radius);
            Scene.Add(target);
            return target;
        }

        protected SphereCollider Prop(Vector3 position, float radius = 0.5f, Transform parent = null)
        {
            var collider = Add<SphereCollider>(position, parent);
            collider.radius = radius;
            Physics.All.Add(collider);
            return collider;
        }

        /// <summary>All the players play a stretch of a clip together.</summary>
        protected void Play(AnimationClip clip, float from, float to, float frame, params Player[] players)
        {
            for (float time = from; time <= to; time += frame)
            {
                foreach (var player in players)
                {
                    player.Show(new ClipState(clip, time));
                }
                Scene.Step(frame);
            }
        }

        protected void Swing(params Player[] players) => Play(Slash, 0, Slash.length, Frame, players);

        protected sealed class Player : IClipSource
        {
            readonly List<ClipState> playing = new(4);

            public Player(HitCharacter character, Vector3 position, float yaw)
            {
                (Character, character.ClipSource) = (character, this);
                (Root.localPosition, Root.localRotation) = (position, Quaternion.AngleAxis(yaw, Vector3.up));
            }

            public HitCharacter Character { get; }

            public Transform Root => Character.transform;

            /// <summary>The first clip gives the pose.</summary>
            public void Show(ClipState first, ClipState second = default)
            {
                if (Character != null)
                {
                    first.Clip.SampleAnimation(Character.gameObject, first.Time);
                }
                playing.Clear();
                playing.Add(first);
                playing.Add(second);
            }

            public void GetClips(List<ClipState> clips)
            {
                foreach (var clip in playing)
                {
                    clips.Add(clip);
                }
            }
        }

        private protected sealed class Spheres : IPhysicsQueries
        {
            public List<SphereCollider> All { get; } = new();

            public void Sync()
            {
            }

            public int OverlapBox(GameObject asker, Vector3 center, Vector3 halfExtents, Collider[] found) =>
                Overlap(HitCapsule.Sphere(center, halfExtents.magnitude), found);

            public int OverlapCapsule(GameObject asker, in Probe probe, Collider[] found) =>
                Overlap(new HitCapsule(probe.A.ToUnity(), probe.B.ToUnity(), probe.Radius), found);

            public (Vector3 Point, Vector3 Normal) Contact(GameObject asker, in Probe probe, Collider collider) =>
                (collider.transform.position, Vector3.up);

            int Overlap(HitCapsule capsule, Collider[] found)
            {
                int count = 0;
                foreach (var sphere in All)
                {
                    if (count < found.Length && sphere != null
                        && capsule.Distance(sphere.transform.position) <= sphere.radius)
                    {
                        found[count++] = sphere;
                    }
                }
                return count;
            }
        }
    }
}
