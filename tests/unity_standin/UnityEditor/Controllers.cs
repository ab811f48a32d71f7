using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor.Animations
{
    public enum AnimatorLayerBlendingMode { Override = 0, Additive = 1 }
    public enum AnimatorConditionMode { If = 1, IfNot = 2 }
    public enum TransitionInterruptionSource { None, Source, Destination }
    public enum BlendTreeType { Simple1D = 0, FreeformDirectional2D = 2 }

    public struct ChildMotion
    {
        public Motion motion { get; set; }
        public float threshold { get; set; }
        public Vector2 position { get; set; }
        public float timeScale { get; set; }
        public float cycleOffset { get; set; }
    }

    public class BlendTree : Motion
    {
        ChildMotion[] own = Array.Empty<ChildMotion>();

        public string blendParameter { get; set; }
        public string blendParameterY { get; set; }
        public BlendTreeType blendType { get; set; }
        public bool useAutomaticThresholds { get; set; } = true;

        public ChildMotion[] children
        {
            get => own.ToArray();
            set => own = value.Select((child, index) =>
            {
                child.threshold = useAutomaticThresholds ? index / (value.Length - 1f) : child.threshold;
                return child;
            }).ToArray();
        }
    }

    public struct AnimatorCondition
    {
        public AnimatorConditionMode mode { get; set; }
        public string parameter { get; set; }
    }

    public class AnimatorTransitionBase : Object
    {
        public AnimatorState destinationState { get; set; }
        public AnimatorCondition[] conditions { get; set; } = Array.Empty<AnimatorCondition>();

        public void AddCondition(AnimatorConditionMode mode, float threshold, string parameter) =>
            conditions = conditions.Append(new() { mode = mode, parameter = parameter }).ToArray();
    }

    public class AnimatorStateTransition : AnimatorTransitionBase
    {
        public float duration { get; set; } = 0.25f;
        public float exitTime { get; set; } = 0.75f;
        public bool hasExitTime { get; set; }
        public TransitionInterruptionSource interruptionSource { get; set; }
    }

    public sealed class AnimatorState : Object
    {
        public int nameHash => Animator.StringToHash(name);
        public Motion motion { get; set; }
        public float speed { get; set; } = 1;
        public string tag { get; set; } = "";
        public bool writeDefaultValues { get; set; } = true;
        public string speedParameter { get; set; }
        public bool speedParameterActive { get; set; }
        public AnimatorStateTransition[] transitions { get; set; } = Array.Empty<AnimatorStateTransition>();

        public AnimatorStateTransition AddTransition(AnimatorState destinationState) =>
            (transitions = transitions.Append(new() { destinationState = destinationState }).ToArray())[^1];
    }

    public struct ChildAnimatorState
    {
        public AnimatorState state { get; set; }
    }

    public struct ChildAnimatorStateMachine
    {
        public AnimatorStateMachine stateMachine { get; set; }
    }

    public sealed class AnimatorStateMachine : Object
    {
        public AnimatorState defaultState { get; set; }
        public ChildAnimatorState[] states { get; set; } = Array.Empty<ChildAnimatorState>();
        public ChildAnimatorStateMachine[] stateMachines { get; set; } = Array.Empty<ChildAnimatorStateMachine>();
        internal IEnumerable<AnimatorState> All =>
            states.Select(child => child.state).Concat(stateMachines.SelectMany(child => child.stateMachine.All));

        public AnimatorState AddState(string name)
        {
            var state = new AnimatorState { name = All.Any(other => other.name == name) ? name + " 0" : name };
            (states, defaultState) = (states.Append(new() { state = state }).ToArray(), defaultState ?? state);
            return state;
        }
    }

    public sealed class AnimatorControllerLayer
    {
        public AnimatorStateMachine stateMachine { get; } = new();
        public AvatarMask avatarMask { get; set; }
        public float defaultWeight { get; set; }
        public AnimatorLayerBlendingMode blendingMode { get; set; }

        internal AnimatorControllerLayer Copy() => (AnimatorControllerLayer)MemberwiseClone();
    }

    public sealed class AnimatorController : RuntimeAnimatorController
    {
        AnimatorControllerLayer[] own = Array.Empty<AnimatorControllerLayer>();

        public AnimatorControllerLayer[] layers
        {
            get => Array.ConvertAll(own, layer => layer.Copy());
            set => own = value.ToArray();
        }
        public AnimatorControllerParameter[] parameters { get; set; } = Array.Empty<AnimatorControllerParameter>();
        internal override AnimatorControllerParameter[] Parameters => parameters.ToArray();
        internal override IEnumerable<AnimationClip> Clips =>
            own.SelectMany(layer => layer.stateMachine.All).SelectMany(state => ClipsOf(state.motion));

        public static AnimatorController CreateAnimatorControllerAtPath(string path)
        {
            var controller = new AnimatorController();
            controller.AddLayer("Base Layer");
            AssetDatabase.CreateAsset(controller, path);
            return controller;
        }

        public static AnimatorController CreateAnimatorControllerAtPathWithClip(string path, AnimationClip clip)
        {
            var controller = CreateAnimatorControllerAtPath(path);
            controller.own[0].stateMachine.AddState(clip.name).motion = clip;
            return controller;
        }

        public void AddLayer(string name) => own = own.Append(new()).ToArray();
        public void AddParameter(AnimatorControllerParameter paramater) =>
            parameters = parameters.Append(paramater).ToArray();

        static IEnumerable<AnimationClip> ClipsOf(Motion motion) => motion is BlendTree tree
            ? tree.children.SelectMany(child => ClipsOf(child.motion))
            : new[] { motion }.OfType<AnimationClip>().Where(clip => clip != null);
    }
}
