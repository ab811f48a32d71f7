using UnityEngine;

namespace RigForge.Samples
{
    public sealed class Moves : MonoBehaviour
    {
        [SerializeField] HitCharacter character;
        [SerializeField] AttackDefinition charge;

        public void BeginCharge() => character.BeginSwing("Sword", charge);

        public void EndCharge() => character.EndSwing("Sword");

        public Transform BoneInSight(Ray ray)
        {
            var others = new HurtboxFilter { Ignore = character };
            return Driver.Hits.Raycast(ray, out var hit, 50, others) ? hit.Bone : null;
        }
    }
}
