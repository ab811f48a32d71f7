#if UNITY_EDITOR
using System;
using RigForge.Core.Interop;

namespace RigForge.Core
{
    internal enum PhysReportForm : uint
    {
        Json = Native.RF_PHYS_REPORT_JSON,
        Text = Native.RF_PHYS_REPORT_TEXT,
        Html = Native.RF_PHYS_REPORT_HTML,
    }

    /// <summary>One passport in the library, which says what to build and simulate, and judges that.</summary>
    internal sealed unsafe class PhysScene : NativeObject
    {
        public PhysScene(byte[] passport, Json request) : base(Create(passport, request.ToBytes()))
        {
        }

        /// <summary>The plan, with its model's name and its stamp. It throws for a refused passport.</summary>
        public Json SetUp() => Json.Parse(Library.Read(
            (buffer, capacity, length) => Native.rf_phys_plan(Handle, buffer, capacity, length)));

        public Json Fit(Json nodes)
        {
            byte[] text = nodes.ToBytes();
            return Json.Parse(Library.Read((buffer, capacity, length) =>
            {
                fixed (byte* first = text)
                {
                    return Native.rf_phys_fit(Handle, first, (uint)text.Length, buffer, capacity, length);
                }
            }));
        }

        public Json Ask() => Json.Parse(Library.Read(
            (buffer, capacity, length) => Native.rf_phys_ask(Handle, buffer, capacity, length)));

        public void Tell(ReadOnlySpan<RigidPose> poses, ReadOnlySpan<int> brokeInStep)
        {
            fixed (RigidPose* firstPose = poses)
            fixed (int* firstJoint = brokeInStep)
            {
                Library.Check(Native.rf_phys_tell(
                    Handle, (RfRigidPose*)firstPose, (uint)poses.Length, firstJoint, (uint)brokeInStep.Length));
            }
        }

        /// <summary>It throws if the file that it is to replace is no such report.</summary>
        public byte[] Report(PhysReportForm form, byte[]? replaced = null) => Library.Read((buffer, capacity, length) =>
        {
            fixed (byte* first = replaced)
            {
                return Native.rf_phys_report(
                    Handle, (uint)form, first, (uint)(replaced?.Length ?? 0), buffer, capacity, length);
            }
        });

        static ulong Create(byte[] passport, byte[] request)
        {
            Library.Require();
            ulong handle;
            fixed (byte* file = passport, text = request)
            {
                Library.Check(Native.rf_phys_create(file, (uint)passport.Length, text, (uint)request.Length, &handle));
            }
            return handle;
        }
    }
}
#endif
