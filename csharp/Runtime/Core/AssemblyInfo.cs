using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("RigForge")]
[assembly: InternalsVisibleTo("RigForge.Editor")]
[assembly: InternalsVisibleTo("RigForge.Tests.Editor")]
[assembly: InternalsVisibleTo("RigForge.Tests.EndToEnd")]
[assembly: InternalsVisibleTo("RigForge.Tests.Runtime")]
