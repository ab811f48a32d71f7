using System;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public sealed partial class Selection
    {
        public static Object[] objects { get; set; } = Array.Empty<Object>();
    }

    public partial class EditorUtility
    {
        public static bool DisplayDialog(string title, string message, string ok) => true;
    }
}
