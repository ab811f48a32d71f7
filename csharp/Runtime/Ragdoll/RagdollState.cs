namespace RigForge
{
    /// <summary>Who moves a character's bones.</summary>
    public enum RagdollState
    {
        /// <summary>The Animator. The bodies are out of the world, and cost nothing.</summary>
        Animated,

        /// <summary>The Animator, with whatever blows and contacts add to it.</summary>
        Powered,

        /// <summary>Physics. The Animator is switched off.</summary>
        Limp,

        /// <summary>The Animator, blended in from where the body lay.</summary>
        Rising,
    }

    /// <summary>What has a strength of its own. Sides are the character's; a quadruped has only legs.</summary>
    public enum RagdollLimb
    {
        /// <summary>With the head and any tail.</summary>
        Trunk,

        /// <summary>From the shoulder down.</summary>
        LeftArm,

        /// <summary>Likewise.</summary>
        RightArm,

        /// <summary>From the hip down.</summary>
        LeftLeg,

        /// <summary>Likewise.</summary>
        RightLeg,
    }
}
