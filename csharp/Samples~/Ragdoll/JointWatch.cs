using RigForge.Core;
using UnityEngine;

namespace RigForge.Samples
{
    /// <summary>Says when inverse kinematics or a script bends a joint further than the ragdoll can.</summary>
    public sealed class JointWatch : MonoBehaviour
    {
        RagdollCharacter ragdoll;
        JointReading[] readings;

        void Start()
        {
            ragdoll = GetComponent<RagdollCharacter>();
            readings = new JointReading[ragdoll.Bodies.Count - 1];
        }

        void LateUpdate()
        {
            ragdoll.ReadJoints(readings);
            for (int joint = 0; joint < readings.Length; joint++)
            {
                if (readings[joint].Outside > 5)
                {
                    Debug.Log($"{ragdoll.Bodies[joint + 1].name} is {readings[joint].Outside:F0}° past its limits");
                }
            }
        }
    }
}
