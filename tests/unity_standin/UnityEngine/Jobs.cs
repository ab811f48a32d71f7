using System;
using System.Collections.Generic;
using System.Linq;

namespace Unity.Collections
{
    public enum Allocator { Persistent = 4 }
    public enum NativeArrayOptions { ClearMemory = 1 }

    public struct NativeArray<T> where T : struct
    {
        internal T[] Items;

        public NativeArray(
            int length, Allocator allocator, NativeArrayOptions options = NativeArrayOptions.ClearMemory) =>
            Items = new T[length];

        public int Length => Items.Length;

        public T this[int index] { get => Items[index]; set => Items[index] = value; }

        public T[] ToArray() => Items.ToArray();
        public ReadOnlySpan<T> AsReadOnlySpan() => Items;
        public void Dispose() => Items = null;
    }
}

namespace UnityEngine.Jobs
{
    public interface IJobParallelForTransform
    {
        void Execute(int index, TransformAccess transform);
    }

    public struct TransformAccess
    {
        internal Transform Node;

        public bool isValid => Node != null;
        public Matrix4x4 localToWorldMatrix => Node.localToWorldMatrix;
    }

    public struct TransformAccessArray
    {
        internal List<Transform> Nodes;

        public TransformAccessArray(int capacity, int desiredJobCount = -1) => Nodes = new(capacity);

        public bool isCreated => Nodes != null;

        public Transform this[int index] { get => Nodes[index]; set => Nodes[index] = value; }

        public void Add(Transform transform) => Nodes.Add(transform);
        public void Dispose() => Nodes = null;

        public void RemoveAtSwapBack(int index)
        {
            Nodes[index] = Nodes[^1];
            Nodes.RemoveAt(Nodes.Count - 1);
        }
    }

    public static class IJobParallelForTransformExtensions
    {
        // Unity keeps no order.
        public static void RunReadOnly<T>(this T jobData, TransformAccessArray transforms)
            where T : struct, IJobParallelForTransform
        {
            for (int index = transforms.Nodes.Count - 1; index >= 0; index--)
            {
                jobData.Execute(index, new TransformAccess { Node = transforms.Nodes[index] });
            }
        }
    }
}
