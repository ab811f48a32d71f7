using System;
using System.Collections.Generic;
using System.Linq;
using RigForge.Core;
using RigForge.Core.Interop;
using UnityEditor.Animations;
using UnityEngine;
using Object = UnityEngine.Object;

namespace RigForge.Authoring
{
    /// <summary>Plays on a puppet's Animator whatever the library asks, in a controller that is thrown away.</summary>
    internal sealed class BlendSurvey : IDisposable
    {
        readonly List<Object> temporaries = new();
        readonly Buffer<LocalPose> poses = new();
        readonly LocoProfile loco;
        readonly Animator animator;
        readonly BlendAnimator player;
        readonly LocoBones bones;
        int state;

        /// <summary>The nodes are the puppet's, in the order of the profile's bones.</summary>
        public BlendSurvey(LocoProfile loco, Transform[] nodes)
        {
            (this.loco, animator) = (loco, nodes[0].GetComponent<Animator>());
            (player, bones) = (new(animator), new(loco.PosedBones.Select(bone => nodes[bone]).ToArray()));
            // As in Unity's own previews, it is stepped by hand.
            (animator.enabled, animator.applyRootMotion, animator.speed) = (false, false, 1);
            if (animator.avatar == null)
            {
                animator.avatar = Temporary(AvatarBuilder.BuildGenericAvatar(animator.gameObject, ""));
            }
        }

        /// <summary>Replaces the draft's speed map, and gives the survey's report. Null if nothing played.</summary>
        public Json Run(BakeDraft draft, Profile profile, IReadOnlyList<StrideCurves> strides)
        {
            using var survey = new LocoSurvey(profile);
            uint loaded = Native.RF_LOCO_TREE_NONE;
            while (survey.Ask(out var question))
            {
                Baker.Report(draft.Progress, "Playing the blend", question.progress);
                if (question.tree != loaded)
                {
                    loaded = question.tree;
                    Load(loaded == Native.RF_LOCO_TREE_TAKES
                        ? Takes(draft.Catalog.Clips)
                        : BlendController.Children(loco, index => Temporary(strides[index].WriteInto(new()))));
                }
                player.Play(new LocoMove
                {
                    Speed = question.speed,
                    Right = question.right,
                    Forward = question.forward,
                    Rate = 1,
                });
                float seconds = player.SecondsOfCycle(state);
                if (!float.IsFinite(seconds))
                {
                    return null;
                }
                poses.Clear();
                for (int sample = 0; sample < question.samples; sample++)
                {
                    player.Show(state, (float)sample / question.samples);
                    bones.Read(poses);
                }
                survey.Tell(seconds, poses.Span);
            }
            draft.Bytes = survey.ProfileBytes();
            return survey.Report();
        }

        public void Dispose()
        {
            animator.runtimeAnimatorController = null;
            temporaries.ForEach(Object.DestroyImmediate);
        }

        ChildMotion[] Takes(List<AnimationClip> clips) =>
            BlendController.Children(loco, index => clips[loco.Strides[index].Clip])
                .Where((_, index) => loco.Strides[index].IsCut)
                .Select(take =>
                {
                    take.cycleOffset = 0;
                    return take;
                })
                .Concat(clips.Where((_, index) => loco.Clips[index].Role == "standing")
                    .Select(clip => new ChildMotion { motion = clip, timeScale = 1 }))
                .ToArray();

        void Load(ChildMotion[] children)
        {
            var controller = Temporary(new AnimatorController());
            var blend = BlendController.Blend(controller, loco, children);
            temporaries.AddRange(new Object[] { controller.layers[0].stateMachine, blend, blend.motion });
            (animator.runtimeAnimatorController, state) = (controller, blend.nameHash);
            animator.Rebind();
        }

        T Temporary<T>(T made) where T : Object
        {
            temporaries.Add(made);
            return made;
        }
    }
}
