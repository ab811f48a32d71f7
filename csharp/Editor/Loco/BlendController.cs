using System;
using System.Collections.Generic;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEditor.Animations;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>
    /// Loco's part of an Animator Controller: five parameters, and a tagged state on the base layer.
    /// Transitions are made once, with their states, and are the user's from then on.
    /// </summary>
    internal static class BlendController
    {
        public const string Extension = ".controller";

        const string StandingTag = "RigForgeStanding";
        const float StartSeconds = 0.15f, StopSeconds = 0.2f;

        static readonly string[] Numbers =
            { BlendAnimator.Speed, BlendAnimator.Right, BlendAnimator.Forward, BlendAnimator.Rate };

        public static AnimatorController Of(GameObject root) =>
            AnimatorClips.BaseOf(root.GetComponent<Animator>().runtimeAnimatorController) as AnimatorController;

        /// <summary>The profile whose strides it blends, or null.</summary>
        public static CharacterProfile OwnerOf(AnimatorController controller) =>
            Tagged(controller, BlendAnimator.Tag).Select(state => state.motion).OfType<BlendTree>()
                .Where(tree => tree != null).SelectMany(tree => tree.children)
                .Select(child => ClipCatalog.MakerOf(child.motion)).FirstOrDefault(maker => maker != null);

        /// <summary>The children of the profile's blend, with a clip for each stride.</summary>
        public static ChildMotion[] Children(LocoProfile loco, Func<int, Motion> clipOf) =>
            loco.Strides.Select((stride, index) => new ChildMotion
            {
                motion = clipOf(index),
                position = new Vector2(stride.Velocity.X, stride.Velocity.Y),
                threshold = stride.Velocity.Length(),
                cycleOffset = stride.CycleOffset,
                timeScale = 1,
            }).ToArray();

        /// <summary>Adds what the controller lacks, and brings the blend up to date.</summary>
        public static void Wire(AnimatorController controller, CharacterProfile profile, AnimationClip stoodBefore)
        {
            var loco = profile.Data.Loco;
            var (standing, isNew) = (StandingClipOf(profile), !Tagged(controller, BlendAnimator.Tag).Any());
            var blend = Blend(controller, loco, Children(loco, index => profile.strides[index]));
            var machine = controller.layers[0].stateMachine;
            if (standing != null && StatesOf(machine).Count() == 1)
            {
                (machine.defaultState, isNew) = (machine.AddState("Idle"), true);
                machine.defaultState.tag = StandingTag;
            }
            if (isNew && machine.defaultState != null && machine.defaultState != blend)
            {
                blend.writeDefaultValues = machine.defaultState.writeDefaultValues;
                Link(machine.defaultState, blend, AnimatorConditionMode.If, StartSeconds);
                Link(blend, machine.defaultState, AnimatorConditionMode.IfNot, StopSeconds);
            }
            foreach (var state in Tagged(controller, StandingTag)
                .Where(state => standing != null && (state.motion == null || state.motion == stoodBefore)))
            {
                Stand(state, standing);
            }
            EditorUtility.SetDirty(controller);
            AssetDatabase.SaveAssetIfDirty(controller);
        }

        /// <summary>The state that plays these children. Any copy that the user made of it plays them too.</summary>
        public static AnimatorState Blend(AnimatorController controller, LocoProfile loco, ChildMotion[] children)
        {
            if (controller.layers.Length == 0)
            {
                controller.AddLayer("Base Layer");
            }
            AddParameters(controller);
            if (!Tagged(controller, BlendAnimator.Tag).Any())
            {
                controller.layers[0].stateMachine.AddState("Locomotion").tag = BlendAnimator.Tag;
            }
            foreach (var state in Tagged(controller, BlendAnimator.Tag))
            {
                var tree = state.motion is BlendTree present && present != null ? present : NewTree(controller);
                tree.useAutomaticThresholds = false;
                tree.blendType = loco.IsDirectional ? BlendTreeType.FreeformDirectional2D : BlendTreeType.Simple1D;
                tree.blendParameter = loco.IsDirectional ? BlendAnimator.Right : BlendAnimator.Speed;
                tree.blendParameterY = BlendAnimator.Forward;
                tree.children = children.OrderBy(child => child.threshold).ToArray();
                (state.motion, state.speed) = (tree, 1);
                (state.speedParameter, state.speedParameterActive) = (BlendAnimator.Rate, true);
                EditorUtility.SetDirty(tree);
                EditorUtility.SetDirty(state);
            }
            return Tagged(controller, BlendAnimator.Tag).First();
        }

        public static AnimationClip StandingClipOf(CharacterProfile profile) =>
            profile.clips.Where((_, index) => profile.Data.Loco?.Clips[index].Role == "standing").FirstOrDefault();

        static IEnumerable<AnimatorState> Tagged(AnimatorController controller, string tag) =>
            controller.layers.Take(1).SelectMany(layer => StatesOf(layer.stateMachine))
                .Where(state => state.tag == tag);

        static IEnumerable<AnimatorState> StatesOf(AnimatorStateMachine machine) => machine.states
            .Select(child => child.state)
            .Concat(machine.stateMachines.SelectMany(child => StatesOf(child.stateMachine)));

        static void AddParameters(AnimatorController controller)
        {
            foreach (string name in Numbers.Append(BlendAnimator.Moving)
                .Except(controller.parameters.Select(parameter => parameter.name)))
            {
                controller.AddParameter(new AnimatorControllerParameter
                {
                    name = name,
                    type = Numbers.Contains(name)
                        ? AnimatorControllerParameterType.Float : AnimatorControllerParameterType.Bool,
                    defaultFloat = name == BlendAnimator.Rate ? 1 : 0,
                });
            }
        }

        static BlendTree NewTree(AnimatorController controller)
        {
            var tree = new BlendTree { name = "Strides", hideFlags = HideFlags.HideInHierarchy };
            if (EditorUtility.IsPersistent(controller))
            {
                AssetDatabase.AddObjectToAsset(tree, controller);
            }
            return tree;
        }

        static void Link(AnimatorState from, AnimatorState to, AnimatorConditionMode whenMoving, float seconds)
        {
            var transition = from.AddTransition(to);
            transition.AddCondition(whenMoving, 0, BlendAnimator.Moving);
            (transition.duration, transition.interruptionSource) = (seconds, TransitionInterruptionSource.Destination);
        }

        // A model's clips do not loop until the user says so, and their import settings are the user's.
        static void Stand(AnimatorState state, AnimationClip clip)
        {
            state.motion = clip;
            if (!clip.isLooping && !state.transitions.Any(transition => transition.destinationState == state))
            {
                var again = state.AddTransition(state);
                (again.hasExitTime, again.exitTime, again.duration) = (true, 1, 0);
            }
            EditorUtility.SetDirty(state);
        }
    }
}
