using System;
using System.Collections.Generic;
using RigForge.Core;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>A bake that the library has finished, and that is not stored yet.</summary>
    internal sealed class BakeDraft
    {
        /// <summary>The user's character, which a bake leaves alone.</summary>
        public GameObject Root { get; set; }

        /// <summary>The model's file, or empty.</summary>
        public string ModelPath { get; set; }

        /// <summary>The path of the character's assets, less their endings.</summary>
        public string Home { get; set; }

        /// <summary>The copy that was sampled.</summary>
        public Puppet Puppet { get; set; }

        /// <summary>The puppet's, in the order of the profile's bones.</summary>
        public IReadOnlyList<Transform> Nodes { get; set; }

        public ClipCatalog Catalog { get; set; }

        public Json Settings { get; set; }

        public SampledRig Rig { get; set; }

        public BakeJob Job { get; set; }

        /// <summary>The asset as the last bake left it, or null.</summary>
        public CharacterProfile Earlier { get; set; }

        /// <summary>The profile to store. A system may replace it.</summary>
        public byte[] Bytes { get; set; }

        /// <summary>The report to store. A system may add to it, and to its warnings.</summary>
        public Json Report { get; set; }

        public Func<string, float, bool> Progress { get; set; }

        /// <summary>Run as the profile is stored, before its fingerprint is taken. Nothing refuses by then.</summary>
        public List<Action<CharacterProfile>> WhenStored { get; } = new();
    }
}
