using System;
using System.Collections.Generic;
using System.Linq;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    /// <summary>Only the physics settings that have no property.</summary>
    public class SerializedObject : IDisposable
    {
        static readonly Dictionary<string, int> Saved = new() { ["m_SolverType"] = 0, ["m_FrictionType"] = 0 };
        readonly Dictionary<string, SerializedProperty> properties =
            Saved.ToDictionary(pair => pair.Key, pair => new SerializedProperty { intValue = pair.Value });

        public SerializedObject(Object obj) { }

        public SerializedProperty FindProperty(string propertyPath) => properties.GetValueOrDefault(propertyPath);
        public void Dispose() { }

        public bool ApplyModifiedPropertiesWithoutUndo()
        {
            properties.ToList().ForEach(pair => Saved[pair.Key] = pair.Value.intValue);
            return true;
        }
    }

    public class SerializedProperty
    {
        internal SerializedProperty() { }

        public int intValue { get; set; }
    }
}
