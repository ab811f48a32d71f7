using System;
using RigForge.Core.Interop;

namespace RigForge.Core
{
    /// <summary>The native library.</summary>
    internal static unsafe class Library
    {
        static bool isChecked;

        public delegate int Reader(byte* buffer, uint capacity, uint* length);

        /// <summary>How many native objects have not been disposed, for finding leaks.</summary>
        public static int ObjectCount
        {
            get
            {
                Require();
                uint count;
                Check(Native.rf_object_count(&count));
                return (int)count;
            }
        }

        /// <summary>
        /// Throws a <see cref="RigForgeException"/> unless the library loads and is new enough.
        /// Whatever makes a native object calls this first.
        /// </summary>
        public static void Require()
        {
            if (!isChecked)
            {
                Require(Native.RF_VERSION);
                isChecked = true;
            }
        }

        public static void Require(uint version)
        {
            try
            {
                Check(Native.rf_require_version(version));
            }
            catch (Exception error) when (error is TypeLoadException or BadImageFormatException)
            {
                throw new RigForgeException(
                    "library-missing",
                    $"The native library rigforge_native cannot be loaded ({error.Message})",
                    "Put this platform's library into the package's Plugins folder, and restart Unity");
            }
        }

        public static void Check(int status)
        {
            if (status != Native.RF_OK)
            {
                throw new RigForgeException(new Message(Json.Parse(Read(Native.rf_last_error))));
            }
        }

        /// <summary>Whether a call found room for its results. Any other failure throws.</summary>
        public static bool Fits(int status)
        {
            if (status == Native.RF_BUFFER_TOO_SMALL)
            {
                return false;
            }
            Check(status);
            return true;
        }

        public static byte[] Read(Reader read)
        {
            var bytes = Array.Empty<byte>();
            while (true)
            {
                uint length;
                fixed (byte* buffer = bytes)
                {
                    if (Fits(read(buffer, (uint)bytes.Length, &length)))
                    {
                        Array.Resize(ref bytes, (int)length);
                        return bytes;
                    }
                }
                bytes = new byte[length];
            }
        }
    }
}
