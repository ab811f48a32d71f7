using System;
using RigForge.Core.Interop;

namespace RigForge.Core
{
    /// <summary>
    /// The movers and foot locks of any number of characters. A frame is one call before the
    /// animation and one after it, and allocates nothing.
    /// </summary>
    public sealed unsafe class LocoWorld : NativeObject
    {
        /// <summary>An empty world.</summary>
        public LocoWorld() : base(Create())
        {
        }

        /// <summary>Adds a character, and gives the number that its frames name it by.</summary>
        public int Add(Profile profile)
        {
            uint character;
            ulong loaded = (profile ?? throw new ArgumentNullException(nameof(profile))).Handle;
            Library.Check(Native.rf_loco_world_add(Handle, loaded, &character));
            return (int)character;
        }

        /// <summary>Removes a character.</summary>
        public void Remove(int character) => Library.Check(Native.rf_loco_world_remove(Handle, (uint)character));

        /// <summary>Before the animation: writes a move for each wish.</summary>
        public void Move(ReadOnlySpan<LocoWish> wishes, Span<LocoMove> moves)
        {
            if (moves.Length < wishes.Length)
            {
                throw new RigForgeException(
                    "invalid-argument", $"{wishes.Length} wishes have room for {moves.Length} moves", "Pass more room");
            }
            fixed (LocoWish* firstWish = wishes)
            fixed (LocoMove* firstMove = moves)
            {
                Library.Check(Native.rf_loco_world_move(
                    Handle, (RfLocoWish*)firstWish, (RfLocoMove*)firstMove, (uint)wishes.Length));
            }
        }

        /// <summary>
        /// After the animation: pins the planted feet. Stance after stance, the poses are those of
        /// <see cref="LocoProfile.PosedBones"/>, and the feet those of its legs. The poses go in as
        /// animated and come out as they are to be shown. One with no parent is in the root's space.
        /// </summary>
        public void Lock(ReadOnlySpan<LocoStance> stances, Span<LocalPose> poses, Span<LocoFoot> feet)
        {
            fixed (LocoStance* firstStance = stances)
            fixed (LocalPose* firstPose = poses)
            fixed (LocoFoot* firstFoot = feet)
            {
                Library.Check(Native.rf_loco_world_lock(
                    Handle, (RfLocoStance*)firstStance, (uint)stances.Length,
                    (RfLocalPose*)firstPose, (uint)poses.Length, (RfLocoFoot*)firstFoot, (uint)feet.Length));
            }
        }

        static ulong Create()
        {
            Library.Require();
            ulong handle;
            Library.Check(Native.rf_loco_world_create(&handle));
            return handle;
        }
    }
}
