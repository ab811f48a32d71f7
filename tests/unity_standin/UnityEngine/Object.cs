using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("UnityEditor")]

namespace UnityEngine
{
    public enum HideFlags
    {
        HideInHierarchy = 1,
        HideAndDontSave = 61,
    }

    public class Object
    {
        internal const BindingFlags Declared =
            BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
        internal static readonly List<Object> Scripts = new();

        string ownName = "";

        public string name
        {
            get => (this is Component component ? component.gameObject : Alive).ownName;
            set => (this is Component component ? component.gameObject : Alive).ownName = value;
        }

        public HideFlags hideFlags { get; set; }
        internal bool IsDestroyed { get; set; }
        internal string AssetPath { get; set; } = "";
        internal Object Alive =>
            IsDestroyed ? throw new InvalidOperationException($"The {GetType().Name} has been destroyed.") : this;

        public static bool operator ==(Object x, Object y) =>
            x is null ? y is null || y.IsDestroyed : y is null ? x.IsDestroyed : ReferenceEquals(x, y);

        public static bool operator !=(Object x, Object y) => !(x == y);
        public static void Destroy(Object obj) => DestroyImmediate(obj);
        public static void DontDestroyOnLoad(Object target) { }

        public static void DestroyImmediate(Object obj)
        {
            if (obj != null)
            {
                obj.End();
                obj.IsDestroyed = true;
                Scripts.Remove(obj);
            }
        }

        public static T Instantiate<T>(T original, Transform parent) where T : Object =>
            (T)(Object)((GameObject)(Object)original).Copy(parent, assetPath: "");

        public override bool Equals(object other) => this == other as Object;
        public override int GetHashCode() => RuntimeHelpers.GetHashCode(this);

        internal virtual void End() => Send("OnDisable");

        /// <summary>Calls a method by name, as Unity sends its messages.</summary>
        internal void Send(string message) =>
            Lineage(GetType()).Select(type => type.GetMethod(message, Declared))
                .FirstOrDefault(method => method != null)?.Invoke(this, null);

        /// <summary>Copies what Unity would serialize. References go through <paramref name="map"/>.</summary>
        internal static void CopyFields(object from, object to, Func<Object, Object> map)
        {
            foreach (var field in Lineage(from.GetType()).SelectMany(type => type.GetFields(Declared)))
            {
                if ((field.IsPublic || field.IsDefined(typeof(SerializeField))) && !field.IsNotSerialized
                    && !field.IsInitOnly)
                {
                    field.SetValue(to, Copied(field.GetValue(from), map));
                }
            }
        }

        static object Copied(object value, Func<Object, Object> map)
        {
            switch (value)
            {
                case Object reference:
                    return map(reference);
                case null or string or byte[] or Enum or LayerMask or Events.UnityEventBase:
                    return value is Events.UnityEventBase ? Activator.CreateInstance(value.GetType()) : value;
                case IList list:
                    var items = (IList)(list is Array array
                        ? array.Clone() : Activator.CreateInstance(list.GetType(), list));
                    for (int index = 0; index < items.Count; index++)
                    {
                        items[index] = Copied(items[index], map);
                    }
                    return items;
                case var _ when value.GetType().IsPrimitive:
                    return value;
                default:
                    object copy = Activator.CreateInstance(value.GetType(), nonPublic: true);
                    CopyFields(value, copy, map);
                    return copy;
            }
        }

        static IEnumerable<Type> Lineage(Type type) =>
            type == null ? Type.EmptyTypes : Lineage(type.BaseType).Prepend(type);

        public static T Instantiate<T>(
            T original, Vector3 position, Quaternion rotation, Transform parent) where T : Object
        {
            var copy = Instantiate(original, parent);
            ((GameObject)(Object)copy).transform.SetPositionAndRotation(position, rotation);
            return copy;
        }
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject
        {
            var made = (T)Activator.CreateInstance(typeof(T), nonPublic: true);
            Scripts.Add(made);
            made.Send("OnEnable");
            return made;
        }
    }

    public class TextAsset : Object
    {
        public TextAsset(string text) { }
    }

    public sealed class Resources
    {
        // Unity finds a prefab's components only while it happens to be loaded.
        public static T[] FindObjectsOfTypeAll<T>() where T : Object =>
            Object.Scripts.OfType<T>().Where(each => each is not Component { Owner: { AssetPath: not "" } }).ToArray();
    }
}
