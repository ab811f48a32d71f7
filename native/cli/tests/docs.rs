//! The docs list every message code.

use std::path::PathBuf;

fn texts(pattern: &str) -> Vec<(PathBuf, String)> {
    let repository = std::env::current_dir().unwrap().join("../..");
    let pattern = format!("{}/{pattern}", glob::Pattern::escape(&repository.to_string_lossy()));
    let paths = glob::glob(&pattern).unwrap().map(Result::unwrap);
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn every_message_code_has_a_row_in_the_docs() {
    let docs: String = texts("docs/*.md").into_iter().map(|(_, text)| text).collect();
    let mut codes = 0;
    for (path, source) in texts("native/*/src/**/*.rs") {
        let calls = source.split("Diagnostic::new(").skip(1);
        for code in calls.filter_map(|call| call.trim_start().strip_prefix('"')?.split('"').next())
        {
            assert!(docs.contains(&format!("| `{code}` |")), "{code}, in {}", path.display());
            codes += 1;
        }
    }
    assert!(codes > 40, "only {codes} were found");
}
