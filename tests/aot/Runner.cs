using System;
using System.Linq;
using System.Reflection;
using NUnit.Core;
using NUnit.Core.Filters;

/// <summary>
/// Runs an assembly's tests, or one fixture's: Runner ASSEMBLY [FIXTURE]. NUnit's console would need
/// remoting, and with it most of the framework, compiled ahead of time too.
/// </summary>
static class Runner
{
    static readonly PropertyInfo[] CaseProperties =
        Type.GetType("NUnit.Framework.TestCaseAttribute, nunit.framework", true).GetProperties();

    static int Main(string[] arguments)
    {
        Array.ForEach(CaseProperties, GiveGetter);
        CoreExtensions.Host.InitializeService();
        var runner = new SimpleTestRunner();
        runner.Load(new TestPackage(arguments[0]));
        TestFilter filter = new NotFilter(new CategoryFilter(new[] { "NeedsUnity", "NoLibrary" }));
        if (arguments.Length > 1)
        {
            filter = new SimpleNameFilter(arguments[1]);
        }
        var results = Leaves(runner.Run(new NullListener(), filter, false, LoggingThreshold.Off));
        var failed = results.Where(result => !result.IsSuccess).ToList();
        failed.ForEach(result =>
            Console.WriteLine($"{result.FullName}: {result.ResultState}, {result.Message}\n{result.StackTrace}"));
        int passed = results.Length - failed.Count;
        Console.WriteLine($"Passed: {passed}, failed: {failed.Count}");
        return passed > 0 && failed.Count == 0 ? 0 : 1;
    }

    // NUnit reads a TestCase through PropertyInfo.GetValue, for which Mono would compile a getter.
    static void GiveGetter(PropertyInfo property)
    {
        var cached = property.GetType().GetField("cached_getter", BindingFlags.Instance | BindingFlags.NonPublic);
        Func<object, object> get = owner => property.GetMethod.Invoke(owner, null);
        cached.SetValue(property, Delegate.CreateDelegate(cached.FieldType, get.Target, get.Method));
    }

    static TestResult[] Leaves(TestResult result) =>
        result.HasResults ? result.Results.Cast<TestResult>().SelectMany(Leaves).ToArray() : new[] { result };
}
