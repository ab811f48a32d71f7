using UnityEngine;

namespace RigForge.Authoring
{
    internal sealed class RagdollSystem : ISystem
    {
        public Systems Kind => Systems.Ragdoll;

        public IPanel CreatePanel() => null;

        public void Attach(GameObject root, CharacterProfile profile)
        {
        }

        public void Remove(GameObject root)
        {
        }

        public string Summary(CharacterProfile profile) => "";
    }
}
