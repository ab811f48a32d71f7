using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace RigForge.Tests
{
    /// <summary>Judges feet on the fighter's skin in the scene. It uses nothing of Loco's.</summary>
    public sealed class Soles
    {
        const float Contact = 0.02f;

        readonly Transform root;
        readonly Transform[] bones;
        readonly (int Bone, float Weight, Vector3 Point)[][][] feet;
        readonly List<(Vector3 Root, Vector3[][] Feet)> frames = new();

        public Soles(GameObject character)
        {
            var skin = character.GetComponentsInChildren<SkinnedMeshRenderer>(true)[0];
            var (mesh, binds) = (skin.sharedMesh, skin.sharedMesh.bindposes);
            (root, bones) = (character.transform, skin.bones);
            var vertices = mesh.vertices.Zip(mesh.boneWeights, (point, pulls) => new (int Bone, float Weight)[]
                {
                    (pulls.boneIndex0, pulls.weight0), (pulls.boneIndex1, pulls.weight1),
                    (pulls.boneIndex2, pulls.weight2), (pulls.boneIndex3, pulls.weight3),
                }
                .Where(pull => pull.Weight > 0)
                .Select(pull => (pull.Bone, pull.Weight, Point: binds[pull.Bone].MultiplyPoint3x4(point))).ToArray())
                .ToList();
            feet = new[] { Workshop.Bone(character, "LeftFoot"), Workshop.Bone(character, "RightFoot") }
                .Select(foot => vertices.Where(pulls => bones[pulls[0].Bone].IsChildOf(foot)).ToArray()).ToArray();
        }

        /// <summary>Every vertex of each foot, in the world.</summary>
        public Vector3[][] Now()
        {
            var poses = Array.ConvertAll(bones, bone => bone.localToWorldMatrix);
            return Array.ConvertAll(feet, foot => Array.ConvertAll(foot, pulls => pulls.Aggregate(
                Vector3.zero, (sum, pull) => sum + poses[pull.Bone].MultiplyPoint3x4(pull.Point) * pull.Weight)));
        }

        public void Record() => frames.Add((root.position, Now()));

        /// <summary>
        /// In mm, for each whole contact of <paramref name="plain"/>, which played the same frames without a
        /// lock: the width of the path of the lowest point, over the middle 80%.
        /// </summary>
        public IEnumerable<float> Slides(Soles plain) => Enumerable.Range(0, 2).SelectMany(foot => plain.Contacts(foot)
            .Select(contact =>
            {
                int margin = (int)Math.Round(0.1 * contact.Length);
                var path = new List<Vector3> { default };
                for (int frame = contact.Start + margin; frame < contact.Start + contact.Length - margin; frame++)
                {
                    var step = Tread(foot, frame).Step;
                    path.Add(path[^1] + new Vector3(step.x, 0, step.z));
                }
                return 1000 * Width(path);
            }));

        static float Width(List<Vector3> path) => path.SelectMany(_ => path, (from, to) => (to - from).magnitude).Max();

        IEnumerable<(int Start, int Length)> Contacts(int foot)
        {
            var (contacts, start) = (new List<(int Start, int Length)>(), 0);
            var travel = frames[^1].Root - frames[0].Root;
            for (int frame = 0; frame + 1 < frames.Count; frame++)
            {
                var (height, step) = Tread(foot, frame);
                if (height >= Contact || Vector3.Dot(step - (frames[frame + 1].Root - frames[frame].Root), travel) >= 0)
                {
                    contacts.Add((start, start > 0 ? frame - start : 0));
                    start = frame + 1;
                }
            }
            // A toe that brushes the floor is no step.
            return contacts.Where(contact => 2 * contact.Length > contacts.Max(other => other.Length));
        }

        (float Height, Vector3 Step) Tread(int foot, int frame) => frames[frame].Feet[foot]
            .Zip(frames[frame + 1].Feet[foot], (from, to) => (Height: 0.5f * (from.y + to.y), Step: to - from))
            .OrderBy(each => each.Height).First();
    }
}
