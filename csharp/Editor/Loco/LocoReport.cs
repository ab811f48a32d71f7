using System.Linq;
using RigForge.Core;

namespace RigForge.Authoring
{
    /// <summary>A figure over many steps, in millimetres.</summary>
    public sealed class StepFigure
    {
        internal StepFigure(Json json) => (Median, Worst) = (json["median"].Float, json["worst"].Float);

        /// <summary>Half are no larger.</summary>
        public float Median { get; }

        /// <summary>None is larger.</summary>
        public float Worst { get; }

        /// <summary>The median, and the worst in brackets.</summary>
        public override string ToString() => $"{Median:F1} ({Worst:F1})";
    }

    /// <summary>One figure for each way of moving.</summary>
    public sealed class FootFigures
    {
        internal FootFigures(Json json, bool comparesTakes) => (AsTheyCome, Mapped, Locked) =
            (comparesTakes ? new StepFigure(json["as_they_come"]) : null, new StepFigure(json["mapped"]),
            new StepFigure(json["locked"]));

        /// <summary>The whole clips, moved at the blend's value. Null if they travel.</summary>
        public StepFigure AsTheyCome { get; }

        /// <summary>The strides, moved by the speed map.</summary>
        public StepFigure Mapped { get; }

        /// <summary>The same with the foot lock.</summary>
        public StepFigure Locked { get; }

        /// <summary>All three on a line.</summary>
        public override string ToString() =>
            $"as they come {AsTheyCome?.ToString() ?? "not compared"}, speed map {Mapped}, with the lock {Locked}";
    }

    /// <summary>How a profile's blend did on the Animator, half way between the points of its speed map.</summary>
    public sealed class LocoReport
    {
        readonly CharacterProfile profile;
        readonly LocoProfile loco;
        readonly Json measured;

        /// <summary>Reads what the last bake stored.</summary>
        public LocoReport(CharacterProfile profile)
        {
            var survey = Json.Parse(profile.report)["loco"]["survey"];
            (this.profile, measured) = (profile, survey["measured"]);
            loco = profile.Data.Loco ?? throw new RigForgeException(
                "section-missing", $"{profile.name} has no Loco section", "Build its locomotion");
            if (!survey.IsNull)
            {
                Slide = new FootFigures(measured["slide_mm"], survey["compares_takes"].IsTrue);
                Drift = new FootFigures(measured["drift_mm"], survey["compares_takes"].IsTrue);
                SpeedErrorPercent = measured["speed_error_pct"].Float;
            }
        }

        /// <summary>The width of a planted sole's path in one step. Null if the Animator played nothing.</summary>
        public FootFigures Slide { get; }

        /// <summary>From the start of that path to its end. Null likewise.</summary>
        public FootFigures Drift { get; }

        /// <summary>The median distance between the asked velocity and the one that the feet play.</summary>
        public float? SpeedErrorPercent { get; }

        internal string Overview =>
            $"{profile.name} has {loco.Strides.Count} strides in a {(loco.IsDirectional ? 2 : 1)}D blend, "
            + $"from {loco.SlowestSpeed:F2} to {loco.FastestSpeed:F2} m/s.\n" + (Slide == null
                ? "Its slide was not measured."
                : "Played by the Animator, median (worst) in mm:\n"
                + $"Slide per step: {Slide}\nDrift: {Drift}\nAsked against played velocity: {SpeedErrorPercent:F1}%");

        /// <summary>The figures, where feet slide most, and each stride's speed.</summary>
        public override string ToString()
        {
            var worst = measured["worst_points"].Items.Select(point =>
                $"At {point["speed_mps"].Float:F2} m/s and {point["direction_deg"].Float:F0}° feet slide "
                + $"{point["mapped_mm"].Float:F0} mm, and {point["locked_mm"].Float:F0} with the lock");
            var speeds = loco.Strides.Select(stride => $"{stride.Name}: cut at {stride.Velocity.Length():F2} m/s"
                + (loco.IsMeasuredInUnity ? $", plays at {stride.PlayedSpeed:F2}" : ""));
            return string.Join("\n", worst.Concat(speeds).Prepend(Overview));
        }
    }
}
