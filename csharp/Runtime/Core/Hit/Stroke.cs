using System.Numerics;

namespace RigForge.Core
{
    /// <summary>What stopped a swing.</summary>
    public enum Block
    {
        /// <summary>Nothing: the swing goes on.</summary>
        None = 0,

        /// <summary>A part of the level.</summary>
        Wall = 1,

        /// <summary>A raised shield.</summary>
        Shield = 2,

        /// <summary>Another live weapon.</summary>
        Blade = 3,
    }

    /// <summary>The way of one live striker through a frame.</summary>
    public struct Stroke
    {
        /// <summary>The swing that it belongs to.</summary>
        public long Swing;

        /// <summary>Whose striker it is.</summary>
        public ActorId Attacker;

        /// <summary>Index into the attacker's strikers.</summary>
        public int Striker;

        /// <summary>The clip whose window is open, or <see cref="PlayingClip.NoClip"/>.</summary>
        public int Clip;

        /// <summary>Where its probes begin. They are in order of time.</summary>
        public int FirstProbe;

        /// <summary>How many it has.</summary>
        public int ProbeCount;

        /// <summary>Of a box along the world's axes that holds them all.</summary>
        public Vector3 Center;

        /// <summary>Half that box's size.</summary>
        public Vector3 HalfExtents;
    }

    /// <summary>One capsule of a striker at one moment, for an engine's overlap query.</summary>
    public struct Probe
    {
        /// <summary>The centre of one cap.</summary>
        public Vector3 A;

        /// <summary>The centre of the other.</summary>
        public Vector3 B;

        /// <summary>In metres.</summary>
        public float Radius;

        /// <summary>The moment, as a share of the frame.</summary>
        public float Fraction;

        /// <summary>How its faster end moved since the probe before.</summary>
        public Vector3 Travel;
    }

    /// <summary>An engine's object that a probe overlaps.</summary>
    public struct ObjectTouch
    {
        /// <summary>Index into the frame's probes.</summary>
        public int Probe;

        /// <summary>The caller's number for the object. A swing hits each number once.</summary>
        public int Key;

        /// <summary>Whether the object stops the swing.</summary>
        public Block Block;

        /// <summary>On the object's surface.</summary>
        public Vector3 Point;

        /// <summary>Out of the object.</summary>
        public Vector3 Normal;
    }
}
