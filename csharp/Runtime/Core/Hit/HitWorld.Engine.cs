using System;
using RigForge.Core.Interop;

namespace RigForge.Core
{
    // The step in two halves, with an engine's own queries between them.
    public sealed unsafe partial class HitWorld
    {
        Stroke[] strokes = new Stroke[256];
        Probe[] probes = new Probe[16384];
        uint strokeCount;
        uint probeCount;

        /// <summary>The live strikers of the last <see cref="Sweep"/>.</summary>
        public ReadOnlySpan<Stroke> Strokes => strokes.AsSpan(0, (int)strokeCount);

        /// <summary>Their capsules along the way, close enough to leave no gap.</summary>
        public ReadOnlySpan<Probe> Probes => probes.AsSpan(0, (int)probeCount);

        /// <summary>
        /// The first half of a <see cref="Step"/>. Ask the engine what the <see cref="Probes"/>
        /// overlap, then call <see cref="Resolve"/>.
        /// </summary>
        public void Sweep(
            float deltaTime,
            ReadOnlySpan<ActorFrame> actors,
            ReadOnlySpan<BonePose> poses,
            ReadOnlySpan<PlayingClip> clips)
        {
            Advance(deltaTime, actors, poses, clips, resolves: false);
            while (!TryReadStrokes())
            {
                strokes = strokeCount > strokes.Length ? new Stroke[2 * strokeCount] : strokes;
                probes = probeCount > probes.Length ? new Probe[2 * probeCount] : probes;
            }
        }

        /// <summary>The second half: the hits on actors and on the touched objects, in one order.</summary>
        public ReadOnlySpan<Hit> Resolve(ReadOnlySpan<ObjectTouch> touches)
        {
            fixed (ObjectTouch* first = touches)
            {
                Library.Check(Native.rf_hit_world_resolve(Handle, (RfTouch*)first, (uint)touches.Length));
            }
            return ReadHits();
        }

        bool TryReadStrokes()
        {
            fixed (Stroke* firstStroke = strokes)
            fixed (Probe* firstProbe = probes)
            fixed (uint* strokesFound = &strokeCount, probesFound = &probeCount)
            {
                return Library.Fits(Native.rf_hit_world_strokes(
                        Handle, (RfStroke*)firstStroke, (uint)strokes.Length, strokesFound))
                    && Library.Fits(Native.rf_hit_world_probes(
                        Handle, (RfProbe*)firstProbe, (uint)probes.Length, probesFound));
            }
        }
    }
}
