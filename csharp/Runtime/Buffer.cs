using System;

namespace RigForge
{
    /// <summary>A list that can be read as a span, and keeps its room from frame to frame.</summary>
    internal sealed class Buffer<T>
    {
        T[] items = new T[64];

        /// <summary>Set it lower to drop the last items.</summary>
        public int Count { get; set; }

        public Span<T> Span => items.AsSpan(0, Count);

        public void Clear() => Count = 0;

        public void Reserve(int capacity)
        {
            if (capacity > items.Length)
            {
                Array.Resize(ref items, Math.Max(capacity, 2 * items.Length));
            }
        }

        public void Add(in T item)
        {
            Reserve(Count + 1);
            items[Count++] = item;
        }
    }
}
