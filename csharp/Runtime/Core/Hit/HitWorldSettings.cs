using RigForge.Core.Interop;

namespace RigForge.Core
{
    /// <summary>What holds for a whole world. Start from <see cref="Default"/>.</summary>
    public struct HitWorldSettings
    {
        /// <summary>
        /// A root that moves more metres per second than this, and farther than
        /// <see cref="TeleportDistance"/> in one frame, has teleported.
        /// </summary>
        public float TeleportSpeed;

        /// <summary>Keeps short frames and hit-stops from turning a nudge into a teleport.</summary>
        public float TeleportDistance;

        /// <summary>An attack that is neither fading in nor out is live from this weight on.</summary>
        public float MinWeight;

        /// <summary>1 sweeps on the caller's thread. More start a pool: measure whether that pays.</summary>
        public int Threads;

        /// <summary>The settings that suit most games.</summary>
        public static unsafe HitWorldSettings Default
        {
            get
            {
                Library.Require();
                HitWorldSettings settings;
                Library.Check(Native.rf_hit_world_default_settings((RfWorldSettings*)&settings));
                return settings;
            }
        }
    }
}
