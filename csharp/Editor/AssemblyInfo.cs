using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("RigForge.Testing")]
[assembly: InternalsVisibleTo("RigForge.Tests.Editor")]
[assembly: InternalsVisibleTo("RigForge.Tests.EndToEnd")]
