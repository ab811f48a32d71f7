#if UNITY_EDITOR
using RigForge.Core.Interop;

namespace RigForge.Core
{
    /// <summary>A bake on the library's own threads. Disposing it cancels it.</summary>
    internal sealed unsafe class BakeJob : NativeObject
    {
        /// <summary>It makes a profile, or else the HTML report.</summary>
        public BakeJob(SampledRig rig, Json request, bool makesPage = false)
            : base(Start(rig, request.ToBytes(), makesPage))
        {
        }

        /// <summary>Checks a settings file, and spells out its defaults. No bytes give the defaults.</summary>
        public static Json CompleteSettings(byte[] file)
        {
            Library.Require();
            return Json.Parse(Library.Read((buffer, capacity, length) =>
            {
                fixed (byte* bytes = file)
                {
                    return Native.rf_settings_complete(bytes, (uint)file.Length, buffer, capacity, length);
                }
            }));
        }

        public Json Progress() =>
            Json.Parse(Library.Read(
                (buffer, capacity, length) => Native.rf_job_progress(Handle, buffer, capacity, length)));

        public Json Report() =>
            Json.Parse(Library.Read(
                (buffer, capacity, length) => Native.rf_job_report(Handle, buffer, capacity, length)));

        public byte[] ProfileBytes() =>
            Library.Read((buffer, capacity, length) => Native.rf_job_profile(Handle, buffer, capacity, length));

        public byte[] PageBytes() =>
            Library.Read((buffer, capacity, length) => Native.rf_job_page(Handle, buffer, capacity, length));

        static ulong Start(SampledRig rig, byte[] request, bool makesPage)
        {
            ulong handle;
            fixed (byte* text = request)
            {
                Library.Check(makesPage
                    ? Native.rf_page_start(rig.Handle, text, (uint)request.Length, &handle)
                    : Native.rf_bake_start(rig.Handle, text, (uint)request.Length, &handle));
            }
            return handle;
        }
    }
}
#endif
