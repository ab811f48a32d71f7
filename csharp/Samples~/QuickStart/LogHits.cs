using UnityEngine;

namespace RigForge.Samples
{
    public sealed class LogHits : MonoBehaviour
    {
        void OnEnable() => GetComponent<HitCharacter>().Hit += OnHit;

        void OnDisable() => GetComponent<HitCharacter>().Hit -= OnHit;

        void OnHit(HitInfo hit) => Debug.Log($"{name}: {hit.Striker} hit {hit.Target.name} at {hit.Point}");
    }
}
