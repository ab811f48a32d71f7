using System;
using RigForge.Core;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace RigForge.Authoring
{
    /// <summary>A physics scene that holds nothing of the user's. Tests script what a step does.</summary>
    internal interface ISimulation : IDisposable
    {
        /// <summary>At the origin. What hangs from it is simulated, and ends with the simulation.</summary>
        Transform Holder { get; }

        void Step(float seconds);
    }

    /// <summary>
    /// It assumes that a preview scene has physics of its own, under the project's settings, and
    /// refuses to run if it has not.
    /// </summary>
    internal sealed class UnitySimulation : ISimulation
    {
        readonly Scene scene = EditorSceneManager.NewPreviewScene();
        readonly PhysicsScene physics;

        public UnitySimulation()
        {
            physics = scene.GetPhysicsScene();
            if (physics == Physics.defaultPhysicsScene)
            {
                EditorSceneManager.ClosePreviewScene(scene);
                throw new RigForgeException(
                    "no-physics-scene",
                    "This Unity gives a preview scene no physics of its own, so a check would move your scene",
                    "Check it on the command line");
            }
            Holder = new GameObject("RigForge simulation").transform;
            SceneManager.MoveGameObjectToScene(Holder.gameObject, scene);
        }

        public Transform Holder { get; }

        public void Step(float seconds) => physics.Simulate(seconds);

        public void Dispose()
        {
            UnityEngine.Object.DestroyImmediate(Holder.gameObject);
            EditorSceneManager.ClosePreviewScene(scene);
        }
    }
}
