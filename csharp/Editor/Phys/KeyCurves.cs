using System;
using System.Collections.Generic;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>The way of one animated body, as a clip's curves.</summary>
    internal sealed class KeyCurves
    {
        static readonly string[] Properties = "xyz".Select(axis => $"m_LocalPosition.{axis}")
            .Concat("xyzw".Select(axis => $"m_LocalRotation.{axis}")).ToArray();

        readonly AnimationCurve[] curves;

        KeyCurves(IEnumerable<AnimationCurve> curves) => this.curves = curves.ToArray();

        /// <summary>Of a plan's track.</summary>
        public static KeyCurves Of(Json track)
        {
            float[] times = track["keys"].Map(key => key["time_s"].Float);
            float[][] poses = track["keys"].Map(key =>
                key["pose"]["position"].Items.Concat(key["pose"]["rotation"].Items).Select(it => it.Float).ToArray());
            return new KeyCurves(
                Properties.Select((_, index) => Curves.Straight(times, Array.ConvertAll(poses, pose => pose[index]))));
        }

        /// <summary>Null unless the clip moves and turns that body.</summary>
        public static KeyCurves Of(AnimationClip clip, string body)
        {
            var found = new KeyCurves(Bindings(body).Select(binding => AnimationUtility.GetEditorCurve(clip, binding)));
            return found.curves.All(curve => curve != null) ? found : null;
        }

        /// <summary>Gives a clip all the tracks of a plan. Its other curves and its events stay.</summary>
        public static void Write(Json plan, AnimationClip clip)
        {
            var (tracks, bodies) = (plan["tracks"].Items, plan["bodies"].Items);
            AnimationUtility.SetEditorCurves(
                clip,
                tracks.SelectMany(track => Bindings(bodies[track["body"].Int]["name"].Text)).ToArray(),
                tracks.SelectMany(track => Of(track).curves).ToArray());
        }

        /// <summary>Takes a body's curves away, and leaves any others.</summary>
        public static void Erase(string body, AnimationClip clip) =>
            Bindings(body).ToList().ForEach(binding => AnimationUtility.SetEditorCurve(clip, binding, null));

        public void Move(Rigidbody body, float time)
        {
            float At(int index) => curves[index].Evaluate(time);
            body.MovePosition(new Vector3(At(0), At(1), At(2)));
            body.MoveRotation(new Quaternion(At(3), At(4), At(5), At(6)).normalized);
        }

        static IEnumerable<EditorCurveBinding> Bindings(string body) =>
            Properties.Select(property => EditorCurveBinding.FloatCurve(body, typeof(Transform), property));
    }
}
