using System;
using System.Collections.Generic;
using RigForge.Core;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>How a ragdoll did in Unity's own physics. The trials and their judge are the command line's.</summary>
    public sealed class RagdollCheck
    {
        readonly Json verdict;

        RagdollCheck(Json answer) =>
            (verdict, Shortfalls) = (answer["verdict"], answer["shortfalls"].Map(each => new Message(each)));

        /// <summary>One for each way in which it fell short.</summary>
        public IReadOnlyList<Message> Shortfalls { get; }

        /// <summary>Whether there is none.</summary>
        public bool Passed => Shortfalls.Count == 0;

        /// <summary>Every frame of every clip.</summary>
        public int Poses => verdict["poses"].Int;

        /// <summary>Those in which no joint turned by more than 1° in 0.1 s.</summary>
        public int PosesHeld => verdict["poses_held"].Int;

        /// <summary>Of 10 s each.</summary>
        public int Falls => verdict["falls"].Int;

        /// <summary>Those that lay still on the floor at the end.</summary>
        public int FallsAtRest => verdict["falls_at_rest"].Int;

        /// <summary>The widest that any joint opened in a fall.</summary>
        public float JointGapMm => verdict["joint_gap_mm"].Float;

        /// <summary>The deepest that any shape lay in the floor at the end of one.</summary>
        public float PenetrationMm => verdict["penetration_mm"].Float;

        /// <summary>
        /// Checks a character that has a ragdoll, in a physics scene of its own, at the project's fixed
        /// time step. Nothing of the character changes. The progress function returns true to cancel.
        /// </summary>
        public static RagdollCheck Run(GameObject selected, Func<string, float, bool> progress = null)
        {
            using var simulation = new UnitySimulation();
            return Run(selected, progress, simulation);
        }

        /// <summary>The figures, in a few sentences.</summary>
        public override string ToString()
        {
            var powered = verdict["powered"];
            return $"The ragdoll {(Passed ? "passed" : "fell short")}. It held {PosesHeld} of {Poses} poses; "
                + $"its limits predict {verdict["poses_predicted"].Int}. {FallsAtRest} of {Falls} falls came to rest, "
                + $"with joints {JointGapMm:F1} mm apart and shapes {PenetrationMm:F1} mm in the floor."
                + (powered.IsNull ? "" : $" Powered, it gave {powered["give_deg"].Float:F1}° to a blow, and was "
                    + $"{powered["left_deg"].Float:F1}° off after 1 s.");
        }

        internal static RagdollCheck Run(
            GameObject selected, Func<string, float, bool> progress, ISimulation simulation)
        {
            var root = CharacterSetup.RootOf(selected);
            var profile = root.TryGetComponent(out RagdollCharacter character) && character.Profile != null
                ? character.Profile : throw new RigForgeException(
                    "profile-missing", $"{root.name} has no ragdoll", "Choose Tools > RigForge > Ragdoll > Apply");
            var skeleton = new RagdollSkeleton(root.transform, profile);
            if (skeleton.Mismatch != null)
            {
                throw new RigForgeException(skeleton.Mismatch);
            }
            using var judge = JudgeFor(root, profile, progress);
            using var player = new RagdollTrials(skeleton.Data.PlanAt(1), simulation, Time.fixedDeltaTime);
            var question = judge.Ask();
            for (float all = question["remaining"].Float; !question["trial"].IsNull; question = judge.Ask())
            {
                Baker.Report(progress, "Checking the ragdoll", 1 - question["remaining"].Float / all);
                judge.Tell(player.Play(question["trial"]));
            }
            return new RagdollCheck(question);
        }

        static RagdollJudge JudgeFor(GameObject root, CharacterProfile profile, Func<string, float, bool> progress)
        {
            using var puppet = new Puppet(root);
            // The plan is that of the baked size, whatever this instance has.
            puppet.Root.localScale = profile.Data.Ragdoll.Description["root_scale"].ToVector();
            var catalog = new ClipCatalog(root, "", ClipCatalog.ControllersOf(root, profile), profile);
            using var rig = new RigSampler(puppet).Sample(root.name, catalog, progress);
            return new RagdollJudge(profile.Data.Ragdoll, rig, Time.fixedDeltaTime);
        }
    }
}
