using System;
using System.Threading;
using RigForge.Core.Interop;

namespace RigForge.Core
{
    /// <summary>Owns an object in the native library.</summary>
    public abstract class NativeObject : IDisposable
    {
        long handle;

        private protected NativeObject(ulong handle) => this.handle = (long)handle;

        /// <summary>Frees what was never disposed, as on a script reload.</summary>
        ~NativeObject() => Destroy();

        internal bool IsDisposed => handle == 0;

        internal ulong Handle =>
            handle != 0 ? (ulong)handle : throw new ObjectDisposedException(GetType().Name);

        /// <summary>Frees the object and ends its threads. A second call does nothing.</summary>
        public void Dispose()
        {
            Destroy();
            GC.SuppressFinalize(this);
        }

        void Destroy()
        {
            long owned = Interlocked.Exchange(ref handle, 0);
            if (owned != 0)
            {
                _ = Native.rf_destroy((ulong)owned);
            }
        }
    }
}
