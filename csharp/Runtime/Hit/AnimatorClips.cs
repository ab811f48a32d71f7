using System;
using System.Collections.Generic;
using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>Turns an Animator's states, transitions and layers into clips with weights and masks.</summary>
    internal sealed class AnimatorClips : IClipSource
    {
        readonly IAnimatorState animator;
        readonly ControllerLayer[] layers;
        readonly int[] masks;

        public AnimatorClips(IAnimatorState animator, ControllerLayer[] layers, HitWorld world)
        {
            (this.animator, this.layers) = (animator, layers);
            masks = Array.ConvertAll(layers, layer => layer.isMasked ? world.AddMask(layer.bones) : 0);
        }

        public static RuntimeAnimatorController BaseOf(RuntimeAnimatorController controller) =>
            controller is AnimatorOverrideController over ? BaseOf(over.runtimeAnimatorController) : controller;

        public void GetClips(List<ClipState> clips)
        {
            var controller = BaseOf(animator.Controller);
            for (int layer = 0, count = animator.LayerCount; layer < count; layer++)
            {
                int known = layers.Length - 1;
                while (known >= 0 && (layers[known].index != layer || layers[known].controller != controller))
                {
                    known--;
                }
                float weight = animator.LayerWeight(layer);
                if (weight <= 0 || (known >= 0 && layers[known].isAdditive))
                {
                    continue;
                }
                int mask = known >= 0 ? masks[known] : 0;
                float? transition = animator.Transition(layer);
                float arrived = Mathf.Clamp(transition ?? 0, 0, 1);
                Add(clips, layer, next: false, weight * (1 - arrived), mask);
                if (transition != null)
                {
                    Add(clips, layer, next: true, weight * arrived, mask);
                }
            }
        }

        // Weights are brought to a sum of 1 first, so it does not matter whether Unity has already
        // multiplied them by the transition's.
        void Add(List<ClipState> clips, int layer, bool next, float weight, int mask)
        {
            int first = clips.Count;
            animator.AddClips(layer, next, clips);
            float sum = 0;
            for (int index = first; index < clips.Count; index++)
            {
                sum += clips[index].Weight;
            }
            for (int index = first; index < clips.Count; index++)
            {
                var clip = clips[index];
                (clip.Weight, clip.Layer, clip.Mask) = (sum > 0 ? weight * clip.Weight / sum : 0, layer, mask);
                clips[index] = clip;
            }
        }
    }
}
