#if UNITY_EDITOR
using System;
using RigForge.Core.Interop;

namespace RigForge.Core
{
    /// <summary>Measures a profile's speed map and slide by ask-and-tell. See docs/c-api.md.</summary>
    internal sealed unsafe class LocoSurvey : NativeObject
    {
        public LocoSurvey(Profile profile) : base(Create(profile))
        {
        }

        /// <summary>Every bone's pose, frame after frame, in one of the strides that a job baked.</summary>
        public static LocalPose[] StrideOf(BakeJob job, int stride)
        {
            uint count;
            _ = Library.Fits(Native.rf_job_stride(job.Handle, (uint)stride, null, 0, &count));
            var poses = new LocalPose[count];
            fixed (LocalPose* first = poses)
            {
                Library.Check(Native.rf_job_stride(job.Handle, (uint)stride, (RfLocalPose*)first, count, &count));
            }
            return poses;
        }

        /// <summary>The bytes of a profile with the map of an earlier bake of the same strides.</summary>
        public static byte[] WithMapOf(Profile earlier, Profile profile) => Library.Read((buffer, capacity, length) =>
            Native.rf_loco_keep_map(profile.Handle, earlier.Handle, buffer, capacity, length));

        /// <summary>False once no question is left.</summary>
        public bool Ask(out RfLocoQuestion question)
        {
            RfLocoQuestion asked;
            Library.Check(Native.rf_loco_survey_ask(Handle, &asked));
            question = asked;
            return asked.tree != Native.RF_LOCO_TREE_NONE;
        }

        public void Tell(float duration, ReadOnlySpan<LocalPose> poses)
        {
            fixed (LocalPose* first = poses)
            {
                Library.Check(Native.rf_loco_survey_tell(Handle, duration, (RfLocalPose*)first, (uint)poses.Length));
            }
        }

        public byte[] ProfileBytes() =>
            Library.Read((buffer, capacity, length) => Native.rf_loco_survey_profile(Handle, buffer, capacity, length));

        public Json Report() => Json.Parse(
            Library.Read((buffer, capacity, length) => Native.rf_loco_survey_report(Handle, buffer, capacity, length)));

        static ulong Create(Profile profile)
        {
            ulong handle;
            Library.Check(Native.rf_loco_survey_create(profile.Handle, &handle));
            return handle;
        }
    }
}
#endif
