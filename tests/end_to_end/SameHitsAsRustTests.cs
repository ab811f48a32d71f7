using System;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Runtime.InteropServices;
using NUnit.Framework;
using RigForge.Core;

namespace RigForge.Tests
{
    /// <summary>Replays the brawl that the example record_fight played in Rust alone.</summary>
    public class SameHitsAsRustTests
    {
        static readonly Json Fight = Json.Parse(File.ReadAllBytes("fight.json"));

        [TestCase(1)]
        [TestCase(2)]
        public void EveryHitHasTheSameBits(int threads)
        {
            using var replay = new Replay(threads);
            var expected = Fight["frames"].Map(frame => frame["hits"].Map(Words));
            Assert.That(expected.Sum(hits => hits.Length), Is.GreaterThan(50));
            Assert.That(replay.AllBits(), Is.EqualTo(expected));
        }

        [Test]
        public void AMillimetreShowsInTheComparison()
        {
            using var replay = new Replay(1);
            for (int pose = 0; pose < replay.Actors[1].FirstPose; pose++)
            {
                Array.ForEach(replay.Poses, poses => poses[pose].Position.X += 0.001f);
            }
            Assert.That(replay.AllBits(), Is.Not.EqualTo(Fight["frames"].Map(frame => frame["hits"].Map(Words))));
        }

        [Test]
        public void StepsAndQueriesAllocateNothing()
        {
            using var replay = new Replay(1);
            Assert.That(Check.BytesAllocatedBy(() => GC.KeepAlive(replay.Step(0).ToArray().ToList())),
                Is.GreaterThan(0));
            int found = 0;
            void Play()
            {
                for (int frame = 0; frame < replay.Poses.Length; frame++)
                {
                    found += replay.Step(frame).Length;
                    found += replay.World.Raycast(Vector3.UnitY, Vector3.UnitZ, 9, QueryFilter.All).Length;
                }
            }
            Play();
            Assert.That(Check.BytesAllocatedBy(Play), Is.EqualTo(0));
            Assert.That(found, Is.GreaterThan(100));
        }

        [Test]
        public void MoreHitsThanTheFirstBufferHoldsAllArrive()
        {
            using var replay = new Replay(1);
            var attacker = replay.Actors[0];
            (attacker.StrikersOn, attacker.ClipCount) = (1, 0);
            var balls = Enumerable.Range(0, 500).Select(_ => replay.World.AddCapsule(Capsule.Sphere(default, 9)));
            var actors = balls.Select(ball => new ActorFrame(ball, 0)).Append(attacker).ToArray();
            var hits = replay.World.Step(0.1f, actors, replay.Poses[0], default).ToArray();
            Assert.That(hits.Select(hit => hit.Target).Distinct().Count(), Is.EqualTo(500));
        }

        static int[] Words(Json list) => list.Map(word => (int)(uint)word.Number);

        static int[] Bits(Hit hit)
        {
            var pose = hit.StrikerPose;
            var times = new Vector3(hit.ClipTime, hit.Time, hit.Fraction);
            var vectors = new[] { times, hit.Point, hit.Normal, hit.Velocity, pose.XAxis, pose.YAxis, pose.ZAxis,
                pose.Position };
            return new[] { (int)hit.Swing, hit.Attacker.Index, hit.Target.Index, hit.Striker, hit.Hurtbox, hit.Clip }
                .Concat(vectors.SelectMany(v => new[] { v.X, v.Y, v.Z }).Select(BitConverter.SingleToInt32Bits))
                .ToArray();
        }

        sealed class Replay : IDisposable
        {
            public readonly HitWorld World;
            public readonly ActorFrame[] Actors;
            public readonly BonePose[][] Poses;
            readonly PlayingClip[][] clips;
            readonly float deltaTime = BitConverter.Int32BitsToSingle(Fight["dt_s"].Int);

            public Replay(int threads)
            {
                var settings = HitWorldSettings.Default;
                settings.Threads = threads;
                World = new HitWorld(settings);
                using var profile = Profile.Load(File.ReadAllBytes("fighter.rfprofile"));
                int poseCount = 1 + profile.Hit.PosedBones.Count;
                Actors = Enumerable.Range(0, Fight["fighters"].Int)
                    .Select(i => new ActorFrame(
                        World.AddCharacter(profile), i * poseCount)
                    { FirstClip = i, ClipCount = 1 })
                    .ToArray();
                Poses = Fight["frames"]
                    .Map(frame => MemoryMarshal.Cast<int, BonePose>(Words(frame["poses"])).ToArray());
                clips = Fight["frames"].Map(frame => frame["clips"].Map(Words)
                    .Select(clip =>
                        new PlayingClip(clip[0], BitConverter.Int32BitsToSingle(clip[1])) { IsLooping = true })
                    .ToArray());
            }

            public ReadOnlySpan<Hit> Step(int frame) => World.Step(deltaTime, Actors, Poses[frame], clips[frame]);

            public int[][][] AllBits() =>
                Poses.Select((_, frame) => Step(frame).ToArray().Select(Bits).ToArray()).ToArray();

            public void Dispose() => World.Dispose();
        }
    }
}
