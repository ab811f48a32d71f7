using System;
using System.Collections.Generic;
using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>
    /// Lets a character flinch, fall and get up. It sits beside the Animator. What is asked of it
    /// shows from the next step of the <see cref="Driver"/> on.
    /// </summary>
    [AddComponentMenu("RigForge/Ragdoll Character")]
    [DisallowMultipleComponent]
    public sealed class RagdollCharacter : MonoBehaviour, IProfileUser, IPoseOwner
    {
        [SerializeField] CharacterProfile profile;

        [SerializeField, Tooltip("The body follows the animation by physics, so that a blow makes it flinch.")]
        bool isPowered;

        [SerializeField, Range(0, 1), Tooltip("How firmly each limb follows the animation when powered.")]
        float trunkStrength = 1, leftArmStrength = 1, rightArmStrength = 1, leftLegStrength = 1, rightLegStrength = 1;

        [SerializeField, Min(0), Tooltip("A limp body sleeps once most of it is slower, in m/s. 0 never sleeps.")]
        float settleSpeed = 0.05f;

        [SerializeField, Min(0), Tooltip("For this many seconds. 0 never sleeps.")]
        float settleTime = 0.5f;

        [SerializeField, Min(0), Tooltip("Seconds for the blend back to the Animator.")]
        float riseTime = 0.5f;

        [SerializeField, Tooltip("Is moved to the body on getting up. Empty: a parent with a capsule, or else this.")]
        Transform carrier;

        /// <summary>Raised when a limp body falls asleep. A good moment for <see cref="GetUp"/>.</summary>
        public event Action Settled;

        /// <summary>Raised when the blend back to the Animator has ended.</summary>
        public event Action Recovered;

        /// <summary>What Set Up baked. All instances share it.</summary>
        public CharacterProfile Profile
        {
            get => profile;
            set
            {
                profile = value;
                var scene = Instance?.Scene;
                scene?.Remove(this);
                scene?.Add(this);
                Enter();
            }
        }

        /// <summary>As it was last asked for.</summary>
        public RagdollState State => Instance?.State ?? RagdollState.Animated;

        /// <summary>Whether it follows the animation by physics while it is neither limp nor rising.</summary>
        public bool IsPowered { get => isPowered; set => isPowered = value; }

        /// <summary>While limp or rising: whether it lies, or lay, with its belly to the sky.</summary>
        public bool IsFaceUp => Instance is { IsFaceUp: true };

        /// <summary>Whether it is limp and has been put to sleep. A hit or a collision wakes it.</summary>
        public bool IsAsleep => Instance is { IsAsleep: true };

        /// <summary>The most metres that closing the joints moved a body when it last went limp.</summary>
        public float ClosingDistance => Instance?.Status.Closing ?? 0;

        /// <summary>A limp body sleeps once most of it is slower, in metres per second. 0 never sleeps.</summary>
        public float SettleSpeed { get => settleSpeed; set => settleSpeed = value; }

        /// <summary>For this many seconds. 0 never sleeps.</summary>
        public float SettleTime { get => settleTime; set => settleTime = value; }

        /// <summary>Seconds for the blend back to the Animator.</summary>
        public float RiseTime { get => riseTime; set => riseTime = value; }

        /// <summary>
        /// What getting up moves, and whose colliders the bodies pass through. By default it is a
        /// parent with a CharacterController or a capsule, or else this object.
        /// </summary>
        public Transform Carrier
        {
            get => carrier != null ? carrier : IsCapsule(transform.parent) ? transform.parent : transform;
            set => carrier = value;
        }

        /// <summary>
        /// In the order of the profile's parts; none unless the game runs. They are no children of
        /// the character, and follow it and take forces only once a step has made it limp or powered.
        /// </summary>
        public IReadOnlyList<Rigidbody> Bodies => Instance?.Bodies ?? Array.Empty<Rigidbody>();

        [field: NonSerialized] internal RagdollInstance Instance { get; set; }

        Systems IProfileUser.System => Systems.Ragdoll;

        bool IPoseOwner.OwnsPose => State is RagdollState.Limp or RagdollState.Rising;

        /// <summary>Lets it fall, with the momentum that it has. A second call does nothing.</summary>
        public void GoLimp() => Running().GoLimp();

        /// <summary>
        /// Moves the <see cref="Carrier"/> to a limp body, and blends back to the Animator. Play the
        /// clip that suits <see cref="IsFaceUp"/> straight after.
        /// </summary>
        public void GetUp() => Instance?.GetUp();

        /// <summary>Gives it back to the Animator at once, where its root is, and forgets all motion.</summary>
        public void SnapToAnimation() => Instance?.Reset();

        /// <summary>
        /// A blow at a point in the world, in N·s; 40 is a hard one. It makes a powered character
        /// flinch, pushes a limp one, and knocks any other over. One that is powered and rising shrugs it off.
        /// </summary>
        public void Hit(Vector3 point, Vector3 impulse)
        {
            if (!float.IsFinite(point.sqrMagnitude + impulse.sqrMagnitude))
            {
                throw new RigForgeException(
                    "invalid-argument", $"The point or impulse of a hit on {name} is not finite", "Pass numbers");
            }
            if (!isPowered)
            {
                GoLimp();
            }
            Running().Hit(point, impulse);
        }

        /// <summary>
        /// Fills one reading for each joint, as the bones stand now. Joint i hangs body i + 1. For any
        /// other pose, and the nearest inside the limits, see <see cref="RagdollProfile"/>.
        /// </summary>
        public void ReadJoints(Span<JointReading> readings) => Running().Skeleton.ReadJoints(readings);

        /// <summary>How firmly a limb follows the animation when powered.</summary>
        public float GetStrength(RagdollLimb limb) => Strength(limb);

        /// <summary>At 1 the limb follows the animation; at 0 it dangles.</summary>
        public void SetStrength(RagdollLimb limb, float strength) => Strength(limb) = Within(strength, 1);

        /// <summary>The settings, with whatever a script or an animation made of them put right.</summary>
        internal RagdollEntry Wish() => new()
        {
            RiseTime = Within(riseTime, float.MaxValue),
            SettleSpeed = Within(settleSpeed, float.MaxValue),
            SettleTime = Within(settleTime, float.MaxValue),
            Trunk = Within(trunkStrength, 1),
            LeftArm = Within(leftArmStrength, 1),
            RightArm = Within(rightArmStrength, 1),
            LeftLeg = Within(leftLegStrength, 1),
            RightLeg = Within(rightLegStrength, 1),
        };

        internal void Raise(bool hasSettled) => (hasSettled ? Settled : Recovered)?.Invoke();

        static float Within(float value, float most) => value > 0 ? Math.Min(value, most) : 0;

        static bool IsCapsule(Transform node) => node != null
            && (node.TryGetComponent(out CharacterController _) || node.TryGetComponent(out CapsuleCollider _));

        ref float Strength(RagdollLimb limb)
        {
            switch (limb)
            {
                case RagdollLimb.Trunk: return ref trunkStrength;
                case RagdollLimb.LeftArm: return ref leftArmStrength;
                case RagdollLimb.RightArm: return ref rightArmStrength;
                case RagdollLimb.LeftLeg: return ref leftLegStrength;
                case RagdollLimb.RightLeg: return ref rightLegStrength;
                default: throw new ArgumentOutOfRangeException(nameof(limb));
            }
        }

        RagdollInstance Running()
        {
            Enter();
            return Instance != null && this.IsOn() ? Instance : throw new RigForgeException(
                "not-running", $"The ragdoll of {name} is not running", "Enable it, and mend any error that it logged");
        }

        void Enter()
        {
            if (Instance != null || !Application.isPlaying || !this.IsOn())
            {
                return;
            }
            try
            {
                Driver.Ragdolls.Add(this);
                Driver.Wake();
            }
            catch (RigForgeException error)
            {
                Log.Error(error.Reason, this);
            }
        }

        void OnEnable() => Enter();

        // Its bodies are kept, so that a pool allocates nothing and no joint is ever made again.
        void OnDisable() => SnapToAnimation();

        void OnDestroy() => Instance?.Scene.Remove(this);
    }
}
