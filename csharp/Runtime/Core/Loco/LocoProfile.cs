namespace RigForge.Core
{
    /// <summary>A profile's Loco section.</summary>
    public sealed class LocoProfile
    {
        internal LocoProfile(Profile owner, Json json)
        {
        }
    }
}
