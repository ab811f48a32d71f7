using UnityEngine;

namespace RigForge.Samples
{
    public sealed class WalkTo : MonoBehaviour
    {
        [SerializeField] LocoCharacter character;
        [SerializeField] Transform goal;
        [SerializeField] float speed = 2;

        void Update()
        {
            var way = goal.position - character.transform.position;
            way.y = 0;
            bool isThere = way.magnitude < 0.5f;
            character.Velocity = isThere ? Vector3.zero : way.normalized * speed;
            if (!isThere)
            {
                character.transform.rotation = Quaternion.RotateTowards(
                    character.transform.rotation, Quaternion.LookRotation(way), 360 * Time.deltaTime);
            }
        }
    }
}
