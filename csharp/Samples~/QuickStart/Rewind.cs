using UnityEngine;

namespace RigForge.Samples
{
    public sealed class Rewind : MonoBehaviour
    {
        readonly HitSceneState[] ring = new HitSceneState[8];

        public void Save(int frame) => Driver.Hits.Save(ring[frame % ring.Length] ??= Driver.Hits.CreateState());

        public void Restore(int frame) => Driver.Hits.Restore(ring[frame % ring.Length]);

        void OnDestroy() => System.Array.ForEach(ring, state => state?.Dispose());
    }
}
