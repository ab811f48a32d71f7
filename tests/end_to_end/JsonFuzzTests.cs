using System;
using System.Diagnostics;
using System.Globalization;
using System.Linq;
using NUnit.Framework;
using RigForge.Core;

namespace RigForge.Tests
{
    /// <summary>Seeded random JSON, whole and damaged. RIGFORGE_FUZZ_S asks for that many CPU-seconds of it.</summary>
    public class JsonFuzzTests
    {
        const string Letters = "\"\\/{}[]:, \n\0u0e9-.+aé\u2028";

        [Test]
        public void WholeTextComesBackAndDamagedTextIsReadOrRefused()
        {
            int seconds = int.Parse(
                Environment.GetEnvironmentVariable("RIGFORGE_FUZZ_S") ?? "0", CultureInfo.InvariantCulture);
            int seed = 0, refused = 0;
            while (seed < 500 || seed % 500 != 0 || CpuSeconds() < seconds)
            {
                var random = new Random(seed++);
                string text = Any(random, 4).ToString(), word = Word(random);
                Assert.That(Json.Parse(text).ToString(), Is.EqualTo(text));
                Assert.That(Json.Parse(((Json)word).ToString()).Text, Is.EqualTo(word));
                int at = random.Next(text.Length), gone = random.Next(Math.Min(3, text.Length - at + 1));
                refused += IsRefused(text.Remove(at, gone).Insert(at, word)) ? 1 : 0;
            }
            Console.WriteLine($"{seed} cases, {refused} refused, {(int)CpuSeconds()} CPU-seconds");
            Assert.That(refused, Is.InRange(1, seed - 1));
        }

        [Test]
        public void DeepNestingIsRefusedBeforeTheStackOverflows() => Assert.That(IsRefused(new string('[', 50_000)));

        static double CpuSeconds() => Process.GetCurrentProcess().TotalProcessorTime.TotalSeconds;

        static bool IsRefused(string text)
        {
            Json json;
            try
            {
                json = Json.Parse(text);
            }
            catch (FormatException)
            {
                return true;
            }
            ReadInEveryWay(json);
            Assert.That(Json.Parse(json.ToString()).ToString(), Is.EqualTo(json.ToString()), text);
            return false;
        }

        static void ReadInEveryWay(Json json)
        {
            GC.KeepAlive((json.Text, json.Number, json.Float, json.Int, json["a"]));
            json.Items.ForEach(ReadInEveryWay);
            json.Members.ForEach(member => ReadInEveryWay(member.Value));
        }

        static string Word(Random random) =>
            new(Enumerable.Range(0, random.Next(4)).Select(_ => Letters[random.Next(Letters.Length)]).ToArray());

        static Json Any(Random random, int levels)
        {
            var few = Enumerable.Range(0, random.Next(4));
            return random.Next(levels > 0 ? 8 : 4) switch
            {
                0 => Json.Null,
                1 => random.Next(2) == 0,
                2 => BitConverter.Int32BitsToSingle(random.Next()),
                3 => Word(random),
                4 or 5 => Json.Array(few.Select(_ => Any(random, levels - 1))),
                _ => Json.Object(few.Select(_ => (Word(random), Any(random, levels - 1))).ToArray()),
            };
        }
    }
}
