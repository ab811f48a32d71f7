using System;
using System.Linq;
using NUnit.Core;
using NUnit.Core.Filters;

/// <summary>
/// Runs an assembly's tests, or one fixture's: Runner ASSEMBLY [FIXTURE]. NUnit's console would need
/// remoting, and with it most of the framework, compiled ahead of time too.
/// </summary>
static class Runner
{
    static int Main(string[] arguments)
    {
        CoreExtensions.Host.InitializeService();
        var runner = new SimpleTestRunner();
        runner.Load(new TestPackage(arguments[0]));
        TestFilter filter = new NotFilter(new CategoryFilter(new[] { "NeedsUnity", "NoLibrary" }));
        if (arguments.Length > 1)
        {
            filter = new SimpleNameFilter(arguments[1]);
        }
        var results = Leaves(runner.Run(new NullListener(), filter, false, LoggingThreshold.Off));
        var failed = results.Where(result => result.IsError || result.IsFailure).ToList();
        failed.ForEach(result => Console.WriteLine($"{result.FullName}: {result.Message}\n{result.StackTrace}"));
        int passed = results.Count(result => result.IsSuccess);
        Console.WriteLine($"Passed: {passed}, failed: {failed.Count}, of {results.Length}");
        return passed > 0 && failed.Count == 0 ? 0 : 1;
    }

    static TestResult[] Leaves(TestResult result) =>
        result.HasResults ? result.Results.Cast<TestResult>().SelectMany(Leaves).ToArray() : new[] { result };
}
