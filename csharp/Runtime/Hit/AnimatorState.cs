using System.Collections.Generic;
using UnityEngine;

namespace RigForge
{
    /// <summary>What is asked of an Animator. Tests script the answers.</summary>
    internal interface IAnimatorState
    {
        RuntimeAnimatorController Controller { get; }

        int LayerCount { get; }

        float LayerWeight(int layer);

        /// <summary>How far the layer's transition has come, from 0 to 1; null if it is in none.</summary>
        float? Transition(int layer);

        /// <summary>Adds the clips of the current or the next state. Their weights count within it.</summary>
        void AddClips(int layer, bool next, List<ClipState> clips);
    }

    /// <summary>
    /// Assumes that the clips of a state share its normalised time, and that this counts up from the
    /// clip's end when the state's own speed is negative. SamplingAgreesWithTheAnimator checks both in Unity.
    /// </summary>
    internal sealed class UnityAnimatorState : IAnimatorState
    {
        static readonly List<AnimatorClipInfo> Infos = new(16);

        readonly Animator animator;

        public UnityAnimatorState(Animator animator) => this.animator = animator;

        public RuntimeAnimatorController Controller => animator.runtimeAnimatorController;

        public int LayerCount => animator.enabled && Controller != null ? animator.layerCount : 0;

        // The base layer always counts in full, whatever weight it reports.
        public float LayerWeight(int layer) => layer == 0 ? 1 : animator.GetLayerWeight(layer);

        public float? Transition(int layer) =>
            animator.IsInTransition(layer) ? animator.GetAnimatorTransitionInfo(layer).normalizedTime : null;

        public void AddClips(int layer, bool next, List<ClipState> clips)
        {
            var state = next ? animator.GetNextAnimatorStateInfo(layer) : animator.GetCurrentAnimatorStateInfo(layer);
            if (next)
            {
                animator.GetNextAnimatorClipInfo(layer, Infos);
            }
            else
            {
                animator.GetCurrentAnimatorClipInfo(layer, Infos);
            }
            float speed = animator.speed * state.speed * state.speedMultiplier;
            float share = state.speed < 0 ? 1 - state.normalizedTime : state.normalizedTime;
            foreach (var info in Infos)
            {
                var clip = info.clip;
                float time = clip != null ? share * clip.length : 0;
                clips.Add(new ClipState(clip, time) { Speed = speed, Weight = info.weight });
            }
        }
    }
}
