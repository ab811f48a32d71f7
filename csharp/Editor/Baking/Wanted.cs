using System;
using System.Collections.Generic;
using System.Linq;
using RigForge.Core;

namespace RigForge.Authoring
{
    /// <summary>The systems of one bake: those that it fails without, and those that it tries.</summary>
    internal sealed class Wanted
    {
        public Wanted(Systems required, Systems optional) => (Required, Optional) = (required, optional);

        public Systems Required { get; set; }

        public Systems Optional { get; private set; }

        public Systems All => Required | Optional;

        /// <summary>Why optional systems were left out.</summary>
        public List<Message> Warnings { get; } = new();

        public static string KeyOf(ISystem system) => system.Kind.ToString().ToLowerInvariant();

        public static Json KeysOf(Systems systems) =>
            Json.Array(ISystem.Among(systems).Select(system => (Json)KeyOf(system)));

        public Wanted AlsoTrying(Systems systems)
        {
            var more = new Wanted(Required, Optional | systems);
            more.Warnings.AddRange(Warnings);
            return more;
        }

        /// <summary>Takes a step for each wanted system among these. An optional one may refuse it.</summary>
        public void LeaveOutRefusing(Systems among, Action<ISystem> step)
        {
            foreach (var system in ISystem.Among(All & among))
            {
                try
                {
                    step(system);
                }
                catch (RigForgeException error) when (!Required.HasFlag(system.Kind) && error.Code != "cancelled")
                {
                    Optional &= ~system.Kind;
                    Warnings.Add(error.Reason.About($"{system.Kind} is left out"));
                }
            }
        }
    }
}
