using UnityEngine;

namespace RigForge.Samples
{
    public sealed class LogFootsteps : MonoBehaviour
    {
        [SerializeField] LocoCharacter character;

        static void Log(LocoFootstep step) => Debug.Log($"{step.Foot.name} lands at {step.Position}");

        void OnEnable() => character.Footstep += Log;

        void OnDisable() => character.Footstep -= Log;
    }
}
