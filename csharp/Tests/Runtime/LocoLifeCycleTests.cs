using System.Collections.Generic;
using NUnit.Framework;
using RigForge.Core;
using UnityEngine;
using UnityEngine.TestTools;

namespace RigForge.Tests
{
    public class LocoLifeCycleTests
    {
        [Test]
        public void ACharacterWithoutAProfileSaysSoOnceAndLeavesNothingBehind()
        {
            var errors = new List<string>();
            void Note(string text, string trace, LogType type) => errors.Add(text);
            Driver.Shutdown();
            int objects = Library.ObjectCount;
            LogAssert.ignoreFailingMessages = true;
            Application.logMessageReceived += Note;

            var character = new GameObject("Walker").AddComponent<LocoCharacter>();
            character.enabled = false;
            character.enabled = true;
            Driver.StepBeforeAnimator(1);
            Driver.Step(1);
            Object.DestroyImmediate(character.gameObject);
            Driver.Shutdown();

            Application.logMessageReceived -= Note;
            Assert.That(errors.Count == 1 && errors[0].Contains("profile-missing"), string.Join("\n", errors));
            Assert.That(Library.ObjectCount, Is.EqualTo(objects));
        }
    }
}
