using System.Collections.Generic;
using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>Says each thing once, however many frames and instances run into it.</summary>
    internal static class Log
    {
        static readonly HashSet<string> Said = new();

        public static void Error(Message message, Object context)
        {
            if (Said.Add(message.Text))
            {
                Debug.LogError($"RigForge: {message}", context);
            }
        }

        public static void Warning(Message message, Object context)
        {
            if (Said.Add(message.Text))
            {
                Debug.LogWarning($"RigForge: {message}", context);
            }
        }

        public static void Forget() => Said.Clear();
    }
}
