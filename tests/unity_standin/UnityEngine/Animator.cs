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

    /// <summary>A test's own answers for an Animator's base layer.</summary>
    internal interface IAnimatorScript
    {
        /// <summary>How far a transition has come; null in none.</summary>
        float? Transition { get; }

        void Play(int state, float normalizedTime);
        void Update(float seconds);
        AnimatorStateInfo State(bool next);
        void AddClips(bool next, List<AnimatorClipInfo> clips);
    }

    public partial class AnimatorControllerParameter
    {
        public string name { get; set; }
        public AnimatorControllerParameterType type { get; set; }
        public float defaultFloat { get; set; }
    }

    public partial struct AnimatorClipInfo
    {
        public AnimationClip clip { get; internal set; }
        public float weight { get; internal set; }
    }

    public partial struct AnimatorStateInfo
    {
        public float normalizedTime { get; internal set; }
        public int tagHash { get; internal set; }
        public float speed => 1;
        public float speedMultiplier => 1;
    }

    public partial struct AnimatorTransitionInfo
    {
        public float normalizedTime { get; internal set; }
    }

    /// <summary>It keeps its parameters, and plays nothing unless a test gives it a script.</summary>
    public partial class Animator : Behaviour
    {
        readonly Dictionary<int, float> values = new();
        [SerializeField] RuntimeAnimatorController controller;
        IAnimatorScript script;

        public RuntimeAnimatorController runtimeAnimatorController
        {
            get => controller;
            set => (controller, script) = (value, null);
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
        public int layerCount => 1;
        public AnimatorControllerParameter[] parameters => controller.Parameters;
        internal static Func<Animator, IAnimatorScript> Scripted { get; set; }
        IAnimatorScript Script => script ??= controller != null ? Scripted?.Invoke(this) : null;

        public static int StringToHash(string name) => name.GetHashCode();
        public void Rebind() => script = null;
        public void Update(float deltaTime) => Script?.Update(deltaTime * speed);
        public void Play(int stateNameHash, int layer, float normalizedTime) =>
            Script?.Play(stateNameHash, normalizedTime);
        public float GetFloat(int id) => values.GetValueOrDefault(id);
        public void SetFloat(int id, float value) => values[id] = value;
        public void SetBool(int id, bool value) => values[id] = value ? 1 : 0;
        public float GetLayerWeight(int layerIndex) => 0;
        public bool IsInTransition(int layerIndex) => Script?.Transition != null;
        public Transform GetBoneTransform(HumanBodyBones humanBoneId) => avatar.Human
            .Where(bone => bone.humanName == humanBoneId.ToString())
            .Select(bone => GetComponentsInChildren<Transform>(true).First(node => node.name == bone.boneName))
            .FirstOrDefault();
        public AnimatorTransitionInfo GetAnimatorTransitionInfo(int layerIndex) =>
            new() { normalizedTime = Script?.Transition ?? 0 };
        public AnimatorStateInfo GetCurrentAnimatorStateInfo(int layerIndex) => Script?.State(next: false) ?? default;
        public AnimatorStateInfo GetNextAnimatorStateInfo(int layerIndex) => Script?.State(next: true) ?? default;
        public void GetCurrentAnimatorClipInfo(int layerIndex, List<AnimatorClipInfo> clips) => Fill(false, clips);
        public void GetNextAnimatorClipInfo(int layerIndex, List<AnimatorClipInfo> clips) => Fill(true, clips);

        void Fill(bool next, List<AnimatorClipInfo> clips)
        {
            clips.Clear();
            Script?.AddClips(next, clips);
        }
    }
}
