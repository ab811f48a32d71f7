using System;
using NUnit.Framework;
using RigForge.Core;

namespace RigForge.Tests
{
    public static class Check
    {
        public static string Refused(string code, TestDelegate action)
        {
            var error = Assert.Throws<RigForgeException>(action);
            Assert.That(error.Code, Is.EqualTo(code), error.Message);
            return error.Message;
        }

        public static void AllocatesNothing(Action action)
        {
            // Unity's collector does not count, and would pass anything.
            if (BytesAllocatedBy(() => GC.KeepAlive(new byte[16])) == 0)
            {
                Assert.Ignore("This runtime does not count allocations.");
            }
            Assert.That(BytesAllocatedBy(action), Is.EqualTo(0));
        }

        public static long BytesAllocatedBy(Action action)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            action();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
    }
}
