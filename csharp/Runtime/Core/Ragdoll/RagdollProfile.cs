namespace RigForge.Core
{
    /// <summary>A profile's Ragdoll section.</summary>
    public sealed class RagdollProfile
    {
        internal RagdollProfile(Profile owner, Json json)
        {
        }
    }
}
