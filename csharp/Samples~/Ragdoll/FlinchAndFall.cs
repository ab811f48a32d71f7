using UnityEngine;

namespace RigForge.Samples
{
    /// <summary>Flinches at two blows, falls at the third, and gets up once it lies still.</summary>
    public sealed class FlinchAndFall : MonoBehaviour
    {
        [SerializeField, Tooltip("States of the Animator's first layer. Without them it blends into what was playing.")]
        string getUpFromBack = "", getUpFromBelly = "";

        RagdollCharacter ragdoll;
        int blows;

        void OnEnable()
        {
            ragdoll = GetComponent<RagdollCharacter>();
            ragdoll.IsPowered = true;
            ragdoll.Settled += GetUp;
            GetComponent<HitCharacter>().Hurt += OnHurt;
        }

        void OnDisable()
        {
            ragdoll.Settled -= GetUp;
            GetComponent<HitCharacter>().Hurt -= OnHurt;
        }

        void OnHurt(HitInfo hit)
        {
            if (++blows % 3 == 0)
            {
                ragdoll.GoLimp();
            }
            ragdoll.Hit(hit.Point, hit.Velocity.normalized * 40);
        }

        void GetUp()
        {
            ragdoll.GetUp();
            string state = ragdoll.IsFaceUp ? getUpFromBack : getUpFromBelly;
            if (state.Length > 0)
            {
                GetComponent<Animator>().Play(Animator.StringToHash(state), 0, 0);
            }
        }
    }
}
