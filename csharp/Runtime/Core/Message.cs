using System;

namespace RigForge.Core
{
    /// <summary>An error or a warning. Its text names the object, the cause and the cure.</summary>
    public sealed class Message
    {
        internal Message(string code, string cause, string cure)
        {
            Code = code;
            Text = $"{cause}. {cure}.";
        }

        internal Message(Json json)
        {
            Code = json["code"].Text;
            Text = json["message"].Text;
        }

        /// <summary>Stable across releases, and listed in the docs.</summary>
        public string Code { get; }

        /// <summary>For people. The wording may change.</summary>
        public string Text { get; }

        /// <summary>The text, then the code in brackets.</summary>
        public override string ToString() => $"{Text} [{Code}]";

        internal Message About(string subject) => new(Json.Object(("code", Code), ("message", $"{subject}: {Text}")));

        internal Json ToJson() => Json.Object(("code", Code), ("message", Text));
    }

    /// <summary>RigForge refused to do something, and changed nothing.</summary>
    public sealed class RigForgeException : Exception
    {
        internal RigForgeException(Message reason) : base(reason.ToString()) => Reason = reason;

        internal RigForgeException(string code, string cause, string cure)
            : this(new Message(code, cause, cure))
        {
        }

        /// <summary>Why.</summary>
        public Message Reason { get; }

        /// <summary>The reason's stable code.</summary>
        public string Code => Reason.Code;
    }
}
