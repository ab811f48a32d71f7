using UnityEngine.SceneManagement;

namespace UnityEditor.SceneManagement
{
    public sealed partial class EditorSceneManager
    {
        public static Scene NewPreviewScene() => new() { Number = 1 };
        public static bool ClosePreviewScene(Scene scene) => true;
    }
}
