namespace RigForge
{
    /// <summary>A component beside the Animator that must let go while the body is limp or rising.</summary>
    internal interface IYieldsToRagdoll
    {
        /// <summary>Called on each change. The root may have been moved by the time that it is false.</summary>
        void Yield(bool isYielding);
    }
}
