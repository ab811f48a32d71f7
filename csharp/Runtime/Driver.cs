using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>
    /// Steps all characters once a frame, after the Animator and after other scripts' LateUpdate.
    /// It owns the order of the systems, and comes into being with the first of them.
    /// </summary>
    [AddComponentMenu("")]
    [DefaultExecutionOrder(ExecutionOrder)]
    public sealed class Driver : MonoBehaviour
    {
        /// <summary>A script that moves bones in LateUpdate must have a lower order than this.</summary>
        public const int ExecutionOrder = 20000;

        static Driver instance;
        static HitScene hits;

        /// <summary>Turn it off to call <see cref="Step"/> yourself, as for a fixed time step.</summary>
        public static bool StepsItself { get; set; } = true;

        /// <summary>The settings of the hit world. Set them before the first character is enabled.</summary>
        public static HitWorldSettings? HitSettings { get; set; }

        /// <summary>The hit world of the running game, for queries.</summary>
        public static HitScene Hits =>
            hits ??= new HitScene(HitSettings ?? HitWorldSettings.Default, new UnityPhysicsQueries());

        /// <summary>One frame of every system, in their order.</summary>
        public static void Step(float deltaTime)
        {
            // Whatever moves bones belongs above this line: hits are found on the final poses.
            hits?.Step(deltaTime);
        }

        // Not part of Hits: scripts use that in OnDisable, where Unity forbids new objects as a scene closes.
        internal static void Add(HitActor actor)
        {
            Hits.Add(actor);
            if (instance == null)
            {
                var host = new GameObject("RigForge") { hideFlags = HideFlags.HideInHierarchy };
                DontDestroyOnLoad(host);
                instance = host.AddComponent<Driver>();
            }
        }

        /// <summary>Frees all that is native. Statics outlive Play mode when no domain is reloaded.</summary>
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        internal static void Shutdown()
        {
            hits?.Dispose();
            LoadedProfile.UnloadAll();
            Log.Forget();
            if (instance != null)
            {
                DestroyImmediate(instance.gameObject);
            }
            (instance, hits, HitSettings, StepsItself) = (null, null, null, true);
        }

        void LateUpdate()
        {
            if (StepsItself && instance == this)
            {
                Step(Time.deltaTime);
            }
        }
    }
}
