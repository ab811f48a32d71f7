using System.Linq;
using UnityEngine;

namespace RigForge.Authoring
{
    internal static class Curves
    {
        /// <summary>Straight from key to key, as the library has it.</summary>
        public static AnimationCurve Straight(float[] times, float[] values)
        {
            float SlopeBefore(int key) => key == 0 || key == times.Length
                ? 0
                : (values[key] - values[key - 1]) / (times[key] - times[key - 1]);
            return new AnimationCurve(times
                .Select((time, key) => new Keyframe(time, values[key], SlopeBefore(key), SlopeBefore(key + 1)))
                .ToArray());
        }
    }
}
