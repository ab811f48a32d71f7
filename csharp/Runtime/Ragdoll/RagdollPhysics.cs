using System;
using RigForge.Core;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace RigForge
{
    /// <summary>
    /// A character's Rigidbodies, carrying out the library's orders. They hang from an object that is
    /// never deactivated, since Unity would take the joints' zero anew. Out of the world they are
    /// kinematic, with their colliders off.
    /// </summary>
    internal sealed class RagdollPhysics : IDisposable
    {
        readonly RagdollCharacter character;
        readonly GameObject holder;
        readonly AppliedPlan applied;
        readonly JointDrive[] friction;
        readonly ulong[] ignored;
        readonly RagdollOwnColliders ownColliders;
        bool isInWorld = true;

        public RagdollPhysics(RagdollCharacter character, Json plan, Transform[] bones)
        {
            this.character = character;
            holder = new GameObject($"{character.name} (ragdoll)")
            {
                layer = character.gameObject.layer,
                hideFlags = HideFlags.HideInHierarchy,
            };
            SceneManager.MoveGameObjectToScene(holder, character.gameObject.scene);
            applied = new AppliedPlan(plan, holder.transform);
            ownColliders = new RagdollOwnColliders(applied);
            friction = Array.ConvertAll(applied.Joints, joint => joint.slerpDrive);
            ignored = new ulong[Bodies.Length];
            for (int body = 0; body < Bodies.Length; body++)
            {
                var marker = Bodies[body].gameObject.AddComponent<RagdollBody>();
                (marker.Character, marker.Bone) = (character, bones[body]);
            }
            Stop();
        }

        public Rigidbody[] Bodies => applied.Bodies;

        /// <summary>A character that has moved to another scene, or lost a body, needs new ones.</summary>
        public bool IsUsable => IsWhole && holder.scene == character.gameObject.scene;

        // A scene may close round them, and a kill zone destroys whatever falls into it.
        bool IsWhole => holder != null && holder.activeSelf && Array.TrueForAll(Bodies, body => body != null)
            && Array.TrueForAll(applied.Joints, joint => joint != null)
            && Array.TrueForAll(applied.Colliders, own => Array.TrueForAll(own, collider => collider != null));

        public void Start(ReadOnlySpan<RagdollOrder> orders, bool isPowered)
        {
            Stop();
            FollowLayer();
            for (int body = 0; body < Bodies.Length; body++)
            {
                applied.Put(body, orders[body].Pose.Position.ToUnity(), orders[body].Pose.Rotation.ToUnity());
            }
            Physics.SyncTransforms();
            SetInWorld(true);
            for (int body = 0; body < Bodies.Length; body++)
            {
                var rigidbody = Bodies[body];
                (rigidbody.isKinematic, rigidbody.useGravity) = (isPowered && body == 0, !isPowered);
                if (!rigidbody.isKinematic)
                {
                    rigidbody.WakeUp();
                    rigidbody.linearVelocity = orders[body].LinearVelocity.ToUnity();
                    rigidbody.angularVelocity = orders[body].AngularVelocity.ToUnity();
                }
            }
            for (int joint = 0; joint < friction.Length; joint++)
            {
                applied.Joints[joint].slerpDrive = friction[joint];
            }
            applied.IgnorePlannedPairs();
            Ignore(orders);
            PassThroughOwnColliders();
        }

        public void PassThroughOwnColliders() => ownColliders.PassThrough(character.Carrier);

        public void Stop()
        {
            if (!isInWorld)
            {
                return;
            }
            if (!IsWhole)
            {
                if (holder != null && holder.activeSelf)
                {
                    holder.SetActive(false);
                }
                return;
            }
            ownColliders.Forget();
            for (int body = 0; body < Bodies.Length; body++)
            {
                Ignore(body, 0);
                Bodies[body].isKinematic = true;
            }
            SetInWorld(false);
        }

        public void Ignore(ReadOnlySpan<RagdollOrder> orders)
        {
            for (int body = 0; body < Bodies.Length; body++)
            {
                Ignore(body, orders[body].Ignored);
            }
        }

        public void Drive(ReadOnlySpan<RagdollOrder> orders)
        {
            Bodies[0].MovePosition(orders[0].Pose.Position.ToUnity());
            Bodies[0].MoveRotation(orders[0].Pose.Rotation.ToUnity());
            for (int body = 1; body < Bodies.Length; body++)
            {
                var (order, joint) = (orders[body], applied.Joints[body - 1]);
                joint.targetRotation = order.TargetRotation.ToUnity();
                joint.slerpDrive = new JointDrive
                {
                    positionSpring = order.Spring,
                    positionDamper = order.Damper,
                    maximumForce = float.MaxValue,
                };
                applied.Boost(body, order.LinearVelocity.ToUnity(), order.AngularVelocity.ToUnity());
                if (order.Gravity > 0)
                {
                    Bodies[body].AddForce(Physics.gravity * order.Gravity, ForceMode.Acceleration);
                }
            }
        }

        public void Push(int body, Vector3 point, Vector3 impulse) => applied.Push(body, point, impulse);

        public void Sleep() => Array.ForEach(Bodies, body => body.Sleep());

        public void Dispose()
        {
            Stop();
            Hierarchy.Destroy(holder);
            applied.Dispose();
        }

        // Games set a layer after Instantiate, which is after OnEnable.
        void FollowLayer()
        {
            if (holder.layer != character.gameObject.layer)
            {
                foreach (var node in holder.GetComponentsInChildren<Transform>(true))
                {
                    node.gameObject.layer = character.gameObject.layer;
                }
            }
        }

        void SetInWorld(bool value)
        {
            isInWorld = value;
            foreach (var colliders in applied.Colliders)
            {
                foreach (var collider in colliders)
                {
                    collider.enabled = value;
                }
            }
        }

        void Ignore(int body, ulong mask)
        {
            ulong changed = ignored[body] ^ mask;
            for (int other = 0; changed >> other != 0 && other < body; other++)
            {
                if ((changed >> other & 1) != 0)
                {
                    applied.Ignore(body, other, (mask >> other & 1) != 0);
                }
            }
            ignored[body] = mask;
        }
    }
}
