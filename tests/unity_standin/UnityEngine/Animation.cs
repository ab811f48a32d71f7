using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public enum SendMessageOptions { DontRequireReceiver = 1 }
    public enum AvatarMaskBodyPart { Root, Body, Head, LeftLeg, RightLeg, LeftArm, RightArm }

    public enum HumanBodyBones
    {
        Hips = 0, LeftUpperLeg = 1, RightUpperLeg = 2, Spine = 7, Neck = 9, Head = 10,
        LeftShoulder = 11, RightShoulder = 12, LeftUpperArm = 13, RightUpperArm = 14, LastBone = 55,
    }

    public struct Keyframe
    {
        internal float Time, Value, Arriving, Leaving;

        public Keyframe(float time, float value, float inTangent, float outTangent) =>
            (Time, Value, Arriving, Leaving) = (time, value, inTangent, outTangent);
    }

    public class AnimationCurve
    {
        internal readonly Keyframe[] Keys;

        public AnimationCurve(params Keyframe[] keys) => Keys = keys.ToArray();

        public float Evaluate(float time)
        {
            int next = 0;
            while (next < Keys.Length && Keys[next].Time <= time)
            {
                next++;
            }
            if (next == 0 || next == Keys.Length)
            {
                return Keys[Math.Max(next - 1, 0)].Value;
            }
            var (from, to) = (Keys[next - 1], Keys[next]);
            float span = to.Time - from.Time, s = (time - from.Time) / span;
            return from.Value + (to.Value - from.Value) * s * s * (3 - 2 * s)
                + span * s * (1 - s) * (from.Leaving * (1 - s) - to.Arriving * s);
        }
    }

    public sealed class AnimationEvent
    {
        public string functionName { get; set; } = "";
        public string stringParameter { get; set; } = "";
        public float time { get; set; }
        public SendMessageOptions messageOptions { get; set; }

        internal static AnimationEvent[] Copies(AnimationEvent[] events) =>
            Array.ConvertAll(events, each => (AnimationEvent)each.MemberwiseClone());
    }

    public class Motion : Object
    {
        public bool isLooping { get; internal set; }
        public Vector3 averageSpeed { get; internal set; }
    }

    public sealed class AnimationClip : Motion
    {
        internal readonly Dictionary<(string Path, Type Type, string Property), AnimationCurve> Curves = new();

        // By path: position x, y, z, then rotation x, y, z, w, then scale x, y, z.
        readonly Dictionary<string, AnimationCurve[]> curves = new();

        public float frameRate { get; set; } = 60;
        public float length { get; private set; }
        internal AnimationEvent[] Events { get; set; } = Array.Empty<AnimationEvent>();

        public void SetCurve(string relativePath, Type type, string propertyName, AnimationCurve curve)
        {
            Curves[(relativePath, type, propertyName)] = curve;
            if (type == typeof(Transform))
            {
                int first = propertyName.Contains("Rotation") ? 3 : propertyName.Contains("Scale") ? 7 : 0;
                curves.TryAdd(relativePath, new AnimationCurve[10]);
                curves[relativePath][first + "xyzw".IndexOf(propertyName[^1])] = curve;
            }
            length = Math.Max(length, curve.Keys[^1].Time);
        }

        public void ClearCurves()
        {
            Curves.Clear();
            curves.Clear();
            length = 0;
        }

        public void SampleAnimation(GameObject go, float time)
        {
            time = isLooping ? Mathf.Repeat(time, length) : time;
            foreach (var (path, own) in curves)
            {
                if (go.transform.Find(path) is { } node)
                {
                    float At(int index) => own[index].Evaluate(time);
                    node.localPosition = own[0] != null ? new Vector3(At(0), At(1), At(2)) : node.localPosition;
                    node.localRotation = own[3] != null
                        ? Quaternion.Of(new(At(3), At(4), At(5), At(6))) : node.localRotation;
                    node.localScale = own[7] != null ? new Vector3(At(7), At(8), At(9)) : node.localScale;
                }
            }
        }
    }

    public class RuntimeAnimatorController : Object
    {
        public AnimationClip[] animationClips => this is AnimatorOverrideController over
            ? over.runtimeAnimatorController.animationClips.Select(clip => over[clip]).ToArray()
            : Clips.ToArray();

        internal virtual IEnumerable<AnimationClip> Clips => Array.Empty<AnimationClip>();
        internal virtual AnimatorControllerParameter[] Parameters =>
            ((AnimatorOverrideController)this).runtimeAnimatorController.Parameters;
    }

    public class AnimatorOverrideController : RuntimeAnimatorController
    {
        readonly Dictionary<AnimationClip, AnimationClip> overrides = new();

        public AnimatorOverrideController(RuntimeAnimatorController controller) =>
            runtimeAnimatorController = controller;

        public RuntimeAnimatorController runtimeAnimatorController { get; }

        public AnimationClip this[AnimationClip clip]
        {
            get => overrides.GetValueOrDefault(clip, clip);
            set => overrides[clip] = value;
        }
    }

    public sealed class AvatarMask : Object
    {
        readonly Dictionary<int, string> paths = new();
        readonly Dictionary<int, bool> active = new();
        readonly Dictionary<AvatarMaskBodyPart, bool> partsOff = new();

        public int transformCount { get; set; }

        public string GetTransformPath(int index) => paths[index];
        public void SetTransformPath(int index, string path) => paths[index] = path;
        public bool GetTransformActive(int index) => active[index];
        public void SetTransformActive(int index, bool value) => active[index] = value;
        public bool GetHumanoidBodyPartActive(AvatarMaskBodyPart index) => !partsOff.GetValueOrDefault(index);
        public void SetHumanoidBodyPartActive(AvatarMaskBodyPart index, bool value) => partsOff[index] = !value;
    }

    public class AnimatorUtility
    {
        public static void OptimizeTransformHierarchy(GameObject go, string[] exposedTransforms) { }
        public static void DeoptimizeTransformHierarchy(GameObject go) { }
    }
}
