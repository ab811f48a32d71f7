using System;
using System.Collections.Generic;
using System.Linq;
using RigForge.Core;
using UnityEngine;
using Object = UnityEngine.Object;

namespace RigForge
{
    /// <summary>
    /// The one applier: a plan's bodies, colliders, materials and joints, made in the plan's pose.
    /// It decides nothing, and leaves the plan's world and tracks to its caller.
    /// </summary>
    internal sealed class AppliedPlan : IDisposable
    {
        readonly int[][] ignoredPairs;

        /// <summary>The holder must be active and unscaled. Each body becomes a child of it.</summary>
        public AppliedPlan(Json plan, Transform holder)
        {
            Plan = plan;
            var (bodies, layers) = (plan["bodies"].Items, plan["layers"].Items);
            var meshes = plan["meshes"].Items.Select(PlanBodies.MakeMesh).ToArray();
            var materials = new Dictionary<string, PhysicsMaterial>();
            (Bodies, Colliders) = (new Rigidbody[bodies.Count], new Collider[bodies.Count][]);
            for (int index = 0; index < bodies.Count; index++)
            {
                var (json, layer) = (bodies[index], layers.ElementAtOrDefault(index));
                var host = PlanBodies.AddChild(holder, json["name"].Text, json["pose"]);
                host.gameObject.layer = layer?["index"].Int ?? host.gameObject.layer;
                string key = json["material"].ToString();
                if (!materials.TryGetValue(key, out var material))
                {
                    materials[key] = material = PlanBodies.MakeMaterial(json["material"], host.name);
                }
                Bodies[index] = PlanBodies.AddRigidbody(host, json["rigidbody"]);
                Colliders[index] = json["colliders"].Map(collider => PlanBodies.AddCollider(host, collider, meshes));
                foreach (var collider in Colliders[index])
                {
                    collider.sharedMaterial = material;
                    collider.excludeLayers = unchecked((int)(uint)(layer?["excludes"].Number ?? 0));
                }
                PlanBodies.SetMasses(Bodies[index], json["rigidbody"]);
            }
            Assets = meshes.Concat<Object>(materials.Values).ToArray();
            Joints = plan["joints"].Map(joint => PlanJoints.Add(joint, Bodies));
            ignoredPairs = plan["ignored_pairs"].Map(pair => pair.Map(body => body.Int));
            IgnorePlannedPairs();
        }

        public Json Plan { get; }

        public Rigidbody[] Bodies { get; }

        /// <summary>Body by body.</summary>
        public Collider[][] Colliders { get; }

        public ConfigurableJoint[] Joints { get; }

        /// <summary>The meshes and materials. A prefab needs them stored; otherwise Dispose ends them.</summary>
        public Object[] Assets { get; }

        /// <summary>Unity may forget them when a collider is switched off.</summary>
        public void IgnorePlannedPairs()
        {
            foreach (int[] pair in ignoredPairs)
            {
                Ignore(pair[0], pair[1], true);
            }
        }

        public void Ignore(int body, int other, bool isIgnored)
        {
            foreach (var collider in Colliders[other])
            {
                Ignore(body, collider, isIgnored);
            }
        }

        public void Ignore(int body, Collider other, bool isIgnored)
        {
            foreach (var collider in Colliders[body])
            {
                Physics.IgnoreCollision(collider, other, isIgnored);
            }
        }

        /// <summary>A teleport. Call Physics.SyncTransforms after the last.</summary>
        public void Put(int body, Vector3 position, Quaternion rotation)
        {
            Bodies[body].transform.SetPositionAndRotation(position, rotation);
            (Bodies[body].position, Bodies[body].rotation) = (position, rotation);
        }

        /// <summary>An impulse in world space, at a point in the body's.</summary>
        public void Push(int body, Vector3 point, Vector3 impulse) => Bodies[body].AddForceAtPosition(
            impulse, Bodies[body].position + Bodies[body].rotation * point, ForceMode.Impulse);

        /// <summary>Adds to a dynamic body's velocities, and wakes it so that it notices its drive.</summary>
        public void Boost(int body, Vector3 linear, Vector3 angular)
        {
            Bodies[body].WakeUp();
            Bodies[body].linearVelocity += linear;
            Bodies[body].angularVelocity += angular;
        }

        /// <summary>Ends the assets. The objects go with their holder.</summary>
        public void Dispose() => Array.ForEach(Assets, Hierarchy.Destroy);
    }
}
