using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>The walking characters of a game. All movers are one native call, and all locks another.</summary>
    [SuppressMessage("Design", "CA1001", Justification = "The driver ends it.")]
    internal sealed class LocoScene
    {
        readonly List<LocoWalker> walkers = new();
        readonly HashSet<LocoWalker> refused = new();

        // Those of the step under way, since a collision's handler may add and destroy characters.
        readonly Buffer<LocoWalker> stepped = new();
        readonly Buffer<LocoWish> wishes = new();
        readonly Buffer<LocoMove> moves = new();
        readonly Buffer<LocoStance> stances = new();
        readonly Buffer<LocalPose> poses = new();
        readonly Buffer<LocoFoot> feet = new();
        readonly Buffer<LocoFootstep> steps = new();

        public LocoWorld World { get; } = new();

        /// <summary>Adds a character, or takes its new profile in.</summary>
        public void Add(LocoCharacter character)
        {
            character.Walker?.Scene.Remove(character.Walker);
            walkers.Add(character.Walker = new LocoWalker(this, character));
        }

        public void Remove(LocoWalker walker)
        {
            walker.Leave();
            walker.Character.Walker = null;
            _ = (walkers.Remove(walker), refused.Remove(walker));
        }

        public void Move(float deltaTime)
        {
            Gather();
            (wishes.Count, moves.Count) = (0, 0);
            foreach (var walker in stepped.Span)
            {
                wishes.Add(walker.Wish(deltaTime));
                moves.Add(default);
            }
            World.Move(wishes.Span, moves.Span);
            for (int index = 0; index < stepped.Count; index++)
            {
                var walker = stepped.Span[index];
                if (walker.Character.Walker == walker && walker.Character.IsOn())
                {
                    walker.Apply(moves.Span[index], deltaTime);
                }
            }
        }

        public void Lock(float deltaTime)
        {
            Gather();
            (stances.Count, poses.Count, feet.Count) = (0, 0, 0);
            foreach (var walker in stepped.Span)
            {
                walker.DriveBody();
                if (walker.Legs == null || walker.Character.Feet == FootMode.Off)
                {
                    walker.Legs?.Restart();
                    continue;
                }
                stepped.Span[stances.Count] = walker;
                stances.Add(walker.Stance(deltaTime, walker.Legs.Read(walker.ToWorld, poses, feet)));
            }
            World.Lock(stances.Span, poses.Span, feet.Span);
            steps.Reserve(feet.Count);
            var (pose, foot) = (0, 0);
            foreach (var walker in stepped.Span[..stances.Count])
            {
                var legs = walker.Legs;
                if ((feet.Span[foot].Flags & LocoStates.Refused) != 0)
                {
                    Complain(walker);
                    legs.Restart();
                }
                else
                {
                    legs.Apply(walker.ToWorld, poses.Span[pose..], feet.Span[foot..], steps);
                }
                (pose, foot) = (pose + legs.PoseCount, foot + legs.Count);
            }
        }

        public void RaiseEvents()
        {
            foreach (ref readonly var step in steps.Span)
            {
                try
                {
                    if (step.Character.IsOn())
                    {
                        step.Character.Raise(step);
                    }
                }
                catch (Exception error)
                {
                    // One handler's fault must not cost the others their footsteps.
                    Debug.LogException(error, step.Character);
                }
            }
            steps.Span.Clear();
            steps.Clear();
        }

        public void Complain(LocoWalker walker)
        {
            if (refused.Add(walker))
            {
                var message = new Message(
                    "invalid-loco-input",
                    $"{walker.Character.name} has a velocity, tuning or bone that is NaN, destroyed or out of range, "
                    + "so its mover or its lock is left out",
                    "Mend what sets it");
                Log.Error(message, walker.Character);
            }
        }

        public void Dispose()
        {
            Array.ForEach(walkers.ToArray(), Remove);
            World.Dispose();
        }

        void Gather()
        {
            stepped.Span.Clear();
            stepped.Clear();
            for (int index = 0; index < walkers.Count; index++)
            {
                if (walkers[index].Character == null)
                {
                    // Destroyed without OnDestroy, as in Edit mode.
                    Remove(walkers[index--]);
                }
                else if (walkers[index].IsInCharge())
                {
                    stepped.Add(walkers[index]);
                }
            }
        }
    }
}
