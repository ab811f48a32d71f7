using System;

namespace RigForge
{
    /// <summary>What a character can be set up with. Each has a section in its profile and its settings.</summary>
    [Flags]
    public enum Systems
    {
        /// <summary>None of them.</summary>
        None = 0,

        /// <summary>Strikers, windows and hurtboxes.</summary>
        Hit = 1,

        /// <summary>Strides, their blend, the mover and the foot lock.</summary>
        Loco = 2,

        /// <summary>Bodies, colliders and joints.</summary>
        Ragdoll = 4,
    }

    /// <summary>A system's component, which sits beside the Animator. All on one character share a profile.</summary>
    internal interface IProfileUser
    {
        Systems System { get; }

        CharacterProfile Profile { get; }
    }
}
