using System;
using System.Collections.Generic;
using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>One running ragdoll: what was asked of it, and its part in each step.</summary>
    internal sealed class RagdollInstance : IDisposable
    {
        // Sizes go in steps of 1%, so that a crowd of random sizes shares a few plans.
        const float SizeStep = 0.01f, SizeTolerance = 0.02f;

        readonly RagdollHost host;
        readonly List<(Vector3 Point, Vector3 Impulse)> blows = new(8);
        RagdollActor actor;
        RagdollPhysics physics;
        float size;
        bool wantsLimp, needsReset, hasComplained;

        public RagdollInstance(RagdollScene scene, RagdollCharacter character)
        {
            (Scene, Character, host) = (scene, character, new RagdollHost(character));
            Skeleton = FindSkeleton();
            if (Skeleton.Mismatch != null)
            {
                Log.Warning(Skeleton.Mismatch, character);
            }
            Build();
        }

        public RagdollScene Scene { get; }

        public RagdollCharacter Character { get; }

        public RagdollSkeleton Skeleton { get; private set; }

        public RagdollStatus Status { get; private set; }

        public bool IsFaceUp { get; private set; }

        public Rigidbody[] Bodies => physics.Bodies;

        public RagdollState State => wantsLimp ? RagdollState.Limp
            : Shown is RagdollState.Limp or RagdollState.Rising ? RagdollState.Rising
            : Character.IsPowered && Character.IsOn() ? RagdollState.Powered : RagdollState.Animated;

        public bool IsAsleep => wantsLimp && blows.Count == 0 && Status.Has(RagdollNews.Asleep);

        public bool IsSimulated => Shown is RagdollState.Powered or RagdollState.Limp;

        /// <summary>The state of the last step.</summary>
        public RagdollState Shown => (RagdollState)Status.State;

        public void GoLimp() => wantsLimp = true;

        public void GetUp()
        {
            if (wantsLimp)
            {
                wantsLimp = false;
                blows.Clear();
                host.Release();
            }
        }

        public void Reset()
        {
            (wantsLimp, needsReset, Status) = (false, true, default);
            blows.Clear();
            host.Release();
            physics.Stop();
            Skeleton.Restore();
        }

        public void Hit(Vector3 point, Vector3 impulse)
        {
            if (State is RagdollState.Powered or RagdollState.Limp)
            {
                blows.Add((point, impulse));
            }
        }

        /// <summary>Leaves the bones as they are animated, and says whether it takes part in this frame.</summary>
        public bool BeginFrame(out RagdollEntry entry)
        {
            entry = default;
            Skeleton.Restore();
            if (!Skeleton.IsWhole)
            {
                Complain("invalid-pose", "has lost a bone", "Disable the component before you destroy one");
                Reset();
                return false;
            }
            bool mayStart = State is RagdollState.Powered or RagdollState.Limp && Shown != RagdollState.Limp;
            bool canStart = !mayStart || !float.IsNaN(Skeleton.Size);
            if (!canStart)
            {
                Complain("ragdoll-scale", "is mirrored or unevenly scaled against its bake", "Set it up at that scale");
                wantsLimp = false;
            }
            if (!physics.IsUsable || (mayStart && Math.Abs(Skeleton.Size / size - 1) > SizeTolerance))
            {
                Build();
            }
            if (Shown == RagdollState.Limp && !wantsLimp)
            {
                host.MoveRoot(Status.RiseRoot);
            }
            entry = Entry();
            entry.Wishes = (wantsLimp ? RagdollWishes.Limp : 0) | (needsReset ? RagdollWishes.Reset : 0)
                | (Character.IsPowered && canStart ? RagdollWishes.Powered : 0);
            needsReset = false;
            return true;
        }

        public void EndFrame(in RagdollStatus status, ReadOnlySpan<RigidPose> locals, ReadOnlySpan<RagdollOrder> orders)
        {
            bool wasRising = Shown == RagdollState.Rising;
            if (!Take(status))
            {
                return;
            }
            if (status.Has(RagdollNews.Started))
            {
                physics.Start(orders, Shown == RagdollState.Powered);
            }
            if (Shown == RagdollState.Limp)
            {
                IsFaceUp = status.Has(RagdollNews.FaceUp);
                host.Hold();
            }
            if (Shown != RagdollState.Animated)
            {
                Skeleton.Write(locals);
            }
            if (!IsSimulated)
            {
                physics.Stop();
                blows.Clear();
            }
            if (wasRising && Shown is RagdollState.Animated or RagdollState.Powered)
            {
                Scene.Announce(Character, hasSettled: false);
            }
            DealBlows();
        }

        /// <summary>Says whether it takes part in this physics step.</summary>
        public bool BeginStep(out RagdollEntry entry)
        {
            entry = Entry();
            bool takesPart = !needsReset && (!IsSimulated || physics.IsUsable);
            if (takesPart && State == Shown)
            {
                DealBlows();
            }
            return takesPart;
        }

        public void EndStep(in RagdollStatus status, ReadOnlySpan<RagdollOrder> orders)
        {
            if (!Take(status) || !IsSimulated)
            {
                return;
            }
            physics.Ignore(orders);
            if (!IsAsleep)
            {
                physics.PassThroughOwnColliders();
            }
            if (Shown == RagdollState.Powered)
            {
                physics.Drive(orders);
            }
            if (status.Has(RagdollNews.Settled))
            {
                physics.Sleep();
                Scene.Announce(Character, hasSettled: true);
            }
        }

        /// <summary>Handlers switch a controller back on, and it may move before physics next steps.</summary>
        public void AfterEvents()
        {
            if (Shown == RagdollState.Powered && Character.IsOn() && physics.IsUsable)
            {
                physics.PassThroughOwnColliders();
            }
        }

        public void Dispose()
        {
            Reset();
            physics.Dispose();
            actor.Dispose();
        }

        RagdollEntry Entry()
        {
            var entry = Character.Wish();
            entry.Ragdoll = actor.Handle;
            return entry;
        }

        bool Take(in RagdollStatus status)
        {
            if (status.Has(RagdollNews.Broken))
            {
                // A character that pops in from a scale of nothing is no fault.
                if (wantsLimp || IsSimulated)
                {
                    Complain("invalid-pose", "has a pose that is NaN, vast or scaled to nothing", "Mend what moves it");
                }
                Reset();
                return false;
            }
            Status = status;
            return true;
        }

        void DealBlows()
        {
            foreach (var (point, impulse) in blows)
            {
                var (body, onBody) = actor.Strike(point.ToCore());
                physics.Push(body, onBody.ToUnity(), impulse);
                var woken = Status;
                woken.News &= ~RagdollNews.Asleep;
                Status = woken;
            }
            blows.Clear();
        }

        RagdollSkeleton FindSkeleton() =>
            new(Character.transform, CharacterProfile.Require(Character.Profile, Character));

        void Build()
        {
            if (physics != null)
            {
                // The profile may have been loaded anew since.
                Skeleton = FindSkeleton();
            }
            float wanted = Skeleton.Size;
            size = float.IsNaN(wanted) ? 1 : MathF.Exp(MathF.Round(MathF.Log(wanted) / SizeStep) * SizeStep);
            var (plan, made) = (Skeleton.Data.PlanAt(size), new RagdollActor(Skeleton.Data, size));
            actor?.Dispose();
            physics?.Dispose();
            (actor, physics, Status) = (made, new RagdollPhysics(Character, plan, Skeleton.OfBodies), default);
        }

        void Complain(string code, string cause, string cure)
        {
            if (!hasComplained)
            {
                hasComplained = true;
                Log.Error(new Message(code, $"{Character.name} {cause}, so its ragdoll stays off", cure), Character);
            }
        }
    }
}
