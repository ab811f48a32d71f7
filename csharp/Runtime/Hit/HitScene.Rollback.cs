using System;

namespace RigForge
{
    public sealed partial class HitScene
    {
        /// <summary>Saves the scene into a new state, which has room for the actors that it has now.</summary>
        public HitSceneState CreateState()
        {
            RequireBetweenSteps();
            var state = new HitSceneState(World.CreateState());
            Save(state);
            return state;
        }

        /// <summary>Writes over a state. It allocates only if the scene has outgrown it.</summary>
        public void Save(HitSceneState state)
        {
            RequireBetweenSteps();
            World.Save((state ?? throw new ArgumentNullException(nameof(state))).World);
            state.FrameNumber = buffers.Number;
            for (int index = 0; index < actors.Count; index++)
            {
                if (index == state.Actors.Count)
                {
                    state.Actors.Add(new ActorMemory());
                }
                state.Actors[index].Id = actors[index]?.Id ?? default;
                actors[index]?.Save(state.Actors[index]);
            }
        }

        /// <summary>
        /// Returns to a state. Put your own objects and Animators back first. An actor that was made
        /// since then stays, with no history, and one that was destroyed does not come back.
        /// </summary>
        public void Restore(HitSceneState state)
        {
            RequireBetweenSteps();
            World.Restore((state ?? throw new ArgumentNullException(nameof(state))).World);
            buffers.Number = state.FrameNumber;
            for (int index = 0; index < actors.Count; index++)
            {
                bool wasThere = index < state.Actors.Count && state.Actors[index].Id == actors[index]?.Id;
                actors[index]?.Restore(wasThere ? state.Actors[index] : ActorMemory.Blank);
            }
        }
    }
}
