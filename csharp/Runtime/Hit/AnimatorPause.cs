using UnityEngine;

namespace RigForge
{
    /// <summary>A hit-stop. It is a value, so that a rollback can keep a copy.</summary>
    internal struct AnimatorPause
    {
        float secondsLeft, speedBefore;

        /// <summary>Of two that overlap, the one that ends later counts.</summary>
        public void Begin(Animator animator, float seconds)
        {
            if (animator != null && seconds > secondsLeft)
            {
                speedBefore = secondsLeft > 0 ? speedBefore : animator.speed;
                (secondsLeft, animator.speed) = (seconds, 0);
            }
        }

        public void Advance(Animator animator, float seconds)
        {
            if (secondsLeft > 0 && secondsLeft > seconds)
            {
                secondsLeft -= seconds;
            }
            else
            {
                End(animator);
            }
        }

        /// <summary>A speed that the game has set meanwhile stays.</summary>
        public void End(Animator animator)
        {
            if (secondsLeft > 0 && animator != null && animator.speed == 0)
            {
                animator.speed = speedBefore;
            }
            secondsLeft = 0;
        }

        public void ReturnTo(Animator animator, AnimatorPause saved)
        {
            End(animator);
            this = saved;
            if (secondsLeft > 0 && animator != null)
            {
                animator.speed = 0;
            }
        }
    }
}
