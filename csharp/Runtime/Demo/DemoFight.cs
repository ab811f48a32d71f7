using UnityEngine;

namespace RigForge
{
    /// <summary>
    /// Directs the demo scene from its attacker, who backs off, circles, runs in and slashes. The
    /// defender flinches at one blow, and at the next falls and gets up.
    /// </summary>
    [AddComponentMenu("")]
    internal sealed class DemoFight : MonoBehaviour
    {
        /// <summary>The Animator's parameter that plays the slash, on a layer above the blend.</summary>
        public const string Slashing = "Slashing";

        const float Far = 3.5f, Near = 2.1f, Reach = 1, Walk = 1.1f, Run = 3.5f;
        const float CircleSeconds = 2, SlashSeconds = 1.5f, LongestFallSeconds = 5, Impulse = 40;

        static readonly int SlashingId = Animator.StringToHash(Slashing);

        [SerializeField] RagdollCharacter defender;

        LocoCharacter walker;
        Animator animator;
        Move move;
        float moveStarted, fell, clock;
        int blows;

        enum Move { BackOff, Circle, RunIn, Slash }

        public RagdollCharacter Defender { get => defender; set => defender = value; }

        void OnEnable()
        {
            (walker, animator) = (GetComponent<LocoCharacter>(), GetComponent<Animator>());
            GetComponent<HitCharacter>().Hit += OnHit;
            defender.Settled += defender.GetUp;
            defender.IsPowered = true;
        }

        void OnDisable()
        {
            GetComponent<HitCharacter>().Hit -= OnHit;
            defender.Settled -= defender.GetUp;
        }

        void Update()
        {
            clock += Time.deltaTime;
            if (defender.State == RagdollState.Limp && clock - fell > LongestFallSeconds)
            {
                defender.GetUp();
            }
            var way = defender.transform.position - transform.position;
            way.y = 0;
            var (ahead, distance, spent) = (way.normalized, way.magnitude, clock - moveStarted);
            transform.rotation =
                Quaternion.RotateTowards(transform.rotation, Quaternion.LookRotation(ahead), 180 * Time.deltaTime);

            var aside = new Vector3(ahead.z, 0, -ahead.x) * (blows % 2 == 0 ? 1 : -1);
            var (velocity, isOver) = Wish(ahead, aside, distance, spent);
            walker.Velocity = velocity;
            animator.SetBool(SlashingId, move == Move.Slash && spent < 0.3f);
            if (isOver)
            {
                (move, moveStarted) = (move == Move.Slash ? Move.BackOff : move + 1, clock);
            }
        }

        (Vector3 Velocity, bool IsOver) Wish(Vector3 ahead, Vector3 aside, float distance, float spent) => move switch
        {
            Move.BackOff => (ahead * -Walk, distance > Far),
            Move.Circle => (aside * Walk, spent > CircleSeconds && defender.State == RagdollState.Powered),
            Move.RunIn => (ahead * Run, distance < Near),
            _ => (ahead * Mathf.Clamp(3 * (distance - Reach), 0, 2 * Walk), spent > SlashSeconds),
        };

        void OnHit(HitInfo hit)
        {
            if (hit.Target != defender.gameObject)
            {
                return;
            }
            if (++blows % 2 == 0)
            {
                defender.GoLimp();
                fell = clock;
            }
            defender.Hit(hit.Point, hit.Velocity.normalized * Impulse);
        }
    }
}
