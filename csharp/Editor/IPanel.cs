using System;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>One system's part of the window.</summary>
    internal interface IPanel
    {
        /// <summary>A field for one number of the settings. What JSON cannot say is not taken.</summary>
        static void DrawNumber(Json settings, string key, string label, bool isWhole)
        {
            float value = EditorGUILayout.FloatField(label, settings[key].Float);
            if (value != settings[key].Float && float.IsFinite(value))
            {
                settings[key] = isWhole ? MathF.Round(value) : value;
            }
        }

        /// <summary>Draws, and edits its section of the settings in place. The profile has its system.</summary>
        void Draw(RigForgeWindow window, GameObject root, CharacterProfile profile, Json settings);

        /// <summary>Ends any preview.</summary>
        void Close();
    }
}
