using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

/// <summary>Prints a line for each thing in these assemblies that a user's code or assets can name.</summary>
static class Surface
{
    const BindingFlags Own = BindingFlags.DeclaredOnly | BindingFlags.Instance | BindingFlags.Static
        | BindingFlags.Public | BindingFlags.NonPublic;

    static void Main(string[] assemblies)
    {
        foreach (var type in assemblies.SelectMany(file => Assembly.LoadFrom(file).GetTypes()))
        {
            foreach (string line in Public(type).Concat(Stored(type)))
            {
                Console.WriteLine($"{type.Assembly.GetName().Name} {type} {line}");
            }
            foreach (string line in MenuItems(type).Concat(BatchCommands(type)))
            {
                Console.WriteLine(line);
            }
        }
    }

    static IEnumerable<string> Public(Type type)
    {
        if (!type.IsVisible)
        {
            return Enumerable.Empty<string>();
        }
        var bases = type.GetInterfaces().Where(each => each.IsVisible && !type.IsEnum).Append(type.BaseType);
        var members = type.GetMembers(Own).Select(member => member switch
        {
            FieldInfo { IsSpecialName: false } field when field.IsPublic || field.IsFamily =>
                $"{field.FieldType} {field.Name}{(field.IsLiteral ? $" = {field.GetRawConstantValue()}" : "")}",
            MethodBase method when method.IsPublic || method.IsFamily => Signature(method),
            _ => null,
        });
        return bases.Select(each => $": {each}").Concat(members.Where(line => line != null));
    }

    // Scripts call these by their paths.
    static IEnumerable<string> MenuItems(Type type) => type.GetMethods(Own)
        .SelectMany(method => method.CustomAttributes)
        .Where(mark => mark.AttributeType.Name == "MenuItem")
        .Select(mark => $"menu {mark.ConstructorArguments[0].Value}");

    static IEnumerable<string> BatchCommands(Type type) => type.FullName != "RigForge.Authoring.Batch"
        ? Enumerable.Empty<string>()
        : ((IEnumerable)type.GetProperty("Commands", Own).GetValue(null))
            .Cast<ITuple>().Select(command => $"batch mode -rigforge {command[0]}");

    static string Signature(MethodBase method)
    {
        var parameters = method.GetParameters()
            .Select(each => $"{each.ParameterType} {each.Name}{(each.IsOptional ? "?" : "")}");
        string result = method is MethodInfo info ? $"{info.ReturnType} " : "";
        return $"{(method.IsStatic ? "static " : "")}{result}{method.Name}({string.Join(", ", parameters)})";
    }

    // A field that was renamed keeps its line by FormerlySerializedAs.
    static IEnumerable<string> Stored(Type type)
    {
        bool isStored = typeof(UnityEngine.Object).IsAssignableFrom(type) || type.IsSerializable;
        if (!isStored || type.Name.Contains('<') || typeof(UnityEditor.EditorWindow).IsAssignableFrom(type))
        {
            yield break;
        }
        foreach (var field in type.GetFields(Own).Where(field => !field.IsInitOnly && !field.IsNotSerialized))
        {
            var marks = field.CustomAttributes.ToLookup(mark => mark.AttributeType.Name);
            if (!field.IsStatic && !type.IsEnum && (field.IsPublic || marks.Contains("SerializeField")))
            {
                var names = marks["FormerlySerializedAsAttribute"].Select(mark => mark.ConstructorArguments[0].Value);
                foreach (object name in names.Append(field.Name))
                {
                    yield return $"stores {field.FieldType} {name}";
                }
            }
        }
    }
}
