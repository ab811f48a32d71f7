using System;
using System.Collections.Generic;
using System.Linq;
using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>Gives one character's strikers the capsules of the weapons that it holds.</summary>
    internal sealed class Armoury
    {
        static readonly List<HitWeapon> Held = new();

        readonly Transform root;
        readonly HitProfile profile;
        readonly Transform[] bones;
        // Null until a weapon has replaced the baked capsules, and empty once that has gone.
        readonly Buffer<Capsule>[] armed;
        bool hasChanged = true;

        public Armoury(Transform root, HitProfile profile, Transform[] bones) =>
            (this.root, this.profile, this.bones, armed) =
                (root, profile, bones, new Buffer<Capsule>[profile.Strikers.Count]);

        public void NoteChange() => hasChanged = true;

        public void Update(HitWorld world, ActorId actor)
        {
            if (!hasChanged)
            {
                return;
            }
            hasChanged = false;
            Array.ForEach(armed, capsules => capsules?.Clear());
            root.GetComponentsInChildren(true, Held);
            foreach (var weapon in Held)
            {
                if (Hierarchy.Nearest<HitCharacter>(weapon.transform).transform == root)
                {
                    Arm(weapon);
                }
            }
            Held.Clear();
            for (int striker = 0; striker < armed.Length; striker++)
            {
                if (armed[striker] != null)
                {
                    world.SetCapsules(actor, striker, armed[striker].Span);
                }
            }
        }

        public IEnumerable<HitCapsule> CapsulesOf(int striker)
        {
            var toWorld = BoneOf(striker).localToWorldMatrix;
            var capsules = armed[striker]?.Span.ToArray() ?? profile.Strikers[striker].Capsules;
            return capsules.Select(capsule => capsule.ToUnity().Transformed(toWorld));
        }

        void Arm(HitWeapon weapon)
        {
            int striker = SocketOf(weapon);
            if (striker < 0)
            {
                if (weapon.Striker.Length > 0)
                {
                    var message = new Message(
                        "unknown-striker",
                        $"Weapon {weapon.name} names the striker \"{weapon.Striker}\", which {root.name} lacks",
                        "Correct the name, or leave it empty");
                    Log.Error(message, weapon);
                }
                return;
            }
            armed[striker] ??= new Buffer<Capsule>();
            var toBone = BoneOf(striker).worldToLocalMatrix * weapon.transform.localToWorldMatrix;
            for (int index = 0; weapon.IsOn() && index < weapon.Capsules.Count; index++)
            {
                armed[striker].Add(weapon.Capsules[index].Transformed(toBone).ToCore());
            }
        }

        /// <summary>Of the strikers on the bones above it, a weapon before a fist. A sheathed one has none.</summary>
        int SocketOf(HitWeapon weapon)
        {
            int best = -1;
            for (int index = 0; index < armed.Length; index++)
            {
                var striker = profile.Strikers[index];
                bool fits = weapon.Striker.Length > 0
                    ? striker.Name == weapon.Striker
                    : weapon.transform.IsChildOf(BoneOf(index));
                if (fits && (best < 0 || (striker.Kind == "weapon" && profile.Strikers[best].Kind != "weapon")))
                {
                    best = index;
                }
            }
            return best;
        }

        Transform BoneOf(int striker) => bones[profile.Strikers[striker].Bone];
    }
}
