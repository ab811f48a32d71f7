using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using UnityEditor.Animations;
using UnityEngine;
using N = System.Numerics;

namespace RigForge.Tests
{
    /// <summary>
    /// Plays one layer of whatever controller it is given. It shares no code with the library's model
    /// of a blend, and differs from it on purpose: it averages the children's rates and not their lengths,
    /// and an angle counts for less. A speed map that was not measured on it does not fit it.
    /// </summary>
    sealed class ScriptedAnimator : IAnimatorScript
    {
        const int Samples = 240;
        const float AngleWeight = 1.5f;

        static readonly ConditionalWeakTable<AnimationCurve, Dictionary<string, Key[]>> Tables = new();

        readonly Animator animator;
        readonly AnimatorState[] states;
        readonly Transform[] nodes;
        readonly Key[] sums;
        readonly HashSet<Transform> moved;
        readonly Dictionary<AnimationClip, Key[][]> tracks = new();
        (AnimatorState State, float Time) current, next;
        (AnimatorState State, float X, float Y, (ChildMotion Child, float Weight)[] Parts) mixed;
        float fadeSeconds;

        ScriptedAnimator(Animator animator, AnimatorControllerLayer layer)
        {
            var (machine, mask) = (layer.stateMachine, layer.avatarMask);
            (this.animator, current) = (animator, (machine.defaultState, 0));
            states = Array.ConvertAll(machine.states, child => child.state);
            nodes = animator.GetComponentsInChildren<Transform>(true);
            sums = new Key[nodes.Length];
            moved = mask == null ? null : Enumerable.Range(0, mask.transformCount).Where(mask.GetTransformActive)
                .Select(index => nodes[0].Find(mask.GetTransformPath(index))).ToHashSet();
        }

        /// <summary>A wrong avatar or import is stood in for by a wrong pace.</summary>
        public static float Pace { get; set; } = 1;

        public static int Updates { get; set; }

        public float? Transition { get; private set; }

        public static IAnimatorScript[] ForLayersOf(Animator animator) =>
            ((AnimatorController)animator.runtimeAnimatorController).layers
                .Select(layer => new ScriptedAnimator(animator, layer)).ToArray<IAnimatorScript>();

        public void Play(int state, float normalizedTime) =>
            (current, Transition) = ((Array.Find(states, each => each.nameHash == state), normalizedTime), null);

        public AnimatorStateInfo State(bool next) => new()
        {
            normalizedTime = (next ? this.next : current).Time,
            tagHash = Animator.StringToHash((next ? this.next : current).State.tag),
        };

        public void AddClips(bool next, List<AnimatorClipInfo> clips)
        {
            foreach (var (child, weight) in Parts((next ? this.next : current).State))
            {
                clips.Add(new AnimatorClipInfo { clip = (AnimationClip)child.motion, weight = weight });
            }
        }

        public void Update(float seconds)
        {
            Updates++;
            if (seconds > 0 && Transition == null && Array.Find(current.State.transitions, IsDue) is { } due)
            {
                (next, fadeSeconds, Transition) = ((due.destinationState, 0), due.duration, 0);
            }
            Transition = seconds > 0 ? Transition + seconds / fadeSeconds : Transition;
            if (Transition >= 1)
            {
                (current, Transition) = (next, null);
            }
            Array.Clear(sums, 0, sums.Length);
            Advance(ref current, seconds, 1 - (Transition ?? 0));
            if (Transition is { } arrived)
            {
                Advance(ref next, seconds, arrived);
            }
            for (int node = 0; node < nodes.Length; node++)
            {
                if (sums[node].Weight > 0 && moved?.Contains(nodes[node]) != false)
                {
                    // In a fade from an empty state, the layers below show through.
                    var below = new Key
                    {
                        Position = nodes[node].localPosition.Inner,
                        Rotation = nodes[node].localRotation.Inner,
                    };
                    sums[node].Add(below, moved != null ? Math.Max(1 - sums[node].Weight, 0) : 0);
                    nodes[node].localPosition = Vector3.Of(sums[node].Position / sums[node].Weight);
                    nodes[node].localRotation = Quaternion.Of(sums[node].Rotation);
                }
            }
        }

        static float Band(Vector2 own, Vector2 other, Vector2 at)
        {
            static float Length(Vector2 v) => MathF.Sqrt(v.x * v.x + v.y * v.y);
            static float Angle(Vector2 a, Vector2 b) =>
                AngleWeight * MathF.Atan2(a.y * b.x - a.x * b.y, a.x * b.x + a.y * b.y);
            var (across, along) = Length(own) == 0 || Length(other) == 0 ? (0, 0) : (Angle(own, other), Angle(own, at));
            (across, along) = Math.Abs(across) > 3.1f * AngleWeight
                ? (Math.Abs(across), Math.Abs(along)) : (across, along);
            float mean = 0.5f * (Length(own) + Length(other));
            float span = (Length(other) - Length(own)) / mean, reach = (Length(at) - Length(own)) / mean;
            return 1 - (across * along + span * reach) / (across * across + span * span);
        }

        bool IsDue(AnimatorStateTransition transition) =>
            (!transition.hasExitTime || current.Time >= transition.exitTime)
            && transition.conditions.All(each => Value(each.parameter) != 0 == (each.mode == AnimatorConditionMode.If));

        float Value(string parameter) => animator.GetFloat(Animator.StringToHash(parameter));

        (ChildMotion Child, float Weight)[] Parts(AnimatorState state)
        {
            if (state.motion is not BlendTree tree)
            {
                if (mixed.State != state)
                {
                    var only = (new ChildMotion { motion = state.motion, timeScale = 1 }, 1f);
                    mixed = (state, 0, 0, Enumerable.Repeat(only, state.motion != null ? 1 : 0).ToArray());
                }
                return mixed.Parts;
            }
            bool is1D = tree.blendType == BlendTreeType.Simple1D;
            var at = new Vector2(Value(tree.blendParameter), is1D ? 0 : Value(tree.blendParameterY));
            if (mixed.State != state || (mixed.X, mixed.Y) != (at.x, at.y))
            {
                var children = tree.children;
                var places = Array.ConvertAll(children, child => is1D
                    ? new Vector2(child.threshold, 0) : child.position);
                float[] weights = places.Select((own, index) => Math.Max(0, places.Where((_, other) => other != index)
                    .Select(other => Band(own, other, at)).Append(1).Min())).ToArray();
                mixed = (state, at.x, at.y, children.Zip(weights, (child, weight) => (child, weight / weights.Sum()))
                    .Where(part => part.Item2 > 0).ToArray());
            }
            return mixed.Parts;
        }

        void Advance(ref (AnimatorState State, float Time) playing, float seconds, float share)
        {
            var parts = Parts(playing.State);
            float rate = playing.State.speed
                * (playing.State.speedParameterActive ? Value(playing.State.speedParameter) : 1);
            foreach (var (child, weight) in parts)
            {
                playing.Time += seconds * Pace * rate * weight * child.timeScale / ((AnimationClip)child.motion).length;
            }
            foreach (var (child, weight) in parts)
            {
                float time = playing.Time + child.cycleOffset;
                float at = Samples * (child.motion.isLooping ? Mathf.Repeat(time, 1) : Math.Min(time, 1));
                int sample = Math.Min((int)at, Samples - 1);
                var own = TracksOf((AnimationClip)child.motion);
                for (int node = 0; node < own.Length; node++)
                {
                    if (own[node] is { } keys)
                    {
                        sums[node].Add(keys[sample], share * weight * (sample + 1 - at));
                        sums[node].Add(keys[sample + 1], share * weight * (at - sample));
                    }
                }
            }
        }

        // A rebuild gives a clip new curves.
        Key[][] TracksOf(AnimationClip clip)
        {
            if (!tracks.TryGetValue(clip, out var own))
            {
                string[] paths = Array.ConvertAll(nodes, node => Hierarchy.PathOf(node, nodes[0]));
                var table = Tables.GetValue(clip.Curves.Values.First(), _ => Sampled(clip, paths));
                tracks[clip] = own = Array.ConvertAll(paths, path => table.GetValueOrDefault(path));
            }
            return own;
        }

        Dictionary<string, Key[]> Sampled(AnimationClip clip, string[] paths)
        {
            var table = clip.Curves.Keys.Select(key => key.Path).Distinct()
                .ToDictionary(path => path, _ => new Key[Samples + 1]);
            for (int sample = 0; sample <= Samples; sample++)
            {
                clip.SampleAnimation(animator.gameObject, clip.length * sample / Samples);
                foreach (var (path, keys) in table)
                {
                    var node = nodes[Array.IndexOf(paths, path)];
                    keys[sample] = new Key { Position = node.localPosition.Inner, Rotation = node.localRotation.Inner };
                }
            }
            return table;
        }

        struct Key
        {
            public N.Vector3 Position;
            public N.Quaternion Rotation;
            public float Weight;

            public void Add(in Key key, float weight)
            {
                ref readonly var turn = ref key.Rotation;
                float side = Rotation.X * turn.X + Rotation.Y * turn.Y + Rotation.Z * turn.Z + Rotation.W * turn.W;
                float signed = side < 0 ? -weight : weight;
                Rotation.X += turn.X * signed;
                Rotation.Y += turn.Y * signed;
                Rotation.Z += turn.Z * signed;
                Rotation.W += turn.W * signed;
                Position.X += key.Position.X * weight;
                Position.Y += key.Position.Y * weight;
                Position.Z += key.Position.Z * weight;
                Weight += weight;
            }
        }
    }
}
