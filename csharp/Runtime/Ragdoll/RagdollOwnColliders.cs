using System.Collections.Generic;
using UnityEngine;

namespace RigForge
{
    /// <summary>Lets the bodies pass through their own capsule and weapons, which would throw them out.</summary>
    internal sealed class RagdollOwnColliders
    {
        readonly AppliedPlan applied;
        readonly List<Collider> found = new(32), passed = new(32);

        public RagdollOwnColliders(AppliedPlan applied) => this.applied = applied;

        /// <summary>Colliders come and go, and Unity may forget a pair when one is switched off and on.</summary>
        public void PassThrough(Transform carrier)
        {
            passed.RemoveAll(own => !IsLive(own));
            carrier.GetComponentsInChildren(false, found);
            foreach (var own in found)
            {
                bool isKnown = passed.Contains(own);
                if (own.enabled && !(isKnown && Physics.GetIgnoreCollision(applied.Colliders[0][0], own)))
                {
                    Ignore(own, true);
                    if (!isKnown)
                    {
                        passed.Add(own);
                    }
                }
            }
        }

        /// <summary>A sword that was dropped meanwhile is like any other collider next time.</summary>
        public void Forget()
        {
            foreach (var own in passed)
            {
                if (IsLive(own))
                {
                    Ignore(own, false);
                }
            }
            passed.Clear();
        }

        static bool IsLive(Collider own) => own != null && own.enabled && own.gameObject.activeInHierarchy;

        void Ignore(Collider own, bool isIgnored)
        {
            for (int body = 0; body < applied.Bodies.Length; body++)
            {
                applied.Ignore(body, own, isIgnored);
            }
        }
    }
}
