using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public enum PrimitiveType { Cube = 3 }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> Components = new();
        readonly Transform ownTransform;

        public GameObject(string name)
        {
            this.name = name;
            ownTransform = (Transform)Attach(typeof(Transform));
        }

        public Transform transform => ((GameObject)Alive).ownTransform;
        public int layer { get; set; }
        public bool activeSelf { get; private set; } = true;
        public bool activeInHierarchy =>
            activeSelf && (transform.parent is null || transform.parent.gameObject.activeInHierarchy);
        public SceneManagement.Scene scene => default;
        internal string PrefabPath { get; set; } = "";

        public void SetActive(bool value)
        {
            activeSelf = value;
            Wake();
        }

        public T AddComponent<T>() where T : Component
        {
            var added = (T)Attach(typeof(T));
            (added as MonoBehaviour)?.Wake();
            return added;
        }

        public T GetComponent<T>() => TryGetComponent(out T found) ? found : default;

        public T[] GetComponents<T>() => ((GameObject)Alive).Components.OfType<T>().ToArray();

        public bool TryGetComponent<T>(out T component)
        {
            foreach (var each in ((GameObject)Alive).Components)
            {
                if (each is T found)
                {
                    component = found;
                    return true;
                }
            }
            component = default;
            return false;
        }

        public T[] GetComponentsInChildren<T>(bool includeInactive)
        {
            var found = new List<T>();
            Collect(includeInactive, found);
            return found.ToArray();
        }

        internal void Collect<T>(bool includeInactive, List<T> found)
        {
            if (includeInactive || activeInHierarchy)
            {
                foreach (var each in Components)
                {
                    if (each is T wanted)
                    {
                        found.Add(wanted);
                    }
                }
                foreach (var child in transform.Children)
                {
                    child.gameObject.Collect(includeInactive, found);
                }
            }
        }

        internal void Wake() => Array.ForEach(GetComponentsInChildren<MonoBehaviour>(true), script => script.Wake());

        internal GameObject Copy(Transform parent, string assetPath)
        {
            var copies = new Dictionary<Object, Object>();
            foreach (var node in GetComponentsInChildren<Transform>(true))
            {
                var own = node.gameObject;
                var copy = new GameObject(
                    own.name)
                { layer = own.layer, activeSelf = own.activeSelf, AssetPath = assetPath };
                copy.transform.Link(own == this ? parent : (Transform)copies[node.parent]);
                copies[own] = copy;
                own.Components.ForEach(
                    each => copies[each] = each is Transform ? copy.transform : copy.Attach(each.GetType()));
            }
            foreach (var pair in copies.Where(pair => pair.Key is Component))
            {
                CopyFields(pair.Key, pair.Value, reference => copies.GetValueOrDefault(reference, reference));
            }
            var root = (GameObject)copies[this];
            root.Wake();
            return root;
        }

        internal override void End()
        {
            SetActive(false);
            transform.Children.ToList().ForEach(child => DestroyImmediate(child.gameObject));
            transform.Link(null);
            Enumerable.Reverse(Components).ToList().ForEach(DestroyImmediate);
        }

        Component Attach(Type type)
        {
            var added = (Component)Activator.CreateInstance(type, nonPublic: true);
            added.Owner = this;
            Components.Add(added);
            if (added is MonoBehaviour or Animator)
            {
                Scripts.Add(added);
            }
            return added;
        }

        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            var made = new GameObject(type.ToString());
            Array.ForEach(
                new[] { typeof(MeshFilter), typeof(MeshRenderer), typeof(BoxCollider) }, part => made.Attach(part));
            return made;
        }

        public Component AddComponent(Type componentType) => Attach(componentType);
    }

    public class Component : Object
    {
        public GameObject gameObject => ((Component)Alive).Owner;
        public Transform transform => gameObject.transform;
        internal GameObject Owner { get; set; }

        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public bool TryGetComponent<T>(out T component) => gameObject.TryGetComponent(out component);
        public T[] GetComponentsInChildren<T>(bool includeInactive) =>
            gameObject.GetComponentsInChildren<T>(includeInactive);

        public void GetComponentsInChildren<T>(bool includeInactive, List<T> result)
        {
            result.Clear();
            gameObject.Collect(includeInactive, result);
        }

        internal override void End() => Owner.Components.Remove(this);
    }

    public class Behaviour : Component
    {
        [SerializeField] bool isEnabled = true;

        public bool enabled
        {
            get => isEnabled;
            set
            {
                isEnabled = value;
                (this as MonoBehaviour)?.Wake();
            }
        }
    }

    public class MonoBehaviour : Behaviour
    {
        bool isRunning, hasRun;

        internal void Wake()
        {
            bool runs = Application.isPlaying && !IsDestroyed && enabled && gameObject.activeInHierarchy
                && gameObject.AssetPath == "";
            if (runs != isRunning)
            {
                (isRunning, hasRun) = (runs, true);
                Send(runs ? "OnEnable" : "OnDisable");
            }
        }

        internal override void End()
        {
            if (hasRun)
            {
                enabled = false;
                Send("OnDestroy");
            }
            base.End();
        }
    }

    public class Transform : Component
    {
        internal readonly List<Transform> Children = new();

        [field: SerializeField] public Vector3 localPosition { get; set; }
        [field: SerializeField] public Quaternion localRotation { get; set; } = Quaternion.identity;
        [field: SerializeField] public Vector3 localScale { get; set; } = Vector3.one;
        public Transform parent { get; private set; }
        public int childCount => Children.Count;
        public Vector3 position
        {
            get => localToWorldMatrix.GetPosition();
            set => localPosition = parent is null ? value : parent.worldToLocalMatrix.MultiplyPoint3x4(value);
        }

        public Vector3 forward => localToWorldMatrix.rotation * Vector3.forward;
        public Vector3 lossyScale => parent is null ? localScale : localToWorldMatrix.lossyScale;
        public Matrix4x4 worldToLocalMatrix => localToWorldMatrix.inverse;

        public Matrix4x4 localToWorldMatrix => ((Transform)Alive).parent is null
            ? Matrix4x4.TRS(localPosition, localRotation, localScale)
            : parent.localToWorldMatrix * Matrix4x4.TRS(localPosition, localRotation, localScale);

        public Transform GetChild(int index) => Children[index];
        public bool IsChildOf(Transform parent) =>
            this == parent || (this.parent is not null && this.parent.IsChildOf(parent));

        public Transform Find(string n) =>
            n.Split('/').Aggregate(
                this, (node, step) => step == "" ? node : node?.Children.Find(child => child.name == step));

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            if (worldPositionStays)
            {
                var local = (parent?.worldToLocalMatrix ?? Matrix4x4.identity) * localToWorldMatrix;
                (localPosition, localRotation, localScale) = (local.GetPosition(), local.rotation, local.lossyScale);
            }
            Link(parent);
            gameObject.Wake();
            if (Application.isPlaying)
            {
                Array.ForEach(
                    GetComponentsInChildren<MonoBehaviour>(false), script => script.Send("OnTransformParentChanged"));
            }
        }

        internal void Link(Transform newParent)
        {
            parent?.Children.Remove(this);
            parent = newParent;
            parent?.Children.Add(this);
        }

        public Vector3 up => rotation * Vector3.up;

        // Like Unity's, it is the product of the local rotations, each mirrored by the scale above it.
        public Quaternion rotation
        {
            get
            {
                var turn = localRotation;
                for (var above = parent; above is not null; above = above.parent)
                {
                    turn = above.localRotation * above.Mirrored(turn);
                }
                return turn;
            }
            set => localRotation = parent is null ? value : parent.Inward(value);
        }

        public void GetLocalPositionAndRotation(out Vector3 localPosition, out Quaternion localRotation) =>
            (localPosition, localRotation) = (this.localPosition, this.localRotation);

        public void SetLocalPositionAndRotation(Vector3 localPosition, Quaternion localRotation) =>
            (this.localPosition, this.localRotation) = (localPosition, localRotation);

        public void SetPositionAndRotation(Vector3 position, Quaternion rotation)
        {
            localPosition = parent is null ? position : parent.worldToLocalMatrix.MultiplyPoint3x4(position);
            this.rotation = rotation;
        }

        Quaternion Inward(Quaternion turn) =>
            Mirrored(Quaternion.Inverse(localRotation) * (parent is null ? turn : parent.Inward(turn)));

        Quaternion Mirrored(Quaternion turn)
        {
            var (x, y, z) = (localScale.x < 0 ? -1 : 1, localScale.y < 0 ? -1 : 1, localScale.z < 0 ? -1 : 1);
            return new Quaternion(turn.x * y * z, turn.y * x * z, turn.z * x * y, turn.w);
        }
    }
}
