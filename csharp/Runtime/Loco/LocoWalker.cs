using RigForge.Core;
using UnityEngine;

namespace RigForge
{
    /// <summary>A character in a scene: what it asks of its mover, and what it does with the answer.</summary>
    internal sealed class LocoWalker
    {
        /// <summary>In m/s. It keeps a CharacterController on the ground down a slope.</summary>
        const float Cling = 2;

        readonly Transform root;
        readonly BlendAnimator animator;
        readonly int id;
        bool hasPlayed, restarts;
        float timeScale, rootMotion, seenPhase;
        Rigidbody driven;
        Vector3 fall;

        public LocoWalker(LocoScene scene, LocoCharacter character)
        {
            var loaded = CharacterProfile.Require(character.Profile, character).Loaded;
            var player = character.TryGetComponent(out Animator found) ? found : throw new RigForgeException(
                "animator-missing", $"{character.name} has no Animator", "Put the Loco Character beside it");
            (Scene, Character, root, animator) = (scene, character, character.transform, new BlendAnimator(player));
            (id, Data) = (scene.World.Add(loaded.Data), loaded.Data.Loco);
            Legs = LocoLegs.Of(character, player, loaded);
        }

        public LocoScene Scene { get; }

        public LocoCharacter Character { get; }

        public LocoProfile Data { get; }

        /// <summary>Null where the bones cannot be set.</summary>
        public LocoLegs Legs { get; }

        public LocoMove Move { get; private set; }

        /// <summary>In the world, by the game's clock.</summary>
        public Vector3 Played { get; private set; }

        /// <summary>From the space that the library steps it in to the world.</summary>
        public Matrix4x4 ToWorld => Character.Platform != null
            ? Matrix4x4.TRS(Character.Platform.position, Character.Platform.rotation, Vector3.one)
            : Matrix4x4.identity;

        public void Leave()
        {
            Rest();
            Scene.World.Remove(id);
        }

        public void Restart()
        {
            (restarts, fall) = (true, default);
            Legs?.Restart();
        }

        /// <summary>Hands the body back as it is animated, and forgets the past.</summary>
        public void Rest()
        {
            // A ragdoll switches the Animator off, and must not rise into a run.
            if (hasPlayed && animator.CanPlay())
            {
                animator.Stop();
                hasPlayed = false;
            }
            (Move, Played, driven) = (default, default, null);
            Restart();
        }

        /// <summary>Whether it takes part in this step. If not, it rests.</summary>
        public bool IsInCharge()
        {
            bool isInCharge = Character.IsOn() && !(root.TryGetComponent(out IPoseOwner owner) && owner.OwnsPose)
                && animator.CanPlay();
            if (!isInCharge)
            {
                Rest();
            }
            return isInCharge;
        }

        public LocoWish Wish(float deltaTime)
        {
            float phase;
            (hasPlayed, timeScale, (phase, rootMotion)) = (true, animator.TimeScale, animator.Read());
            // In another state, or culled, the blend's time stands still. One moment's speed is not a stride's.
            (seenPhase, phase) = (phase, phase != seenPhase ? phase : Move.Phase);
            var options = (restarts ? LocoOptions.Restart : 0) | (Character.Demo ? LocoOptions.Demo : 0);
            restarts = false;
            var wanted = Character.Platform != null
                ? ToWorld.inverse.MultiplyVector(Character.Velocity) : Character.Velocity;
            return new LocoWish { Frame = Frame(deltaTime, options), Velocity = wanted.ToCore(), Phase = phase };
        }

        public void Apply(in LocoMove move, float deltaTime)
        {
            var toWorld = ToWorld;
            (Move, Played) = (move, toWorld.MultiplyVector(move.Played.ToUnity()) * timeScale);
            if ((move.Flags & LocoStates.Refused) != 0)
            {
                Scene.Complain(this);
                animator.Stop();
                return;
            }
            animator.Play(move);
            if (Character.Demo && !Data.IsDirectional)
            {
                var facing = root.localToWorldMatrix.MultiplyVector(Data.Ahead.ToUnity());
                var wanted = toWorld.MultiplyVector(move.Wanted.ToUnity());
                root.rotation = Quaternion.FromToRotation(facing, wanted) * root.rotation;
            }
            if (Character.MovesItself)
            {
                Travel(Character.Carrier != null ? Character.Carrier : NearestCarrier(), deltaTime);
            }
        }

        /// <summary>Not before the Animator: one that applies root motion overwrites a body's velocity.</summary>
        public void DriveBody()
        {
            if (driven != null && !driven.isKinematic)
            {
                var (up, present) = (root.up, driven.linearVelocity);
                var rising = up * Vector3.Dot(present, up);
                driven.linearVelocity = Played + rising + (present - rising) * rootMotion;
            }
            driven = null;
        }

        /// <summary>The Animator may have entered a state with root motion since the move.</summary>
        public LocoStance Stance(float deltaTime, LocoOptions options)
        {
            (timeScale, rootMotion) = (animator.TimeScale, animator.Read().RootMotion);
            return new LocoStance { Frame = Frame(deltaTime, options), Velocity = Move.Steady };
        }

        LocoFrame Frame(float deltaTime, LocoOptions options) => new()
        {
            Character = id,
            Flags = options,
            DtSeconds = deltaTime * timeScale,
            RootMotion = rootMotion,
            Root = (Character.Platform != null ? ToWorld.inverse * root.localToWorldMatrix : root.localToWorldMatrix)
                .ToCore(),
            Tuning = Character.Tuning,
        };

        static bool IsDynamic(Transform node, out Rigidbody body) =>
            node.TryGetComponent(out body) && !body.isKinematic;

        Transform NearestCarrier()
        {
            for (var node = root; node != null && node != Character.Platform; node = node.parent)
            {
                if (node.TryGetComponent(out CharacterController _) || IsDynamic(node, out _))
                {
                    return node;
                }
            }
            return root;
        }

        void Travel(Transform carrier, float deltaTime)
        {
            if (carrier.TryGetComponent(out CharacterController controller) && controller.enabled)
            {
                fall += Physics.gravity * (deltaTime * timeScale);
                controller.Move((Played + fall * timeScale) * deltaTime);
                // A collision's handler may have destroyed it.
                fall = controller != null && controller.isGrounded ? Physics.gravity.normalized * Cling : fall;
            }
            else if (IsDynamic(carrier, out var body))
            {
                driven = body;
            }
            else
            {
                carrier.position += Played * deltaTime;
            }
        }
    }
}
