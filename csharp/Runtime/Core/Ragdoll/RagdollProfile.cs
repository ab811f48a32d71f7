using System;
using System.Collections.Generic;
using RigForge.Core.Interop;

namespace RigForge.Core
{
    /// <summary>A profile's Ragdoll section.</summary>
    public sealed unsafe class RagdollProfile
    {
        readonly Dictionary<float, Json> plans = new();

        internal RagdollProfile(Profile owner, Json json)
        {
            (Owner, Description) = (owner, json);
            Parts = json["bodies"].Map(body => new RagdollPart(body));
            PosedBones = json["posed_bones"].Map(bone => bone.Int);
        }

        /// <summary>One for each body, the hips first. Joint i hangs body i + 1 from an earlier one.</summary>
        public IReadOnlyList<RagdollPart> Parts { get; }

        internal Profile Owner { get; }

        internal Json Description { get; }

        /// <summary>The bones whose poses a frame takes. Parents come first.</summary>
        internal int[] PosedBones { get; }

        /// <summary>
        /// Takes the bone of each body, and fills one reading for each joint. It allocates nothing.
        /// </summary>
        public void ReadJoints(ReadOnlySpan<BonePose> bones, Span<JointReading> readings)
        {
            fixed (BonePose* poses = bones)
            fixed (JointReading* found = readings)
            {
                Library.Check(Native.rf_ragdoll_read_joints(
                    Owner.Handle, (RfPose*)poses, (uint)bones.Length, (RfJointReading*)found, (uint)readings.Length));
            }
        }

        /// <summary>
        /// Makes the bone of each body that of the nearest pose inside the limits. The hips stay, and
        /// what hangs from a corrected joint goes along. It allocates nothing.
        /// </summary>
        public void ClampToLimits(Span<BonePose> bones)
        {
            fixed (BonePose* poses = bones)
            {
                Library.Check(Native.rf_ragdoll_clamp_to_limits(Owner.Handle, (RfPose*)poses, (uint)bones.Length));
            }
        }

        /// <summary>What to build for a character that is this many times its baked size.</summary>
        internal Json PlanAt(float size) => plans.TryGetValue(size, out var plan) ? plan : plans[size] = Read(size);

        Json Read(float size) => Json.Parse(Library.Read(
            (buffer, capacity, length) => Native.rf_ragdoll_plan(Owner.Handle, size, buffer, capacity, length)));
    }

    /// <summary>What one rigid body is to the character.</summary>
    public sealed class RagdollPart
    {
        internal RagdollPart(Json json) => (Bone, Parent, Mass) =
            (json["bone"].Int, json["parent"].IsNull ? -1 : json["parent"].Int, json["mass_kg"].Float);

        /// <summary>The bone that follows it.</summary>
        public int Bone { get; }

        /// <summary>The body that it hangs from; -1 for the hips.</summary>
        public int Parent { get; }

        /// <summary>In kilograms.</summary>
        public float Mass { get; }
    }

    /// <summary>One joint in one pose, in degrees, with the signs of its ConfigurableJoint's limits.</summary>
    public struct JointReading
    {
        /// <summary>About the joint's axis.</summary>
        public float Twist;

        /// <summary>About its secondary axis.</summary>
        public float SwingY;

        /// <summary>About the third.</summary>
        public float SwingZ;

        /// <summary>The turn that would bring it inside its limits. Zero if it is.</summary>
        public float Outside;
    }
}
