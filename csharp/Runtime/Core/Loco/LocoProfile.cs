using System;
using System.Collections.Generic;
using System.Numerics;

namespace RigForge.Core
{
    /// <summary>The Loco section of a profile. Speeds are in m/s, at the scale that was baked.</summary>
    public sealed class LocoProfile
    {
        internal LocoProfile(Json json)
        {
            float[] ahead = json["ahead"].Map(axis => axis.Float);
            IsDirectional = json["blend"].Text == "2d";
            Ahead = new Vector3(ahead[0], ahead[1], ahead[2]);
            PosedBones = json["posed_bones"].Map(bone => bone.Int);
            Legs = json["legs"].Map(leg => new LocoLeg(leg));
            Clips = json["clips"].Map(clip => new LocoClip(clip));
            Strides = json["strides"].Map(stride => new LocoStride(stride));
            (SlowestSpeed, FastestSpeed) = (json["slowest_mps"].Float, json["fastest_mps"].Float);
            IsMeasuredInUnity = json["measured_on"].Text == "unity";
            Tuning = LocoTuning.Read(json["tuning"]);
        }

        /// <summary>Whether the blend is 2D. A character with a 1D blend must face the way that it goes.</summary>
        public bool IsDirectional { get; }

        /// <summary>The way that the character faces, in its root's space.</summary>
        public Vector3 Ahead { get; }

        /// <summary>The bones whose poses the lock takes: from the top down to the toes.</summary>
        public IReadOnlyList<int> PosedBones { get; }

        /// <summary>Every stride starts as the first one's foot lands, which is a left one.</summary>
        public IReadOnlyList<LocoLeg> Legs { get; }

        /// <summary>What became of each clip.</summary>
        public IReadOnlyList<LocoClip> Clips { get; }

        /// <summary>The children of the blend.</summary>
        public IReadOnlyList<LocoStride> Strides { get; }

        /// <summary>Below it, the slowest strides play at a slower pace.</summary>
        public float SlowestSpeed { get; }

        /// <summary>Above it, the fastest play at a faster pace.</summary>
        public float FastestSpeed { get; }

        /// <summary>Whether an Animator played the speed map, and not the library's model of one.</summary>
        internal bool IsMeasuredInUnity { get; }

        /// <summary>From the settings file.</summary>
        public LocoTuning Tuning { get; }
    }

    /// <summary>A leg. Its bones are indices into the profile's.</summary>
    public sealed class LocoLeg
    {
        internal LocoLeg(Json json) =>
            (Thigh, Shin, Foot, Length) = (json["thigh"].Int, json["shin"].Int, json["foot"].Int, json["length"].Float);

        /// <summary>Starts at the hip.</summary>
        public int Thigh { get; }

        /// <summary>Starts at the knee.</summary>
        public int Shin { get; }

        /// <summary>Starts at the ankle.</summary>
        public int Foot { get; }

        /// <summary>From the hip to the ankle, in the root's space.</summary>
        public float Length { get; }
    }

    /// <summary>What a clip was found to be.</summary>
    public sealed class LocoClip
    {
        internal LocoClip(Json json)
        {
            (Name, Role, Reason) = (json["name"].Text, json["role"].Text, json["reason"].Text);
            (Speed, Direction) = (json["speed_mps"].Float, json["direction_deg"].Float);
        }

        /// <summary>Unique within the profile.</summary>
        public string Name { get; }

        /// <summary>"stride", "standing" or "left_out".</summary>
        public string Role { get; }

        /// <summary>Why it is left out, or empty.</summary>
        public string Reason { get; }

        /// <summary>0 where no stride was found.</summary>
        public float Speed { get; }

        /// <summary>In degrees: 0 is ahead, and +90 to the character's right.</summary>
        public float Direction { get; }
    }

    /// <summary>One cycle in place.</summary>
    public sealed class LocoStride
    {
        readonly float sourceSeconds, startPhase, way;

        internal LocoStride(Json json)
        {
            (Name, Clip, IsCut) = (json["name"].Text, json["clip"].Int, json["is_cut"].IsTrue);
            (Start, Duration) = (json["start_s"].Float, json["duration_s"].Float);
            Velocity = new Vector2(json["right_mps"].Float, json["forward_mps"].Float);
            (PlayedSpeed, CycleOffset) = (json["played_mps"].Float, json["cycle_offset"].Float);
            (sourceSeconds, startPhase) = (json["end_s"].Float - Start, json["start_phase"].Float);
            way = json["reversed"].IsTrue ? -1 : 1;
        }

        /// <summary>Unique within the profile.</summary>
        public string Name { get; }

        /// <summary>Index of the clip that it comes from.</summary>
        public int Clip { get; }

        /// <summary>Whether it is a stretch of that clip as it stands, and not a mirror image or the like.</summary>
        public bool IsCut { get; }

        /// <summary>Seconds from the start of the clip. A stride may run over the seam of a loop.</summary>
        public float Start { get; }

        /// <summary>In seconds.</summary>
        public float Duration { get; }

        /// <summary>Its place in the blend: to the right, and ahead.</summary>
        public Vector2 Velocity { get; }

        /// <summary>In the blend it plays this share of a cycle ahead.</summary>
        public float CycleOffset { get; }

        /// <summary>How fast its feet went when the speed map was measured.</summary>
        internal float PlayedSpeed { get; }

        /// <summary>The time in the clip that a phase from 0 to 1 shows. Over a seam it is past the end.</summary>
        internal float SourceTimeAt(float phase) => Start + sourceSeconds * Wrapped(startPhase + way * phase);

        /// <summary>The other way round. Null for a time that is no part of the stride.</summary>
        internal float? PhaseAt(float sourceTime)
        {
            float share = (sourceTime - Start) / sourceSeconds;
            // An event on the stride's first frame counts, and its twin on the last does not.
            return share is >= -1e-4f and < 1 - 1e-4f ? Wrapped(way * (MathF.Max(share, 0) - startPhase)) : null;
        }

        static float Wrapped(float share) => share is < 0 or > 1 ? share - MathF.Floor(share) : share;
    }
}
