using NUnit.Framework;
using RigForge.Core;
using UnityEngine;

namespace RigForge.Tests
{
    public class LifeCycleTests
    {
        Hitbox hitbox;
        HitTarget target;
        int hits;

        [SetUp]
        public void Place()
        {
            Driver.Shutdown();
            (hitbox, target, hits) = (new GameObject("Hitbox").AddComponent<Hitbox>(),
                new GameObject("Target").AddComponent<HitTarget>(), 0);
            hitbox.Hit += _ => hits++;
        }

        [TearDown]
        public void Clear()
        {
            Object.DestroyImmediate(hitbox.gameObject);
            Object.DestroyImmediate(target.gameObject);
            Driver.Shutdown();
        }

        [TestCase(true, 0)]
        [TestCase(false, 1)]
        public void WhatIsPooledWithinOneFrameIsNotHitOnItsWay(bool isPooled, int expected)
        {
            target.transform.localPosition = Vector3.right * 2;
            hitbox.BeginSwing();
            Driver.Step(1);
            target.gameObject.SetActive(!isPooled);
            target.transform.localPosition = Vector3.right * -2;
            target.gameObject.SetActive(true);
            Driver.Step(1);
            Assert.That(hits, Is.EqualTo(expected));
        }

        [Test]
        public void AskingForTheWorldWhileTheGameClosesMakesNoObject()
        {
            Object.DestroyImmediate(Resources.FindObjectsOfTypeAll<Driver>()[0].gameObject);
            Assert.That(Driver.Hits, Is.SameAs(target.Scene));
            Assert.That(Resources.FindObjectsOfTypeAll<Driver>(), Is.Empty);
        }

        [Test]
        public void PlayingAgainWithoutADomainReloadLeavesNothingBehind()
        {
            int whilePlaying = Library.ObjectCount;
            for (int session = 1; session <= 100; session++)
            {
                hitbox.BeginSwing();
                Driver.Step(0.02f);
                Assert.That(hits, Is.EqualTo(session));
                Driver.StepsItself = hitbox.enabled = target.enabled = false;
                Driver.Shutdown();
                Assert.That(Library.ObjectCount, Is.LessThan(whilePlaying));
                Assert.That(Driver.StepsItself);
                hitbox.enabled = target.enabled = true;
            }
            Assert.That(Resources.FindObjectsOfTypeAll<Driver>().Length, Is.EqualTo(1));
        }
    }
}
