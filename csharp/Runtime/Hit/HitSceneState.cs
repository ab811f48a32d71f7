using System;
using System.Collections.Generic;
using RigForge.Core;

namespace RigForge
{
    /// <summary>The swings under way, whom they have hit, and the last poses, as they were on one frame.</summary>
    public sealed class HitSceneState : IDisposable
    {
        internal HitSceneState(HitWorldState world) => World = world;

        internal HitWorldState World { get; }

        /// <summary>By the index of their ids.</summary>
        internal List<ActorMemory> Actors { get; } = new();

        internal long FrameNumber { get; set; }

        /// <summary>Frees its native memory.</summary>
        public void Dispose() => World.Dispose();
    }

    /// <summary>What the components of one actor carry from frame to frame. Each kind fills in its own.</summary>
    internal sealed class ActorMemory
    {
        public static ActorMemory Blank { get; } = new();

        public ActorId Id { get; set; }

        public bool HasJumped { get; set; }

        public (int Begun, int NotYetStepped, int Restarted, int WereOn, long LastFrame) Switches { get; set; }

        public AttackDefinition[] Attacks { get; } = new AttackDefinition[HitDealer.MostStrikers];

        public (bool IsCancelled, int BegunByEvents, AnimatorPause Pause) Character { get; set; }
    }
}
