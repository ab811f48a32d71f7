using System;
using System.Collections.Generic;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace RigForge.Authoring
{
    /// <summary>One run that the library asks for, played on a saved prefab or on a fresh copy of its plan.</summary>
    internal sealed class PhysRun : IDisposable
    {
        readonly Rigidbody[] bodies;
        readonly ConfigurableJoint[] joints;
        readonly (Rigidbody Body, KeyCurves Keys)[] animated;
        readonly Dictionary<PhysicsMaterial, PhysicsMaterial> copies = new();

        PhysRun(AppliedPlan fresh)
        {
            (bodies, joints) = (fresh.Bodies, fresh.Joints);
            animated = fresh.Plan["tracks"].Map(track => (bodies[track["body"].Int], KeyCurves.Of(track)));
        }

        PhysRun(Json plan, PhysFiles files, Transform holder)
        {
            var prefab = AssetDatabase.LoadAssetAtPath<GameObject>(files.Prefab);
            var root = Object.Instantiate(prefab, Vector3.zero, Quaternion.identity, holder);
            var own = PrefabParts.Find(root, PhysFiles.RecordOf(files.Prefab)["parts"]);
            var named = own.OfType<Rigidbody>().ToLookup(body => body.name);
            bodies = plan["bodies"].Map(body => body["name"].Text).Select(name => named[name].FirstOrDefault()
                ?? throw new RigForgeException(
                    "prefab-changed",
                    $"{files.Prefab} no longer has the body {name} at its top",
                    "Undo that, or run Set Up Physics again")).ToArray();

            // A joint that was deleted is null, and so reads as broken from the start.
            var onBody = own.OfType<ConfigurableJoint>().ToLookup(joint => joint.gameObject);
            int[] taken = new int[bodies.Length];
            joints = plan["joints"].Map(joint => joint["body"].Int)
                .Select(body => onBody[bodies[body].gameObject].ElementAtOrDefault(taken[body]++)).ToArray();

            var clips = ClipsOf(root);
            animated = bodies.Where(body => body.isKinematic)
                .SelectMany(body => clips.Select(clip => KeyCurves.Of(clip, body.name))
                    .Where(keys => keys != null).Take(1).Select(keys => (body, keys)))
                .ToArray();

            // Improved Patch Friction is a flag on each PhysX material, which one that is loaded may not take.
            var colliders = root.GetComponentsInChildren<Collider>(true);
            foreach (var collider in colliders.Where(collider => collider.sharedMaterial != null))
            {
                collider.sharedMaterial = CopyOf(collider.sharedMaterial);
            }
        }

        /// <summary>
        /// Answers all that is asked, each run in a new simulation. The project's settings are put back.
        /// </summary>
        public static void AnswerAll(
            PhysScene scene, PhysFiles files, Func<ISimulation> simulate, Action<float> progress)
        {
            using var settings = new ProjectPhysics();
            for (var question = scene.Ask(); !question["run"].IsNull; question = scene.Ask())
            {
                progress(question["progress"].Float);
                var (run, plan) = (question["run"], question["run"]["plan"]);
                settings.Borrow(plan["world"]);
                using var simulation = simulate();
                using var fresh = question["as_set_up"].IsTrue ? null : new AppliedPlan(plan, simulation.Holder);
                using var played = fresh != null ? new PhysRun(fresh) : new PhysRun(plan, files, simulation.Holder);
                var (poses, brokeInStep) = played.Play(run, simulation);
                scene.Tell(poses, brokeInStep);
            }
        }

        public void Dispose() => copies.Values.ToList().ForEach(Object.DestroyImmediate);

        /// <summary>
        /// Edit mode sends no OnJointBreak. It is assumed that Unity either destroys the joint there too, or
        /// shows the force that broke it after that step.
        /// </summary>
        internal static bool IsBroken(Joint joint) =>
            joint == null || joint.currentForce.magnitude > joint.breakForce
                || joint.currentTorque.magnitude > joint.breakTorque;

        static bool MayBreak(Joint joint) =>
            joint == null || Math.Min(joint.breakForce, joint.breakTorque) < float.MaxValue;

        static AnimationClip[] ClipsOf(GameObject root) =>
            root.TryGetComponent(out Animator animator) && animator.enabled
                && animator.runtimeAnimatorController != null
                ? animator.runtimeAnimatorController.animationClips : Array.Empty<AnimationClip>();

        PhysicsMaterial CopyOf(PhysicsMaterial stored)
        {
            if (!copies.TryGetValue(stored, out var copy))
            {
                copies[stored] = copy = new PhysicsMaterial(stored.name);
                EditorUtility.CopySerialized(stored, copy);
            }
            return copy;
        }

        (RigidPose[] Poses, int[] BrokeInStep) Play(Json run, ISimulation simulation)
        {
            var (frames, stepsPerFrame) = (run["frames"].Int, run["steps_per_frame"].Int);
            float seconds = run["plan"]["world"]["fixed_timestep_s"].Float;
            var poses = new RigidPose[(frames + 1) * bodies.Length];
            int[] brokeInStep = Array.ConvertAll(joints, _ => -1);
            int[] breakable = Enumerable.Range(0, joints.Length).Where(index => MayBreak(joints[index])).ToArray();
            Physics.SyncTransforms();
            for (int frame = 0, step = 0; frame <= frames; frame++)
            {
                for (; step < frame * stepsPerFrame; step++)
                {
                    foreach (var (body, keys) in animated)
                    {
                        keys.Move(body, (step + 1) * seconds);
                    }
                    simulation.Step(seconds);
                    foreach (int joint in breakable)
                    {
                        if (brokeInStep[joint] < 0 && IsBroken(joints[joint]))
                        {
                            brokeInStep[joint] = step;
                        }
                    }
                }
                Array.ConvertAll(bodies, Conversions.RigidPoseOf).CopyTo(poses, frame * bodies.Length);
            }
            return (poses, brokeInStep);
        }
    }
}
