using System;
using System.Collections.Generic;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace RigForge.Authoring
{
    /// <summary>The project's physics settings, as a plan's world has them. Disposing it puts them back.</summary>
    internal sealed class ProjectPhysics : IDisposable
    {
        const string PhysicsAsset = "ProjectSettings/DynamicsManager.asset";
        const string TimeAsset = "ProjectSettings/TimeManager.asset";

        // These two have no property. It is assumed that their numbers are PhysX's, and that a physics scene
        // takes them when it is made.
        static readonly Setting Solver =
            Hidden("Solver Type", "m_SolverType", world => world["solver"].Text == "tgs" ? 1 : 0);
        static readonly Setting Friction = Hidden("Friction Type", "m_FrictionType",
            world => world["friction"].Text switch { "one_directional" => 1, "two_directional" => 2, _ => 0 });

        static readonly Setting Timestep = Number(
            "Fixed Timestep", "fixed_timestep_s", () => Time.fixedDeltaTime, value => Time.fixedDeltaTime = value);

        static readonly Setting[] All =
        {
            Timestep,
            Count("Default Solver Iterations", "solver_iterations",
                () => Physics.defaultSolverIterations, value => Physics.defaultSolverIterations = value),
            Count("Default Solver Velocity Iterations", "solver_velocity_iterations",
                () => Physics.defaultSolverVelocityIterations,
                value => Physics.defaultSolverVelocityIterations = value),
            Number("Default Contact Offset", "contact_offset",
                () => Physics.defaultContactOffset, value => Physics.defaultContactOffset = value),
            Number("Bounce Threshold", "bounce_threshold",
                () => Physics.bounceThreshold, value => Physics.bounceThreshold = value),
            Number("Sleep Threshold", "sleep_threshold",
                () => Physics.sleepThreshold, value => Physics.sleepThreshold = value),
            Number("Default Max Angular Speed", "max_angular_speed",
                () => Physics.defaultMaxAngularSpeed, value => Physics.defaultMaxAngularSpeed = value),
            Number("Default Max Depenetration Velocity", "max_depenetration_velocity",
                () => Physics.defaultMaxDepenetrationVelocity,
                value => Physics.defaultMaxDepenetrationVelocity = value),
            Friction,
            new("Improved Patch Friction", null, () => Physics.improvedPatchFriction,
                value => Physics.improvedPatchFriction = (bool)value,
                world => world["friction"].Text == "improved_patch"),
            new("Gravity", null, () => Physics.gravity,
                value => Physics.gravity = (Vector3)value, world => world["gravity"].ToVector()),
            Solver,
        };

        readonly object[] found = Array.ConvertAll(All, setting => setting.Read());

        public static Json World()
        {
            var world = Json.Object();
            foreach (var setting in All.Where(setting => setting.Key != null))
            {
                // A cap may be infinite, which JSON cannot say.
                world[setting.Key] = Math.Min(Convert.ToSingle(setting.Read(), null), float.MaxValue);
            }
            world["gravity"] = Json.Array(new Json[] { Physics.gravity.x, Physics.gravity.y, Physics.gravity.z });
            world["solver"] = Solver.Read() is 1 ? "tgs" : "pgs";
            world["friction"] = Friction.Read() switch
            {
                1 => "one_directional",
                2 => "two_directional",
                _ => Physics.improvedPatchFriction ? "improved_patch" : "patch",
            };
            return world;
        }

        /// <summary>A line for each setting that differs from a world's.</summary>
        public static IReadOnlyList<string> Differences(Json world) => Differing(world)
            .Select(setting => $"{setting.Name}: {Show(setting, setting.Read())} to {Show(setting, setting.Of(world))}")
            .ToArray();

        /// <summary>Changes those settings for good, with Undo.</summary>
        public static void Match(Json world)
        {
            var managers = new[] { Manager(PhysicsAsset), Manager(TimeAsset) };
            Array.ForEach(managers, manager => Undo.RecordObject(manager, "Match Project Physics"));
            Differing(world).ToList().ForEach(setting => setting.Write(setting.Of(world)));
            Array.ForEach(managers, EditorUtility.SetDirty);
            AssetDatabase.SaveAssets();
        }

        /// <summary>For physics scenes and bodies that are made from now on. A run takes its own steps.</summary>
        public void Borrow(Json world) => Set(index => All[index] == Timestep ? found[index] : All[index].Of(world));

        public void Dispose() => Set(index => found[index]);

        static void Set(Func<int, object> valueOf)
        {
            for (int index = 0; index < All.Length; index++)
            {
                if (valueOf(index) is var value && !value.Equals(All[index].Read()))
                {
                    All[index].Write(value);
                }
            }
        }

        // By what is shown, since Unity keeps the time step as a fraction.
        static IEnumerable<Setting> Differing(Json world) =>
            All.Where(setting => Show(setting, setting.Read()) != Show(setting, setting.Of(world)));

        static string Show(Setting setting, object value) => value switch
        {
            0 when setting == Friction => "Patch",
            int type when setting == Friction => type == 1 ? "One Directional" : "Two Directional",
            bool isOn => isOn ? "on" : "off",
            Vector3 vector => $"({Show(setting, vector.x)}, {Show(setting, vector.y)}, {Show(setting, vector.z)})",
            0f => "0",
            _ => FormattableString.Invariant($"{value:G5}"),
        };

        static Object Manager(string path) => AssetDatabase.LoadAllAssetsAtPath(path)[0];

        static Setting Number(string name, string key, Func<float> read, Action<float> write) =>
            new(name, key, () => read(), value => write((float)value), world => world[key].Float);

        static Setting Count(string name, string key, Func<int> read, Action<int> write) =>
            new(name, key, () => read(), value => write((int)value), world => world[key].Int);

        static Setting Hidden(string name, string field, Func<Json, int> of)
        {
            object Read()
            {
                using var settings = new SerializedObject(Manager(PhysicsAsset));
                return settings.FindProperty(field).intValue;
            }
            void Write(object value)
            {
                using var settings = new SerializedObject(Manager(PhysicsAsset));
                settings.FindProperty(field).intValue = (int)value;
                settings.ApplyModifiedPropertiesWithoutUndo();
            }
            return new Setting(name, null, Read, Write, world => of(world));
        }

        sealed class Setting
        {
            public Setting(string name, string key, Func<object> read, Action<object> write, Func<Json, object> of) =>
                (Name, Key, Read, Write, Of) = (name, key, read, write, of);

            /// <summary>As Project Settings shows it.</summary>
            public string Name { get; }

            /// <summary>In a world, if it is a plain number there.</summary>
            public string Key { get; }

            public Func<object> Read { get; }

            public Action<object> Write { get; }

            public Func<Json, object> Of { get; }
        }
    }
}
