using System;
using System.Collections.Generic;
using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>
    /// All that Loco asks of an Animator. It assumes that a blend's normalised time runs at its
    /// speed parameter over its length, that Play and Update(0) pose a phase in Edit mode as the game
    /// would, and that a clip with root motion has an average speed. WalkingInUnityTests checks these.
    /// </summary>
    internal sealed class BlendAnimator
    {
        public const string Speed = "RigForgeSpeed", Right = "RigForgeRight", Forward = "RigForgeForward";
        public const string Rate = "RigForgeRate", Moving = "RigForgeMoving";

        /// <summary>Of the state on the base layer that plays the blend.</summary>
        public const string Tag = "RigForgeBlend";

        /// <summary>In m/s. An idle that sways travels less.</summary>
        const float LeastTravel = 0.1f;

        static readonly int SpeedId = Animator.StringToHash(Speed), RateId = Animator.StringToHash(Rate);
        static readonly int RightId = Animator.StringToHash(Right), ForwardId = Animator.StringToHash(Forward);
        static readonly int MovingId = Animator.StringToHash(Moving), TagId = Animator.StringToHash(Tag);
        static readonly int RootMotionId = Animator.StringToHash(LocoCharacter.RootMotionTag);
        static readonly List<AnimatorClipInfo> Clips = new(16);

        readonly Animator animator;
        RuntimeAnimatorController inspected;
        bool isInspected, hasBlend;

        public BlendAnimator(Animator animator) => this.animator = animator;

        /// <summary>How fast its clock runs: 0 in a hit-stop.</summary>
        public float TimeScale => Mathf.Max(animator.speed, 0);

        /// <summary>Whether it runs a controller that has the blend. It says once if not.</summary>
        public bool CanPlay()
        {
            if (!animator.IsOn())
            {
                return false;
            }
            var controller = animator.runtimeAnimatorController;
            if ((!isInspected || controller != inspected) && (controller == null || animator.isInitialized))
            {
                (isInspected, inspected) = (true, controller);
                hasBlend = controller != null && Array.Exists(animator.parameters, each => each.name == Rate);
                WarnOfFaults();
            }
            return hasBlend && controller == inspected;
        }

        /// <summary>The blend's normalised time, 0 until it is entered, and the weight of root motion.</summary>
        public (float Phase, float RootMotion) Read()
        {
            var current = animator.GetCurrentAnimatorStateInfo(0);
            float phase = current.tagHash == TagId ? current.normalizedTime : 0;
            float rootMotion = UsesRootMotion(current, isNext: false) ? 1 : 0;
            if (animator.IsInTransition(0))
            {
                var next = animator.GetNextAnimatorStateInfo(0);
                float arrived = Mathf.Clamp(animator.GetAnimatorTransitionInfo(0).normalizedTime, 0, 1);
                phase = next.tagHash == TagId ? next.normalizedTime : phase;
                rootMotion += ((UsesRootMotion(next, isNext: true) ? 1 : 0) - rootMotion) * arrived;
            }
            return (phase, rootMotion);
        }

        public void Play(in LocoMove move)
        {
            animator.SetFloat(SpeedId, move.Speed);
            animator.SetFloat(RightId, move.Right);
            animator.SetFloat(ForwardId, move.Forward);
            Play(move.Rate, (move.Flags & LocoStates.Moving) != 0);
        }

        /// <summary>Fades to the standing clip from the stride that is playing.</summary>
        public void Stop() => Play(0, false);

        /// <summary>Times a cycle of a state, since its length in a blend is only Unity's to know.</summary>
        public float SecondsOfCycle(int state)
        {
            const float Seconds = 0.05f;
            Show(state, 0);
            animator.Update(Seconds);
            return Seconds / animator.GetCurrentAnimatorStateInfo(0).normalizedTime;
        }

        public void Show(int state, float phase)
        {
            animator.Play(state, 0, phase);
            animator.Update(0);
        }

        void WarnOfFaults()
        {
            if (!hasBlend)
            {
                var message = new Message(
                    "blend-missing",
                    $"The Animator Controller of {animator.name} has no locomotion blend, so it cannot walk",
                    "Set the character up again with this controller");
                Log.Warning(message, animator);
            }
            else if (animator.updateMode != AnimatorUpdateMode.Normal)
            {
                var message = new Message(
                    "animator-out-of-step",
                    $"The Animator of {animator.name} keeps another clock than its mover, so its feet will slide",
                    "Set its Update Mode to Normal");
                Log.Warning(message, animator);
            }
        }

        void Play(float rate, bool isMoving)
        {
            animator.SetFloat(RateId, rate);
            animator.SetBool(MovingId, isMoving);
        }

        bool UsesRootMotion(AnimatorStateInfo state, bool isNext)
        {
            if (state.tagHash == RootMotionId || state.tagHash == TagId || !animator.applyRootMotion)
            {
                return state.tagHash == RootMotionId;
            }
            if (isNext)
            {
                animator.GetNextAnimatorClipInfo(0, Clips);
            }
            else
            {
                animator.GetCurrentAnimatorClipInfo(0, Clips);
            }
            foreach (var info in Clips)
            {
                if (info.weight > 0 && info.clip != null && info.clip.averageSpeed.magnitude > LeastTravel)
                {
                    return true;
                }
            }
            return false;
        }
    }
}
