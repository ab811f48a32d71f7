using System;
using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>
    /// Steps all characters, after other scripts' FixedUpdate, Update and LateUpdate. It owns the
    /// order of the systems, and comes into being with the first of them.
    /// </summary>
    [AddComponentMenu("")]
    [DefaultExecutionOrder(ExecutionOrder)]
    public sealed class Driver : MonoBehaviour
    {
        /// <summary>A script that moves bones in LateUpdate must have a lower order than this.</summary>
        public const int ExecutionOrder = 20000;

        static Driver instance;
        static HitScene hits;
        static LocoScene loco;
        static RagdollScene ragdolls;
        static bool isStepping;

        /// <summary>
        /// Turn it off to call <see cref="StepBeforePhysics"/>, <see cref="StepBeforeAnimator"/> and
        /// <see cref="Step"/> yourself, as for a fixed time step.
        /// </summary>
        public static bool StepsItself { get; set; } = true;

        /// <summary>The settings of the hit world. Set them before the first character is enabled.</summary>
        public static HitWorldSettings? HitSettings { get; set; }

        /// <summary>The hit world of the running game, for queries.</summary>
        public static HitScene Hits =>
            hits ??= new HitScene(HitSettings ?? HitWorldSettings.Default, new UnityPhysicsQueries());

        internal static LocoScene Loco => loco ??= new LocoScene();

        internal static RagdollScene Ragdolls => ragdolls ??= new RagdollScene();

        bool IsInCharge => StepsItself && instance == this;

        /// <summary>Before each step of Unity's physics: powered ragdolls get their targets.</summary>
        public static void StepBeforePhysics(float fixedDeltaTime) =>
            Run(fixedDeltaTime, static seconds => ragdolls?.FixedStep(seconds));

        /// <summary>Before the Animators: movers set their parameters, and move.</summary>
        public static void StepBeforeAnimator(float deltaTime) => Run(deltaTime, static seconds =>
        {
            ragdolls?.ReleasePoweredBones();
            loco?.Move(seconds);
        });

        /// <summary>After the Animators: foot locks, ragdolls, hits, and then their events.</summary>
        public static void Step(float deltaTime) => Run(deltaTime, static seconds =>
        {
            loco?.Lock(seconds);
            ragdolls?.Step(seconds);
            // Whatever moves bones belongs above this line: hits are found on the final poses.
            hits?.Step(seconds);
            loco?.RaiseEvents();
            ragdolls?.RaiseEvents();
        });

        /// <summary>
        /// For a component that has joined a scene. The getters cannot do this: scripts use them in
        /// OnDisable, where Unity forbids new objects as a scene closes.
        /// </summary>
        internal static void Wake()
        {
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
            loco?.Dispose();
            ragdolls?.Dispose();
            LoadedProfile.UnloadAll();
            Log.Forget();
            if (instance != null)
            {
                DestroyImmediate(instance.gameObject);
            }
            (hits, loco, ragdolls) = (null, null, null);
            (instance, HitSettings, StepsItself) = (null, null, true);
        }

        // A handler that stepped would be raised again by that step, until the stack overflowed.
        static void Run(float seconds, Action<float> step)
        {
            if (isStepping)
            {
                throw new InvalidOperationException("A handler cannot step the driver that called it.");
            }
            isStepping = true;
            try
            {
                step(seconds);
            }
            finally
            {
                isStepping = false;
            }
        }

        void FixedUpdate()
        {
            if (IsInCharge)
            {
                StepBeforePhysics(Time.deltaTime);
            }
        }

        void Update()
        {
            if (IsInCharge)
            {
                StepBeforeAnimator(Time.deltaTime);
            }
        }

        void LateUpdate()
        {
            if (IsInCharge)
            {
                Step(Time.deltaTime);
            }
        }
    }
}
