using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>What setting a character up means for one system, in the order in which it happens.</summary>
    internal interface ISystem
    {
        static IReadOnlyList<ISystem> All { get; } =
            new ISystem[] { new HitSystem(), new LocoSystem(), new RagdollSystem() };

        Systems Kind { get; }

        /// <summary>Its values of batch mode's -rigforge. Each gives an exit code.</summary>
        IEnumerable<(string Name, Func<BatchArguments, int> Run)> BatchCommands =>
            Enumerable.Empty<(string, Func<BatchArguments, int>)>();

        static IEnumerable<ISystem> Among(Systems systems) => All.Where(system => systems.HasFlag(system.Kind));

        /// <summary>Throws if it cannot be put on this character. Nothing has been baked yet.</summary>
        void Refuse(GameObject root)
        {
        }

        /// <summary>Whatever needs Unity after the library's bake. Every bake of the profile calls it.</summary>
        void Finish(BakeDraft draft)
        {
        }

        /// <summary>Adds its components, or brings them up to date. With Undo.</summary>
        void Attach(GameObject root, CharacterProfile profile);

        /// <summary>Takes away what it attached, if anything. With Undo.</summary>
        void Remove(GameObject root);

        /// <summary>Its section in a sentence or two, for the Console.</summary>
        string Summary(CharacterProfile profile);

        IPanel CreatePanel();
    }
}
