using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("RigForge.Editor")]
[assembly: InternalsVisibleTo("RigForge.Testing")]
[assembly: InternalsVisibleTo("RigForge.Tests.Editor")]
[assembly: InternalsVisibleTo("RigForge.Tests.EndToEnd")]
[assembly: InternalsVisibleTo("RigForge.Tests.Runtime")]
