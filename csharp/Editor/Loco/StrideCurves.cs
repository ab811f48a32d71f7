using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>One stride that the library has cut, as the curves of a looping clip.</summary>
    internal sealed class StrideCurves
    {
        static readonly Regex Finger = new("^(Left|Right) (Thumb|Index|Middle|Ring|Little) ");
        static readonly Regex OfTheBody = new(@"^(Root|Motion|(Left|Right)(Foot|Hand))[TQ]?\.|TDOF\.");

        readonly List<EditorCurveBinding> bindings = new();
        readonly List<AnimationCurve> curves = new();
        readonly LocoStride stride;
        readonly LocalPose[][] frames;
        readonly AnimationEvent[] events;

        /// <summary>The nodes are those of a puppet, which is left in some pose of the stride.</summary>
        public StrideCurves(BakeDraft draft, LocoProfile loco, int index, Transform[] nodes)
        {
            var poses = LocoSurvey.StrideOf(draft.Job, index);
            frames = Enumerable.Range(0, poses.Length / nodes.Length)
                .Select(frame => poses.AsSpan(frame * nodes.Length, nodes.Length).ToArray()).ToArray();
            stride = loco.Strides[index];
            var animator = nodes[0].GetComponent<Animator>();
            var human = Enumerable.Range(0, animator.isHuman ? (int)HumanBodyBones.LastBone : 0)
                .Select(bone => animator.GetBoneTransform((HumanBodyBones)bone)).Where(bone => bone != null).ToList();
            // Muscles move the human bones and all above them. A tail or a cloak is keyed as on any rig.
            IEnumerable<(int, string)> Keyed(string key) => draft.Report["loco"][key].Map(bone => bone.Int)
                .Where(bone => !human.Any(each => each.IsChildOf(nodes[bone])))
                .Select(bone => (bone, Hierarchy.PathOf(nodes[bone], nodes[0])));
            foreach (var (bone, path) in Keyed("keyed_bones"))
            {
                Add(path, typeof(Transform), "m_LocalPosition", frames.Select(frame => frame[bone].Translation));
                Add(path, typeof(Transform), "m_LocalRotation", frames.Select(frame => frame[bone].Rotation));
            }
            foreach (var (bone, path) in Keyed("scaled_bones"))
            {
                Add(path, typeof(Transform), "m_LocalScale", frames.Select(frame => frame[bone].Scale));
            }
            if (animator.isHuman)
            {
                AddMuscles(animator.avatar, nodes);
            }
            AddOtherCurves(draft.Catalog.Clips[stride.Clip]);
            events = EventsOf(draft.Catalog.Clips[stride.Clip]).OrderBy(each => each.time).ToArray();
        }

        public string Name => stride.Name;

        public AnimationClip WriteInto(AnimationClip clip)
        {
            clip.ClearCurves();
            (clip.name, clip.frameRate) = (Name, MathF.Max(MathF.Round((frames.Length - 1) / stride.Duration), 1));
            AnimationUtility.SetEditorCurves(clip, bindings.ToArray(), curves.ToArray());
            AnimationUtility.SetAnimationEvents(clip, events);
            // The body's sway stays in the pose, so that a stride has no root motion.
            var settings = AnimationUtility.GetAnimationClipSettings(clip);
            (settings.startTime, settings.stopTime) = (0, stride.Duration);
            settings.loopTime = settings.loopBlendOrientation = true;
            settings.loopBlendPositionY = settings.loopBlendPositionXZ = true;
            settings.keepOriginalOrientation = settings.keepOriginalPositionY = settings.keepOriginalPositionXZ = true;
            AnimationUtility.SetAnimationClipSettings(clip, settings);
            return clip;
        }

        /// <summary>
        /// It assumes that a HumanPose of a root at the origin and of scale 1 is what a clip's curves hold.
        /// AHumanoidPlaysItsStridesAtTheirSpeeds checks that in Unity, and each survey warns if not.
        /// </summary>
        void AddMuscles(Avatar avatar, Transform[] nodes)
        {
            var (recorded, scale) = (new HumanPose[frames.Length], nodes[0].localScale);
            nodes[0].localScale = Vector3.one;
            using (var handler = new HumanPoseHandler(avatar, nodes[0]))
            {
                for (int frame = 0; frame < frames.Length; frame++)
                {
                    for (int bone = 1; bone < nodes.Length; bone++)
                    {
                        LocoBones.Set(nodes[bone], frames[frame][bone]);
                    }
                    handler.GetHumanPose(ref recorded[frame]);
                }
            }
            nodes[0].localScale = scale;

            var before = System.Numerics.Quaternion.Identity;
            Add("", typeof(Animator), "RootT", recorded.Select(pose => pose.bodyPosition.ToCore()));
            Add("", typeof(Animator), "RootQ", recorded.Select(pose => pose.bodyRotation.ToCore())
                .Select(turn => before = System.Numerics.Quaternion.Dot(turn, before) < 0 ? -turn : turn));
            foreach (var (muscle, index) in HumanTrait.MuscleName.Select((muscle, index) => (muscle, index)))
            {
                // A finger's curve has another name than its muscle.
                Add("", typeof(Animator), Finger.Replace(muscle, "$1Hand.$2."),
                    recorded.Select(pose => pose.muscles[index]));
            }
        }

        /// <summary>Blend shapes, parameters' curves and the like, over the same stretch of the source.</summary>
        void AddOtherCurves(AnimationClip source)
        {
            var times = frames.Select((_, frame) => stride.SourceTimeAt((float)frame / (frames.Length - 1)))
                .Select(time => time > source.length + 1e-4f ? time - source.length : time).ToArray();
            var muscles = HumanTrait.MuscleName;
            bool Poses(EditorCurveBinding binding) => binding.type == typeof(Animator)
                ? OfTheBody.IsMatch(binding.propertyName) || muscles.Contains(binding.propertyName)
                : binding.type == typeof(Transform);
            foreach (var binding in AnimationUtility.GetCurveBindings(source).Where(binding => !Poses(binding)))
            {
                Add(binding, times.Select(AnimationUtility.GetEditorCurve(source, binding).Evaluate));
            }
        }

        IEnumerable<AnimationEvent> EventsOf(AnimationClip source)
        {
            foreach (var copy in AnimationUtility.GetAnimationEvents(source))
            {
                float? phase = stride.PhaseAt(copy.time) ?? stride.PhaseAt(copy.time + source.length)
                    ?? stride.PhaseAt(copy.time - source.length);
                if (phase != null)
                {
                    copy.time = phase.Value * stride.Duration;
                    yield return copy;
                }
            }
        }

        void Add(string path, Type type, string property, IEnumerable<System.Numerics.Vector3> values) =>
            Add(path, type, property, values.Select(each => new[] { each.X, each.Y, each.Z }).ToArray());

        void Add(string path, Type type, string property, IEnumerable<System.Numerics.Quaternion> values) =>
            Add(path, type, property, values.Select(each => new[] { each.X, each.Y, each.Z, each.W }).ToArray());

        void Add(string path, Type type, string property, float[][] values)
        {
            foreach (int axis in Enumerable.Range(0, values[0].Length))
            {
                Add(path, type, $"{property}.{"xyzw"[axis]}", values.Select(value => value[axis]));
            }
        }

        void Add(string path, Type type, string property, IEnumerable<float> values) =>
            Add(EditorCurveBinding.FloatCurve(path, type, property), values);

        void Add(EditorCurveBinding binding, IEnumerable<float> samples)
        {
            float[] values = samples.ToArray();
            values = values.All(value => value == values[0]) ? new[] { values[0], values[0] } : values;
            float step = stride.Duration / (values.Length - 1);
            bindings.Add(binding);
            curves.Add(Curves.Straight(values.Select((_, key) => key * step).ToArray(), values));
        }
    }
}
