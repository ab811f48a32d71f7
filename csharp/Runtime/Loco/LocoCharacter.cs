using System;
using System.Collections.Generic;
using RigForge.Core;
using UnityEngine;
using UnityEngine.Events;

namespace RigForge
{
    /// <summary>What the foot lock does.</summary>
    public enum FootMode
    {
        /// <summary>Pins planted feet, lays them on the ground, and reports footsteps.</summary>
        Locked = 0,

        /// <summary>Reports footsteps, and leaves the pose as it is animated.</summary>
        FootstepsOnly = 1,

        /// <summary>Nothing, as for characters far away.</summary>
        Off = 2,
    }

    /// <summary>
    /// Moves a character as fast as its planted feet go, and pins them where they land. It sits beside
    /// the Animator. Which way the character faces is yours: turn the transform.
    /// </summary>
    [AddComponentMenu("RigForge/Loco Character")]
    [DisallowMultipleComponent]
    public sealed class LocoCharacter : MonoBehaviour, IProfileUser
    {
        /// <summary>Mover and lock yield to a state on the base layer that has this tag.</summary>
        public const string RootMotionTag = "RootMotion";

        [SerializeField] CharacterProfile profile;

        [SerializeField, Tooltip("Clips to bake besides those of the model and its controllers.")]
        List<AnimationClip> extraClips = new();

        [SerializeField, Tooltip("The velocity that you want, in the world, in m/s.")]
        Vector3 velocity;

        [SerializeField, Tooltip("Walks a figure of eight through the whole blend.")]
        bool demo;

        [SerializeField, Tooltip("Moves the carrier. If off, move it yourself at PlayedVelocity.")]
        bool movesItself = true;

        [SerializeField, Tooltip("What is moved, if not the nearest CharacterController or dynamic Rigidbody.")]
        Transform carrier;

        [SerializeField, Tooltip("What the foot lock does.")]
        FootMode feet;

        [SerializeField, Tooltip("What feet are laid on. With none, the floor is level with the character.")]
        LayerMask groundLayers = Physics.DefaultRaycastLayers;

        [SerializeField, Tooltip("Uses the tuning below in place of the settings file's.")]
        bool hasOwnTuning;

        [SerializeField] LocoTuning tuning;

        [SerializeField] UnityEvent<LocoFootstep> onFootstep = new();

        [NonSerialized] Transform platform;

        /// <summary>Raised after the frame's hits, for each foot that has landed.</summary>
        public event Action<LocoFootstep> Footstep;

        /// <summary>What Set Up baked. All instances share it.</summary>
        public CharacterProfile Profile
        {
            get => profile;
            set
            {
                profile = value;
                Walker?.Scene.Add(this);
                Enter();
            }
        }

        /// <summary>Clips to bake besides those of the model and its controllers.</summary>
        public IList<AnimationClip> ExtraClips => extraClips;

        /// <summary>The velocity that you want, in the world, in m/s.</summary>
        public Vector3 Velocity { get => velocity; set => velocity = value; }

        /// <summary>The velocity that the feet give on this frame, in the world. It is new in LateUpdate.</summary>
        public Vector3 PlayedVelocity => Walker?.Played ?? default;

        /// <summary>Whether it plays the blend, and does not stand.</summary>
        public bool IsMoving => Walker != null && (Walker.Move.Flags & LocoStates.Moving) != 0;

        /// <summary>In a gap of the blend: turn it right by this many degrees, and it can go the wanted way.</summary>
        public float OffCourse => Walker?.Move.OffCourse ?? 0;

        /// <summary>Whether it walks a figure of eight through the whole blend, whatever the velocity.</summary>
        public bool Demo { get => demo; set => demo = value; }

        /// <summary>Whether it moves its carrier. If not, move that at <see cref="PlayedVelocity"/>.</summary>
        public bool MovesItself { get => movesItself; set => movesItself = value; }

        /// <summary>
        /// What is moved. While it is null: the nearest CharacterController or dynamic Rigidbody at or above
        /// the character and below its platform, or else the character itself.
        /// </summary>
        public Transform Carrier { get => carrier; set => carrier = value; }

        /// <summary>What the foot lock does.</summary>
        public FootMode Feet { get => feet; set => feet = value; }

        /// <summary>What feet are laid on, unless <see cref="Ground"/> is set.</summary>
        public LayerMask GroundLayers { get => groundLayers; set => groundLayers = value; }

        /// <summary>Says where the ground is. While it is null, Unity's physics is asked.</summary>
        public ILocoGround Ground { get; set; }

        /// <summary>The settings file's, until it is set.</summary>
        public LocoTuning Tuning
        {
            get => hasOwnTuning || Data == null ? tuning : Data.Tuning;
            set => (tuning, hasOwnTuning) = (value, true);
        }

        /// <summary>What carries the character along, or null. Feet are then pinned to that.</summary>
        public Transform Platform
        {
            get => platform;
            set
            {
                if (value != platform)
                {
                    platform = value;
                    Walker?.Legs?.Restart();
                }
            }
        }

        /// <summary>The same as <see cref="Footstep"/>, for the Inspector.</summary>
        public UnityEvent<LocoFootstep> OnFootstep => onFootstep;

        Systems IProfileUser.System => Systems.Loco;

        [field: NonSerialized] internal LocoWalker Walker { get; set; }

        LocoProfile Data => Walker?.Data ?? (profile != null ? profile.Data.Loco : null);

        /// <summary>Lets go of the feet and starts from a standstill, as after a respawn.</summary>
        public void ResetHistory() => Walker?.Restart();

        /// <summary>So that the Inspector's numbers start from the settings file's.</summary>
        internal void ShowTuning() => tuning = Tuning;

        internal void Raise(in LocoFootstep step)
        {
            Footstep?.Invoke(step);
            onFootstep.Invoke(step);
        }

        void Enter()
        {
            if (Walker != null || !Application.isPlaying || !this.IsOn())
            {
                return;
            }
            try
            {
                Driver.Loco.Add(this);
                Driver.Wake();
            }
            catch (RigForgeException error)
            {
                Log.Error(error.Reason, this);
            }
        }

        void OnEnable() => Enter();

        // It stays in the world, so that a pool allocates nothing.
        void OnDisable() => Walker?.Rest();

        void OnDestroy() => Walker?.Scene.Remove(Walker);
    }
}
