using System;
using System.Linq;
using RigForge.Core;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>Plays a check's trials on a plan. Nothing of one carries over to the next.</summary>
    internal sealed class RagdollTrials : IDisposable
    {
        static readonly Vector3 FloorSize = new(100, 1, 100);

        readonly ISimulation simulation;
        readonly AppliedPlan applied;
        readonly BoxCollider floor;
        readonly float step;

        public RagdollTrials(Json plan, ISimulation simulation, float step)
        {
            (this.simulation, this.step, applied) = (simulation, step, new AppliedPlan(plan, simulation.Holder));
            floor = new GameObject("Floor").AddComponent<BoxCollider>();
            floor.transform.SetParent(simulation.Holder, false);
            floor.size = FloorSize;
        }

        /// <summary>Every body's pose after each step, step after step.</summary>
        public RigidPose[] Play(Json trial)
        {
            var (push, guides, count) = (trial["push"], trial["guides"].Items, applied.Bodies.Length);
            var poses = new RigidPose[trial["steps"].Int * count];
            Start(trial);
            Ignore(trial["ignored_pairs"], true);
            for (int index = 0; index < trial["steps"].Int; index++)
            {
                if (guides.Count > 0)
                {
                    Follow(guides[index]);
                }
                if (!push.IsNull && push["step"].Int == index)
                {
                    applied.Push(push["body"].Int, push["point"].ToVector(), push["impulse"].ToVector());
                }
                simulation.Step(step);
                Array.ConvertAll(applied.Bodies, Conversions.RigidPoseOf).CopyTo(poses, index * count);
            }
            Ignore(trial["ignored_pairs"], false);
            return poses;
        }

        public void Dispose() => applied.Dispose();

        void Start(Json trial)
        {
            floor.enabled = !trial["floor_y"].IsNull;
            floor.transform.localPosition = Vector3.up * (trial["floor_y"].Float - FloorSize.y / 2);
            for (int index = 0; index < applied.Bodies.Length; index++)
            {
                var (position, rotation) = trial["start"].Items[index].ToPose();
                applied.Put(index, position, rotation);
            }
            Physics.SyncTransforms();
            for (int index = 0; index < applied.Bodies.Length; index++)
            {
                var (body, velocity) = (applied.Bodies[index], trial["velocities"].Items.ElementAtOrDefault(index));
                body.isKinematic = index == 0 && trial["guides"].Items.Count > 0;
                body.useGravity = !trial["weightless"].IsTrue;
                if (!body.isKinematic)
                {
                    // Sleep clears the velocities, and the count towards it.
                    body.Sleep();
                    body.WakeUp();
                    body.linearVelocity = velocity?["linear"].ToVector() ?? Vector3.zero;
                    body.angularVelocity = velocity?["angular"].ToVector() ?? Vector3.zero;
                }
            }
            for (int index = 0; index < applied.Joints.Length; index++)
            {
                PlanJoints.SetDrives(applied.Joints[index], applied.Plan["joints"].Items[index]);
            }
        }

        void Ignore(Json pairs, bool isIgnored) =>
            pairs.Items.ForEach(pair => applied.Ignore(pair.Items[0].Int, pair.Items[1].Int, isIgnored));

        void Follow(Json guide)
        {
            var (position, rotation) = guide["root"].ToPose();
            applied.Bodies[0].MovePosition(position);
            applied.Bodies[0].MoveRotation(rotation);
            foreach (var (joint, muscle) in applied.Joints.Zip(guide["muscles"].Items, ValueTuple.Create))
            {
                joint.targetRotation = muscle["target_rotation"].ToRotation();
                joint.slerpDrive = muscle["drive"].ToDrive();
            }
            for (int body = 1; body < applied.Bodies.Length; body++)
            {
                var boost = guide["boosts"].Items[body];
                applied.Boost(body, boost["linear"].ToVector(), boost["angular"].ToVector());
            }
        }
    }
}
