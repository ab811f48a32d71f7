using System;
using System.Collections.Generic;
using System.Linq;
using RigForge.Core;
using UnityEngine;
using UnityEngine.Scripting;

namespace RigForge
{
    /// <summary>Deals and takes hits, as its profile says. It sits beside the Animator.</summary>
    [AddComponentMenu("RigForge/Hit Character")]
    [DisallowMultipleComponent]
    public sealed class HitCharacter : HitDealer, IProfileUser
    {
        [SerializeField] CharacterProfile profile;

        [SerializeField, Tooltip("Clips to bake besides those of the model and its controllers.")]
        List<AnimationClip> extraClips = new();

        [SerializeField, Tooltip("Its live weapon stops, and is stopped by, that of another who clashes.")]
        bool clashes;

        [SerializeField, Tooltip("Keeps the Animator running off screen. A culled one deals no hits.")]
        bool animatesOffScreen = true;

        [SerializeField, Tooltip("Follows the events RigForgeHitOn and RigForgeHitOff instead of clip time.")]
        bool followsEvents;

        [SerializeField, Tooltip("Puts a trigger collider on each hurtbox, for Unity's own queries.")]
        bool hurtboxTriggers;

        [NonSerialized] LoadedProfile loaded;
        [NonSerialized] HitProfile data;
        [NonSerialized] Transform[] bones;
        [NonSerialized] Animator animator;
        [NonSerialized] AnimatorClips animatorClips;
        [NonSerialized] Armoury armoury;
        [NonSerialized] GameObject[] triggers = Array.Empty<GameObject>();
        [NonSerialized] bool isCancelled, hasComplained;
        [NonSerialized] int begunByEvents;
        [NonSerialized] AnimatorPause pause;

        /// <summary>What Set Up baked. All instances share it.</summary>
        public CharacterProfile Profile
        {
            get => profile;
            set
            {
                profile = value;
                Rejoin();
            }
        }

        /// <summary>Clips to bake besides those of the model and its controllers.</summary>
        public IList<AnimationClip> ExtraClips => extraClips;

        /// <summary>Says what is playing, as for Playables. While it is null, the Animator is asked.</summary>
        public IClipSource ClipSource { get; set; }

        /// <summary>Whether its live weapon stops, and is stopped by, that of another who clashes.</summary>
        public bool Clashes { get => clashes; set => clashes = value; }

        /// <summary>Follows the clips' on and off events instead of clip time.</summary>
        public bool FollowsEvents { get => followsEvents; set => followsEvents = value; }

        /// <summary>Whether each hurtbox has a trigger collider with a <see cref="HurtboxTrigger"/>.</summary>
        public bool HurtboxTriggers
        {
            get => hurtboxTriggers;
            set
            {
                hurtboxTriggers = value;
                Rejoin();
            }
        }

        Systems IProfileUser.System => Systems.Hit;

        /// <summary>Starts a new swing of a striker, whatever the clips say, until it is ended.</summary>
        public void BeginSwing(string striker, AttackDefinition attack = null)
        {
            Begin(StrikerNamed(striker), attack);
            begunByEvents &= ~(1 << StrikerNamed(striker));
        }

        /// <summary>Ends a swing that <see cref="BeginSwing"/> started.</summary>
        public void EndSwing(string striker) => End(1 << StrikerNamed(striker));

        /// <summary>Ends every swing under way, even in a hit handler. The next window opens as usual.</summary>
        public void CancelSwings()
        {
            isCancelled = true;
            EndAtOnce();
        }

        /// <summary>Holds the Animator still for a while. A swing under way goes on afterwards.</summary>
        public void HitStop(float seconds)
        {
            // Only steps end it, and one that is switched off takes part in none.
            if (Scene != null && this.IsOn())
            {
                pause.Begin(animator, seconds);
            }
        }

        /// <summary>Makes a <see cref="ClipState.Mask"/> of a bone and all below it.</summary>
        public int MaskFrom(Transform bone)
        {
            RequireScene();
            string path = bone == null || !bone.IsChildOf(transform) ? null : PathInProfile(bone);
            if (path == null)
            {
                throw new RigForgeException(
                    "invalid-argument", $"The top of a mask is no bone of {name}", "Pass one of its own bones");
            }
            bool IsBelow(int other) =>
                path == "" || $"{loaded.BonePaths[other]}/".StartsWith($"{path}/", StringComparison.Ordinal);
            return Scene.World.AddMask(Enumerable.Range(0, loaded.BonePaths.Length).Where(IsBelow).ToArray());
        }

        internal override ActorId Join(HitWorld world)
        {
            loaded = CharacterProfile.Require(profile, this).Loaded;
            data = loaded.Data.Hit;
            bones = loaded.FindBones(transform, data?.PosedBones ?? Array.Empty<int>());
            var id = world.AddCharacter(loaded.Data);
            if (TryGetComponent(out animator))
            {
                animator.cullingMode = animatesOffScreen ? AnimatorCullingMode.AlwaysAnimate : animator.cullingMode;
                animatorClips = new AnimatorClips(new UnityAnimatorState(animator), loaded.Layers, world);
            }
            armoury = new Armoury(transform, data, bones);
            triggers = hurtboxTriggers ? HurtboxTrigger.AddTo(this, data) : triggers;
            return id;
        }

        internal override void Leave()
        {
            Array.ForEach(triggers, Hierarchy.Destroy);
            triggers = Array.Empty<GameObject>();
            EndAtOnce();
            pause.End(animator);
        }

        internal override void Write(FrameBuffers buffers, ref ActorFrame frame)
        {
            armoury.Update(Scene.World, Id);
            frame.FirstClip = buffers.Clips.Count;
            frame.ClipCount = buffers.Add(Source(), loaded, Scene.World);
            var playing = buffers.Clips.Span[frame.FirstClip..];
            if (begunByEvents != 0 && !PlaysAttack(playing, insideWindow: false))
            {
                // An interrupted clip never reaches its off event.
                End(begunByEvents);
                begunByEvents = 0;
            }

            base.Write(buffers, ref frame);
            for (int index = 0; index < data.PosedBones.Count; index++)
            {
                buffers.Add(bones[data.PosedBones[index]]);
            }
            frame.Flags |= clashes ? ActorStates.Clashes : 0;
            frame.StrikersOff = isCancelled || followsEvents ? ~frame.StrikersOn : 0;
            isCancelled = isCancelled && frame.StrikersOn == 0 && PlaysAttack(playing, insideWindow: true);
            pause.Advance(animator, buffers.DeltaTime);
        }

        internal override void Save(ActorMemory memory)
        {
            base.Save(memory);
            memory.Character = (isCancelled, begunByEvents, pause);
        }

        internal override void Restore(ActorMemory memory)
        {
            base.Restore(memory);
            (isCancelled, begunByEvents, _) = memory.Character;
            pause.ReturnTo(animator, memory.Character.Pause);
        }

        internal override void Describe(in Hit hit, ref HitInfo info)
        {
            base.Describe(hit, ref info);
            info.Striker = data.Strikers[hit.Striker].Name;
            info.Clip = hit.Clip == PlayingClip.NoClip ? null : loaded.Clips[hit.Clip];
            // Whatever hits now is a swing that began after the cancelled one.
            isCancelled = false;
        }

        internal override bool IsCancelled => isCancelled;

        internal override Transform BoneOf(int hurtbox) => bones[data.Hurtboxes[hurtbox].Bone];

        internal void NoteWeaponChange() => armoury?.NoteChange();

        /// <summary>A striker's capsules in the world, as it stands and is armed now.</summary>
        internal IEnumerable<HitCapsule> CapsulesOf(int striker) => armoury.CapsulesOf(striker);

        private protected override void OnDisable()
        {
            base.OnDisable();
            isCancelled = false;
            pause.End(animator);
        }

        [Preserve]
        internal void RigForgeHitOn(string striker)
        {
            if (followsEvents && Scene != null && IndexOf(striker) is >= 0 and int index)
            {
                Begin(index, null);
                begunByEvents |= 1 << index;
            }
        }

        [Preserve]
        internal void RigForgeHitOff(string striker)
        {
            if (followsEvents && Scene != null && IndexOf(striker) is >= 0 and int index)
            {
                End(1 << index);
            }
        }

        string PathInProfile(Transform bone)
        {
            string path = Hierarchy.PathOf(bone, transform);
            return Array.Find(loaded.BonePaths, known => known == path)
                ?? Array.Find(loaded.BonePaths, known => Hierarchy.FindBone(transform, known) == bone);
        }

        IClipSource Source()
        {
            if (ClipSource != null || animator != null)
            {
                return ClipSource ?? animatorClips;
            }
            if (!hasComplained)
            {
                hasComplained = true;
                var message = new Message(
                    "animator-missing",
                    $"A character with the profile {loaded.Name} has no Animator, so no window opens",
                    "Put the Hit Character beside its Animator, or give it a ClipSource");
                Log.Error(message, this);
            }
            return null;
        }

        bool PlaysAttack(ReadOnlySpan<PlayingClip> playing, bool insideWindow)
        {
            foreach (var state in playing)
            {
                var clip = state.Clip == PlayingClip.NoClip ? null : data.Clips[state.Clip];
                for (int index = 0; index < clip?.Windows.Count; index++)
                {
                    float time = state.IsLooping ? Mathf.Repeat(state.Time, clip.Duration) : state.Time;
                    if (!insideWindow || (clip.Windows[index].Start <= time && time < clip.Windows[index].End))
                    {
                        return true;
                    }
                }
            }
            return false;
        }

        int IndexOf(string striker)
        {
            int index = data.Strikers.Count - 1;
            while (index >= 0 && data.Strikers[index].Name != striker)
            {
                index--;
            }
            return index;
        }

        int StrikerNamed(string striker)
        {
            RequireScene();
            return IndexOf(striker) is >= 0 and int index ? index : throw new RigForgeException(
                "unknown-striker", $"{name} has no striker \"{striker}\"", "Choose one that the RigForge window lists");
        }

        void RequireScene()
        {
            Enter();
            if (Scene == null)
            {
                throw new RigForgeException(
                    "not-running", $"{name} is not in the hit world", "Enable it, and mend any error that it logged");
            }
        }
    }
}
