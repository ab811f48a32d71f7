using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("RigForge.Tests.EndToEnd")]

namespace UnityEngine
{
    public enum AnimatorCullingMode { AlwaysAnimate = 0, CullCompletely = 2 }
    public enum AnimatorUpdateMode { Normal = 0, Fixed = 1 }
    public enum AnimatorControllerParameterType { Float = 1, Bool = 4 }

    /// <summary>A test's own answers for one layer of an Animator.</summary>
    internal interface IAnimatorScript
    {
        /// <summary>How far a transition has come; null in none.</summary>
        float? Transition { get; }

        void Play(int state, float normalizedTime);
        void Update(float seconds);
        AnimatorStateInfo State(bool next);
        void AddClips(bool next, List<AnimatorClipInfo> clips);
    }

    public class AnimatorControllerParameter
    {
        public string name { get; set; }
        public AnimatorControllerParameterType type { get; set; }
        public float defaultFloat { get; set; }
    }

    public struct AnimatorClipInfo
    {
        public AnimationClip clip { get; internal set; }
        public float weight { get; internal set; }
    }

    public struct AnimatorStateInfo
    {
        public float normalizedTime { get; internal set; }
        public int tagHash { get; internal set; }
        public float speed => 1;
        public float speedMultiplier => 1;
    }

    public struct AnimatorTransitionInfo
    {
        public float normalizedTime { get; internal set; }
    }

    /// <summary>It keeps its parameters, and plays nothing unless a test gives it a script.</summary>
    public class Animator : Behaviour
    {
        readonly Dictionary<int, float> values = new();
        [SerializeField] RuntimeAnimatorController controller;
        IAnimatorScript[] scripts;

        public RuntimeAnimatorController runtimeAnimatorController
        {
            get => controller;
            set => (controller, scripts) = (value, null);
        }

        [field: SerializeField] public AnimatorCullingMode cullingMode { get; set; }
        [field: SerializeField] public AnimatorUpdateMode updateMode { get; set; }
        [field: SerializeField] public bool applyRootMotion { get; set; }
        public float speed { get; set; } = 1;
        public bool fireEvents { get; set; }
        [field: SerializeField] public Avatar avatar { get; set; }
        public bool isHuman => avatar != null && avatar.Human.Length > 0;
        public bool isInitialized => controller != null;
        public bool hasTransformHierarchy => true;
        public int layerCount => Math.Max(Layers.Length, 1);
        public AnimatorControllerParameter[] parameters => controller.Parameters;
        internal static Func<Animator, IAnimatorScript[]> Scripted { get; set; }
        IAnimatorScript[] Layers =>
            (scripts ??= controller != null ? Scripted?.Invoke(this) : null) ?? Array.Empty<IAnimatorScript>();

        public static int StringToHash(string name) => name.GetHashCode();
        public void Rebind() => scripts = null;
        public void Play(int stateNameHash, int layer, float normalizedTime) =>
            ScriptOf(layer)?.Play(stateNameHash, normalizedTime);
        public float GetFloat(int id) => values.GetValueOrDefault(id);
        public void SetFloat(int id, float value) => values[id] = value;
        public void SetBool(int id, bool value) => values[id] = value ? 1 : 0;
        public float GetLayerWeight(int layerIndex) => layerIndex > 0 ? 1 : 0;
        public bool IsInTransition(int layerIndex) => ScriptOf(layerIndex)?.Transition != null;
        public Transform GetBoneTransform(HumanBodyBones humanBoneId) => avatar.Human
            .Where(bone => bone.humanName == humanBoneId.ToString())
            .Select(bone => GetComponentsInChildren<Transform>(true).First(node => node.name == bone.boneName))
            .FirstOrDefault();
        public AnimatorTransitionInfo GetAnimatorTransitionInfo(int layerIndex) =>
            new() { normalizedTime = ScriptOf(layerIndex)?.Transition ?? 0 };
        public AnimatorStateInfo GetCurrentAnimatorStateInfo(int layerIndex) =>
            ScriptOf(layerIndex)?.State(next: false) ?? default;
        public AnimatorStateInfo GetNextAnimatorStateInfo(int layerIndex) =>
            ScriptOf(layerIndex)?.State(next: true) ?? default;
        public void GetCurrentAnimatorClipInfo(int layerIndex, List<AnimatorClipInfo> clips) =>
            Fill(layerIndex, false, clips);
        public void GetNextAnimatorClipInfo(int layerIndex, List<AnimatorClipInfo> clips) =>
            Fill(layerIndex, true, clips);

        public void Update(float deltaTime)
        {
            foreach (var layer in Layers)
            {
                layer.Update(deltaTime * speed);
            }
        }

        IAnimatorScript ScriptOf(int layer) => layer < Layers.Length ? Layers[layer] : null;

        void Fill(int layerIndex, bool next, List<AnimatorClipInfo> clips)
        {
            clips.Clear();
            ScriptOf(layerIndex)?.AddClips(next, clips);
        }

        [field: SerializeField] public bool animatePhysics { get; set; }
    }
}
