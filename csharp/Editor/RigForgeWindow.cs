using System;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>One system's part of the window.</summary>
    internal interface IPanel
    {
        string Title { get; }

        /// <summary>Draws, and edits its section of the settings in place.</summary>
        void Draw(RigForgeWindow window, GameObject root, CharacterProfile profile, Json settings);

        /// <summary>Ends any preview.</summary>
        void Close();
    }

    /// <summary>Tools > RigForge > Window: the selected character, with a tab for each system.</summary>
    internal sealed class RigForgeWindow : EditorWindow
    {
        readonly IPanel[] panels = { new HitPanel() };

        // Settings are edited here, where Undo reaches them, and written to their file by Bake.
        [SerializeField] string draft = "";
        [SerializeField] string saved = "";
        [SerializeField] int tab;
        Vector2 scroll;
        Message failure;
        BakeReport report;
        GameObject root;
        bool isCurrent;

        /// <summary>Runs a command once drawing is over, since a progress bar would break the layout.</summary>
        public void Later(string name, Action command) => EditorApplication.delayCall += () =>
        {
            ClosePanels();
            Menus.Run(name, command);
            OnProjectChange();
        };

        internal void OnGUI()
        {
            if (!isCurrent && Event.current.type == EventType.Layout)
            {
                Inspect();
            }
            if (failure != null || root == null)
            {
                EditorGUILayout.HelpBox(failure?.Text ?? "Select a character.", MessageType.Info);
                return;
            }
            if (GUILayout.Button(
                report == null ? $"Set Up {root.name}" : draft == saved ? "Bake Again" : "Save Settings and Bake"))
            {
                Bake(null);
            }
            if (report == null || report.Profile == null)
            {
                return;
            }
            scroll = EditorGUILayout.BeginScrollView(scroll);
            DrawSource();
            foreach (var warning in report.Warnings)
            {
                EditorGUILayout.HelpBox(warning.ToString(), MessageType.Warning);
            }
            tab = GUILayout.Toolbar(tab, panels.Select(panel => panel.Title).ToArray());
            var settings = Json.Parse(draft);
            panels[tab].Draw(this, root, report.Profile, settings);
            if (settings.ToString() != draft)
            {
                Undo.RecordObject(this, "Change RigForge Settings");
                draft = settings.ToString();
            }
            if (GUILayout.Button("Remove From Character"))
            {
                Later("Remove RigForge", () => CharacterSetup.Remove(root));
            }
            EditorGUILayout.EndScrollView();
        }

        void DrawSource()
        {
            string file = AssetDatabase.GUIDToAssetPath(report.Profile.sourceFileGuid);
            var present = AssetDatabase.LoadMainAssetAtPath(file);
            var chosen = EditorGUILayout.ObjectField("Rig File (optional)", present, typeof(UnityEngine.Object), false);
            if (chosen != present)
            {
                Bake(chosen != null ? AssetDatabase.GetAssetPath(chosen) : "");
            }
        }

        void Bake(string sourceFile) => Later("Set Up Character", () =>
        {
            if (report != null && draft != saved)
            {
                SettingsFile.Write(SettingsFile.PathOf(report.Profile), Json.Parse(draft));
            }
            Menus.Tell(CharacterSetup.SetUp(
                root, new SetUpOptions { SourceFile = sourceFile, Progress = Menus.ShowProgress }));
        });

        void Inspect()
        {
            var before = root;
            (isCurrent, failure, report, root) = (true, null, null, null);
            try
            {
                root = CharacterSetup.RootOf(Selection.activeGameObject);
                if (root.TryGetComponent(out HitCharacter character) && character.Profile != null
                    && character.Profile.Data != null)
                {
                    report = new BakeReport(character.Profile);
                    string stored = SettingsFile.Read(SettingsFile.PathOf(character.Profile)).ToString();
                    (draft, saved) = stored == saved && root == before ? (draft, saved) : (stored, stored);
                }
            }
            catch (RigForgeException error)
            {
                failure = error.Reason;
            }
            if (root != before)
            {
                ClosePanels();
            }
        }

        void OnProjectChange()
        {
            isCurrent = false;
            Repaint();
        }

        void OnEnable()
        {
            isCurrent = false;
            EditorApplication.playModeStateChanged += OnPlayModeChange;
        }

        // Without a domain reload, a preview would hold the bones through Play mode.
        void OnPlayModeChange(PlayModeStateChange change) => ClosePanels();

        void OnSelectionChange() => OnProjectChange();

        void OnHierarchyChange() => OnProjectChange();

        void OnDisable()
        {
            EditorApplication.playModeStateChanged -= OnPlayModeChange;
            ClosePanels();
        }

        void ClosePanels() => Array.ForEach(panels, panel => panel.Close());
    }
}
