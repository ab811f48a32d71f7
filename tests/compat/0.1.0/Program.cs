using System;
using System.IO;
using System.Linq;
using System.Numerics;
using RigForge.Core;

/// <summary>Written against release 0.1.0. Its argument is a profile.</summary>
static class Program
{
    static readonly BonePose Still = BonePose.At(Vector3.Zero);

    static void Main(string[] arguments)
    {
        using var profile = Profile.Load(File.ReadAllBytes(arguments[0]));
        StrikeABall(profile);
        Walk(profile);
        Expect(Math.Abs(profile.Ragdoll.Parts.Sum(part => part.Mass) - 80) < 0.01, "the ragdoll's mass");
        try
        {
            Profile.Load(bytes: new byte[3]);
            Expect(false, "a refusal");
        }
        catch (RigForgeException error)
        {
            Expect(error.Code == "wrong-file", "the refusal's code");
        }
    }

    static void StrikeABall(Profile profile)
    {
        using var world = new HitWorld(HitWorldSettings.Default);
        var ball = new ActorFrame(world.AddCapsule(Capsule.Sphere(center: default, radius: 2)), firstPose: 0);
        var fighter = new ActorFrame(world.AddCharacter(profile), firstPose: 1) { StrikersOn = 1 };
        var poses = Enumerable.Repeat(Still, 2 + profile.Hit.PosedBones.Count).ToArray();
        var hits = world.Step(0.1f, new[] { ball, fighter }, poses, default);
        Expect(hits.Length == 1 && hits[0].Target == ball.Actor, "a hit on the ball");
        Expect(profile.Hit.Strikers[hits[0].Striker].Name == "Blade", "the striker's name");
    }

    static void Walk(Profile profile)
    {
        using var world = new LocoWorld();
        var frame = new LocoFrame
        {
            Character = world.Add(profile),
            DtSeconds = 0.1f,
            Root = Still,
            Tuning = profile.Loco.Tuning,
        };
        var moves = new LocoMove[1];
        world.Move(new[] { new LocoWish { Frame = frame, Velocity = Vector3.UnitZ } }, moves);
        Expect(moves[0].Flags == LocoStates.Moving && moves[0].Steady.Z > 0, "a step ahead");
    }

    static void Expect(bool holds, string what)
    {
        if (!holds)
        {
            throw new InvalidOperationException($"Expected {what}");
        }
    }
}
