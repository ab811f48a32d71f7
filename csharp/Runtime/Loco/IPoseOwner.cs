namespace RigForge
{
    /// <summary>A component beside the Animator that at times takes the body over, as a ragdoll does.</summary>
    internal interface IPoseOwner
    {
        /// <summary>While it does, the mover stands and the lock leaves the legs alone.</summary>
        bool OwnsPose { get; }
    }
}
