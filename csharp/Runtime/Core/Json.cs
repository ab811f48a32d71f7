using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

namespace RigForge.Core
{
    /// <summary>
    /// A JSON value. .NET Standard has no parser, and Unity's own knows neither maps nor null.
    /// A missing key reads as null, and a value of another kind as empty or 0. Keys keep their order and
    /// numbers their digits, so that a file that is edited and written back changes only where it was edited.
    /// </summary>
    internal sealed class Json
    {
        // Reading and writing recurse, and no process outlives a stack overflow.
        const int MostLevels = 128;

        static readonly Regex Token = new(
            @"\G\s*(""(?:[^""\\\x00-\x1f]|\\[""\\/bfnrt]|\\u[0-9a-fA-F]{4})*""|[-\w.+]+|\S)",
            RegexOptions.CultureInvariant);

        // A token as it is written, a List<Json>, or a List<(string, Json)>.
        readonly object value;

        Json(object value) => this.value = value;

        public static Json Null { get; } = new((object)"null");

        public bool IsNull => value is "null";

        public bool IsTrue => value is "true";

        public double Number =>
            double.TryParse(value as string, NumberStyles.Float, CultureInfo.InvariantCulture, out var it) ? it : 0;

        public float Float =>
            float.TryParse(value as string, NumberStyles.Float, CultureInfo.InvariantCulture, out var it) ? it : 0;

        public int Int => (int)Number;

        public string Text => value is string token && token[0] == '"' ? Regex.Unescape(token[1..^1]) : "";

        public List<Json> Items => value as List<Json> ?? new();

        public List<(string Key, Json Value)> Members => value as List<(string, Json)> ?? new();

        public Json this[string key]
        {
            get => Members.Find(member => member.Key == key).Value ?? Null;
            set
            {
                int index = Members.FindIndex(member => member.Key == key);
                Members.RemoveAll(member => member.Key == key);
                if (!value.IsNull)
                {
                    Members.Insert(index < 0 ? Members.Count : index, (key, value));
                }
            }
        }

        public static implicit operator Json(bool flag) => new(flag ? "true" : "false");

        public static implicit operator Json(float number) =>
            new(number.ToString("R", CultureInfo.InvariantCulture));

        public static implicit operator Json(string? text) => text == null ? Null : new(Quoted(text));

        public static Json Object(params (string, Json)[] members) => new(members.ToList());

        public static Json Array(IEnumerable<Json> items) => new(items.ToList());

        public static Json Parse(byte[] bytes)
        {
            using var reader = new StreamReader(new MemoryStream(bytes));
            return Parse(reader.ReadToEnd());
        }

        /// <summary>Text that is cut off or out of shape throws a FormatException.</summary>
        public static Json Parse(string text)
        {
            var tokens = new Queue<string>(Token.Matches(text).Select(match => match.Groups[1].Value));
            return Read(tokens, 0);
        }

        /// <summary>The object under a key, which is added if it is missing.</summary>
        public Json Section(string key) => this[key].IsNull ? this[key] = Object() : this[key];

        public T[] Map<T>(Func<Json, T> convert) => Items.Select(convert).ToArray();

        public byte[] ToBytes() => Encoding.UTF8.GetBytes(this + "\n");

        public override string ToString() => value switch
        {
            string token => token,
            List<Json> items => Block("[", items.Select(item => item.ToString()), "]"),
            _ => Block("{", Members.Select(member => $"{Quoted(member.Key)}: {member.Value}"), "}"),
        };

        static Json Read(Queue<string> tokens, int level)
        {
            Require(tokens.TryDequeue(out string token) && level < MostLevels);
            if (token is not ("[" or "{"))
            {
                Require(token.Length > 1 || char.IsDigit(token[0]));
                return new Json(token);
            }
            var (json, close) = token == "[" ? (new Json(new List<Json>()), "]") : (Object(), "}");
            for (bool isFirst = true; !Skip(tokens, close); isFirst = false)
            {
                Require(isFirst || Skip(tokens, ","));
                var item = Read(tokens, level + 1);
                if (token == "{")
                {
                    Require(Skip(tokens, ":"));
                    json.Members.Add((item.Text, Read(tokens, level + 1)));
                }
                else
                {
                    json.Items.Add(item);
                }
            }
            return json;
        }

        static bool Skip(Queue<string> tokens, string wanted) =>
            tokens.TryPeek(out string next) && next == wanted && tokens.TryDequeue(out _);

        static void Require(bool holds)
        {
            if (!holds)
            {
                throw new FormatException("The JSON is cut off or damaged");
            }
        }

        static string Block(string open, IEnumerable<string> entries, string close)
        {
            string lines = string.Join(",\n", entries).Replace("\n", "\n  ");
            return lines.Length == 0 ? open + close : $"{open}\n  {lines}\n{close}";
        }

        static string Quoted(string text) =>
            '"' + Regex.Replace(text, @"[""\\\x00-\x1f]", match => $"\\u{(int)match.Value[0]:x4}") + '"';
    }
}
