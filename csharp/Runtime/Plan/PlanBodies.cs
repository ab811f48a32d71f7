using System.Collections.Generic;
using System.Linq;
using RigForge.Core;
using UnityEngine;
using UnityEngine.Rendering;

namespace RigForge
{
    /// <summary>A plan's bodies as Unity's components, field by field.</summary>
    internal static class PlanBodies
    {
        public static Transform AddChild(Transform parent, string name, Json pose)
        {
            var child = new GameObject(name) { layer = parent.gameObject.layer }.transform;
            var (position, rotation) = pose.ToPose();
            child.SetParent(parent, false);
            child.SetLocalPositionAndRotation(position, rotation);
            return child;
        }

        public static Mesh MakeMesh(Json json, int index)
        {
            var vertices = json["vertices"].Map(PlanValues.ToVector);
            return new Mesh
            {
                name = $"Collider {index}",
                indexFormat = vertices.Length > ushort.MaxValue ? IndexFormat.UInt32 : IndexFormat.UInt16,
                vertices = vertices,
                triangles = json["triangles"].Items.SelectMany(face => face.Map(corner => corner.Int)).ToArray(),
            };
        }

        public static PhysicsMaterial MakeMaterial(Json json, string name) => new(name)
        {
            staticFriction = json["static_friction"].Float,
            dynamicFriction = json["dynamic_friction"].Float,
            bounciness = json["bounciness"].Float,
            frictionCombine = json["friction_combine"].ToCombine(),
            bounceCombine = json["bounce_combine"].ToCombine(),
        };

        /// <summary>On a child of its own, since Unity cannot turn a collider.</summary>
        public static Collider AddCollider(Transform body, Json json, IReadOnlyList<Mesh> meshes)
        {
            var (host, shape) = (AddChild(body, "Collider", json["pose"]).gameObject, json["shape"]);
            switch (shape["kind"].Text)
            {
                case "box":
                    var box = host.AddComponent<BoxCollider>();
                    box.size = shape["size"].ToVector();
                    return box;
                case "sphere":
                    var sphere = host.AddComponent<SphereCollider>();
                    sphere.radius = shape["radius"].Float;
                    return sphere;
                case "capsule":
                    var capsule = host.AddComponent<CapsuleCollider>();
                    (capsule.radius, capsule.height) = (shape["radius"].Float, shape["height"].Float);
                    return capsule;
                default:
                    var mesh = host.AddComponent<MeshCollider>();
                    (mesh.convex, mesh.sharedMesh) = (shape["convex"].IsTrue, meshes[shape["mesh"].Int]);
                    return mesh;
            }
        }

        /// <summary>Before the colliders, since only a kinematic body takes a concave one.</summary>
        public static Rigidbody AddRigidbody(Transform host, Json json)
        {
            var body = host.gameObject.AddComponent<Rigidbody>();
            body.isKinematic = json["is_kinematic"].IsTrue;
            body.useGravity = json["use_gravity"].IsTrue;
            body.linearDamping = json["linear_damping"].Float;
            body.angularDamping = json["angular_damping"].Float;
            body.collisionDetectionMode = json["speculative_contacts"].IsTrue
                ? CollisionDetectionMode.ContinuousSpeculative : CollisionDetectionMode.Discrete;
            body.constraints = Frozen(json["freeze_position"], RigidbodyConstraints.FreezePositionX)
                | Frozen(json["freeze_rotation"], RigidbodyConstraints.FreezeRotationX);
            SetUnsaved(body, json);
            return body;
        }

        /// <summary>After the colliders, from which Unity would work out masses of its own.</summary>
        public static void SetMasses(Rigidbody body, Json json)
        {
            body.mass = json["mass"].Float;
            body.centerOfMass = json["center_of_mass"].ToVector();
            body.inertiaTensor = json["inertia_tensor"].ToVector();
            body.inertiaTensorRotation = json["inertia_tensor_rotation"].ToRotation();
        }

        /// <summary>The values that no prefab keeps.</summary>
        public static void SetUnsaved(Rigidbody body, Json json)
        {
            body.maxAngularVelocity = json["max_angular_velocity"].Float;
            body.maxDepenetrationVelocity = json["max_depenetration_velocity"].Float;
            if (json["solver_iterations"] is { IsNull: false } iterations)
            {
                body.solverIterations = iterations.Int;
            }
            if (json["solver_velocity_iterations"] is { IsNull: false } velocityIterations)
            {
                body.solverVelocityIterations = velocityIterations.Int;
            }
        }

        // The flags for Y and Z follow that for X.
        static RigidbodyConstraints Frozen(Json axes, RigidbodyConstraints x) =>
            (RigidbodyConstraints)axes.Items.Select((axis, index) => axis.IsTrue ? (int)x << index : 0).Sum();
    }
}
