using System;
using System.Linq;
using RigForge.Core;
using UnityEngine;
using Object = UnityEngine.Object;

namespace RigForge.Authoring
{
    /// <summary>A throwaway copy of a character, at the origin, that can be posed by any clip.</summary>
    internal sealed class Puppet : IDisposable
    {
        readonly GameObject holder;
        readonly (Transform Node, Vector3 Position, Quaternion Rotation, Vector3 Scale)[] rest;
        AnimationClip posedBy;

        public Puppet(GameObject character)
        {
            // In Play mode even a script that is off gets Awake, and a mesh needs Read/Write to be read.
            if (Application.isPlaying)
            {
                throw new RigForgeException(
                    "in-play-mode", $"A copy of {character.name} would disturb the running game", "Leave Play mode");
            }
            // Nothing of the copy wakes until its scripts are switched off.
            holder = new GameObject("RigForge puppet") { hideFlags = HideFlags.HideAndDontSave };
            holder.SetActive(false);
            Root = Object.Instantiate(character, holder.transform).transform;
            Root.name = character.name;
            Root.localPosition = Vector3.zero;
            Root.localRotation = Quaternion.identity;
            Root.localScale = character.transform.lossyScale;
            foreach (var script in Root.GetComponentsInChildren<MonoBehaviour>(true))
            {
                if (script != null && script is not HitWeapon)
                {
                    script.enabled = false;
                }
            }
            Root.gameObject.SetActive(true);
            holder.SetActive(true);
            if (Root.TryGetComponent(out Animator animator))
            {
                animator.fireEvents = false;
                animator.cullingMode = AnimatorCullingMode.AlwaysAnimate;
                if (!animator.hasTransformHierarchy)
                {
                    AnimatorUtility.DeoptimizeTransformHierarchy(Root.gameObject);
                }
            }
            rest = Root.GetComponentsInChildren<Transform>(true)
                .Select(node => (node, node.localPosition, node.localRotation, node.localScale))
                .ToArray();
        }

        public Transform Root { get; }

        /// <summary>
        /// The one place where clips are sampled. It assumes that SampleAnimation retargets Humanoid
        /// clips as an Animator does, which the test SamplingAgreesWithTheAnimator checks in Unity.
        /// </summary>
        public void Pose(AnimationClip clip, float time)
        {
            if (clip != posedBy)
            {
                foreach (var (node, position, rotation, scale) in rest)
                {
                    (node.localPosition, node.localRotation, node.localScale) = (position, rotation, scale);
                }
                posedBy = clip;
            }
            // At exactly its length, a loop may show its first frame.
            clip.SampleAnimation(Root.gameObject, Mathf.Clamp(time, 0, clip.length * 0.999999f));
        }

        public void Dispose() => Object.DestroyImmediate(holder);
    }
}
