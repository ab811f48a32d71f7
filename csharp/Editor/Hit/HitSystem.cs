using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace RigForge.Authoring
{
    internal sealed class HitSystem : ISystem
    {
        public Systems Kind => Systems.Hit;

        public IEnumerable<(string Name, Func<BatchArguments, int> Run)> BatchCommands =>
            new (string, Func<BatchArguments, int>)[]
            {
                ("measure", Measure),
                ("fit-weapon", given => given.EditPrefab(prefab => CharacterSetup.FitWeapon(prefab))),
                ("write-events", given => OnProfile(given, ClipEvents.Write)),
                ("remove-events", given => OnProfile(given, ClipEvents.Remove)),
                ("read-events",
                    given => OnProfile(given, profile => ClipEvents.Read(profile, given["-on"], given["-off"]))),
            };

        public static void Tell(IEnumerable<MissRate> rates) => Debug.Log($"RigForge:\n{string.Join("\n", rates)}");

        public void Attach(GameObject root, CharacterProfile profile)
        {
            Undoable.Configure<HitCharacter>(root, "Set Up Character", character => character.Profile = profile);
            // Only the bake can tell which bones an optimised model must expose.
            profile.Loaded.FindBones(root.transform, profile.Data.Hit.PosedBones);
        }

        public void Remove(GameObject root) => Undoable.Remove<HitCharacter>(root);

        public string Summary(CharacterProfile profile)
        {
            var hit = profile.Data.Hit;
            var landings = new BakeReport(profile).StrikerErrorsMm
                .Select(row => $"\n{row.Key} lands within {row.Value:F1} mm of the source's");
            return $"{profile.name} has {hit.Strikers.Count} strikers, {hit.Hurtboxes.Count} hurtboxes and "
                + $"{hit.Clips.Count(clip => clip.IsAttack)} attacks.{string.Concat(landings)}";
        }

        public IPanel CreatePanel() => new HitPanel();

        static int OnProfile(BatchArguments given, Action<CharacterProfile> command)
        {
            command(CharacterSetup.CharacterOf(given.Prefab()).Profile);
            return Profiles.BakeStale() ? Batch.Done : Batch.FellShort;
        }

        static int Measure(BatchArguments given)
        {
            var rates = CharacterSetup.Measure(given.Prefab());
            Tell(rates);
            return rates.Count > 0 && rates.All(rate => rate.MissedPercent <= 1) ? Batch.Done : Batch.FellShort;
        }
    }
}
