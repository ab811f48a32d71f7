using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("RigForge.Tests.EndToEnd")]
