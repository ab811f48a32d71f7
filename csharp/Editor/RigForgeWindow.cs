using System;
using System.Linq;
using RigForge.Core;
using UnityEditor;
using UnityEngine;

namespace RigForge.Authoring
{
    /// <summary>Tools > RigForge > Window: the selected character, with a tab for each system.</summary>
    internal sealed class RigForgeWindow : EditorWindow
    {
        readonly IPanel[] panels = ISystem.All.Select(system => system.CreatePanel()).ToArray();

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
            if (report == null || report.Profile == null)
            {
                if (GUILayout.Button($"Set Up {root.name}"))
                {
                    Later("Set Up Character", () => Menus.Tell(
                        CharacterSetup.SetUpAll(root, new SetUpOptions { Progress = Menus.ShowProgress })));
                }
                return;
            }
            if (GUILayout.Button(draft == saved ? "Bake Again" : "Save Settings and Bake"))
            {
                Bake(Systems.None);
            }
            if (GUILayout.Button("Open Report"))
            {
                Later("Open Report", () => Menus.OpenReport(root));
            }
            scroll = EditorGUILayout.BeginScrollView(scroll);
            DrawSource();
            foreach (var warning in report.Warnings)
            {
                EditorGUILayout.HelpBox(warning.ToString(), MessageType.Warning);
            }
            tab = GUILayout.Toolbar(tab, ISystem.All.Select(system => system.Kind.ToString()).ToArray());
            DrawTab(ISystem.All[tab].Kind);
            EditorGUILayout.EndScrollView();
        }

        void DrawTab(Systems system)
        {
            if (!(CharacterSetup.SystemsOn(root) & report.Profile.systems).HasFlag(system))
            {
                if (GUILayout.Button($"Set Up {system}"))
                {
                    Bake(system);
                }
                return;
            }
            var settings = Json.Parse(draft);
            panels[tab].Draw(this, root, report.Profile, settings);
            if (settings.ToString() != draft)
            {
                Undo.RecordObject(this, "Change RigForge Settings");
                draft = settings.ToString();
            }
            if (GUILayout.Button($"Remove {system} From Character"))
            {
                Later($"Remove {system}", () => CharacterSetup.Remove(root, system));
            }
        }

        void DrawSource()
        {
            string file = AssetDatabase.GUIDToAssetPath(report.Profile.sourceFileGuid);
            var present = AssetDatabase.LoadMainAssetAtPath(file);
            var chosen = EditorGUILayout.ObjectField("Rig File (optional)", present, typeof(UnityEngine.Object), false);
            if (chosen != present)
            {
                Bake(Systems.None, chosen != null ? AssetDatabase.GetAssetPath(chosen) : "");
            }
        }

        void Bake(Systems added, string sourceFile = null) => Later("Set Up Character", () =>
        {
            if (report != null && draft != saved)
            {
                SettingsFile.Write(SettingsFile.PathOf(report.Profile), Json.Parse(draft));
            }
            Menus.Tell(CharacterSetup.SetUp(
                root, new SetUpOptions { Systems = added, SourceFile = sourceFile, Progress = Menus.ShowProgress }));
        });

        void Inspect()
        {
            var before = root;
            (isCurrent, failure, report, root) = (true, null, null, null);
            try
            {
                root = CharacterSetup.RootOf(Selection.activeGameObject);
                if (CharacterSetup.ProfileOf(root) is { Data: not null } profile)
                {
                    report = new BakeReport(profile);
                    string stored = SettingsFile.Read(SettingsFile.PathOf(profile)).ToString();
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
