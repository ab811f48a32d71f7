using System.Collections.Generic;

namespace RigForge.Core
{
    /// <summary>The Hit section of a profile.</summary>
    public sealed class HitProfile
    {
        internal HitProfile(Json json)
        {
            PosedBones = json["posed_bones"].Map(bone => bone.Int);
            Strikers = json["strikers"].Map(striker => new Striker(striker));
            Hurtboxes = json["hurtboxes"].Map(hurtbox => new Hurtbox(hurtbox));
            Clips = json["clips"].Map(clip => new HitClip(clip));
        }

        /// <summary>The bones whose poses follow the root's in a frame.</summary>
        public IReadOnlyList<int> PosedBones { get; }

        /// <summary>What deals hits.</summary>
        public IReadOnlyList<Striker> Strikers { get; }

        /// <summary>What takes them.</summary>
        public IReadOnlyList<Hurtbox> Hurtboxes { get; }

        /// <summary>Every clip, since any may be blended with an attack.</summary>
        public IReadOnlyList<HitClip> Clips { get; }
    }

    /// <summary>A weapon or body part that deals hits.</summary>
    public sealed class Striker
    {
        internal Striker(Json json)
        {
            Name = json["name"].Text;
            Kind = json["kind"].Text;
            Bone = json["bone"].Int;
            Capsules = json["capsules"].Map(Capsule.Read);
            AirMm = json["air_p95_mm"].Float;
        }

        /// <summary>Unique within the profile.</summary>
        public string Name { get; }

        /// <summary>"weapon", "shield", "fist", "foot" or "body_part".</summary>
        public string Kind { get; }

        /// <summary>The bone that carries it.</summary>
        public int Bone { get; }

        /// <summary>In the bone's space.</summary>
        public IReadOnlyList<Capsule> Capsules { get; }

        /// <summary>How far 95% of the capsules' surface stays from the shape.</summary>
        public float AirMm { get; }
    }

    /// <summary>A part of the body that takes hits.</summary>
    public sealed class Hurtbox
    {
        internal Hurtbox(Json json) => (Bone, Capsule) = (json["bone"].Int, Capsule.Read(json["capsule"]));

        /// <summary>The bone that carries it.</summary>
        public int Bone { get; }

        /// <summary>In the bone's space.</summary>
        public Capsule Capsule { get; }
    }

    /// <summary>One animation. Times are in seconds.</summary>
    public sealed class HitClip
    {
        internal HitClip(Json json)
        {
            Name = json["name"].Text;
            Duration = json["duration_s"].Float;
            IsAttack = json["attack"].IsTrue;
            Windows = json["windows"].Map(window => new HitWindow(window));
            FrameData = json["frame_data"].IsNull ? null : new HitFrameData(json["frame_data"]);
        }

        /// <summary>Unique within the profile.</summary>
        public string Name { get; }

        /// <summary>Zero for a single pose.</summary>
        public float Duration { get; }

        /// <summary>Whether it is marked as an attack.</summary>
        public bool IsAttack { get; }

        /// <summary>In order of their starts. Only attacks have any.</summary>
        public IReadOnlyList<HitWindow> Windows { get; }

        /// <summary>Null without windows.</summary>
        public HitFrameData? FrameData { get; }
    }

    /// <summary>A stretch of a clip in which a striker is live.</summary>
    public sealed class HitWindow
    {
        internal HitWindow(Json json) =>
            (Striker, Start, End) = (json["striker"].Int, json["start_s"].Float, json["end_s"].Float);

        /// <summary>Index into the profile's strikers.</summary>
        public int Striker { get; }

        /// <summary>Seconds from the start of the clip.</summary>
        public float Start { get; }

        /// <summary>Likewise.</summary>
        public float End { get; }
    }

    /// <summary>An attack as a move list gives it. The three times add up to the clip.</summary>
    public sealed class HitFrameData
    {
        internal HitFrameData(Json json)
        {
            Startup = json["startup_s"].Float;
            Active = json["active_s"].Float;
            Recovery = json["recovery_s"].Float;
            Reach = json["reach_m"].Float;
        }

        /// <summary>Seconds until the first window opens.</summary>
        public float Startup { get; }

        /// <summary>Seconds from there until the last one closes.</summary>
        public float Active { get; }

        /// <summary>Seconds from there to the end.</summary>
        public float Recovery { get; }

        /// <summary>The most metres that a live striker gets from where the hips began.</summary>
        public float Reach { get; }
    }
}
