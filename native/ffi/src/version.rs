//! Whether this library is new enough for its caller.

use rigforge_rig::Diagnostic;

use crate::status::{Status, guard};

/// The release that this header belongs to: major * 1000000 + minor * 1000 + patch.
pub const RF_VERSION: u32 = 1000;

/// Call this first, with `RF_VERSION`. It fails if the loaded library is older than that.
#[unsafe(no_mangle)]
pub extern "C" fn rf_require_version(version: u32) -> Status {
    guard(|| {
        if version <= RF_VERSION {
            return Ok(());
        }
        Err(Diagnostic::new(
            "library-outdated",
            format!(
                "The loaded RigForge library is {}, and its caller needs {}",
                dotted(RF_VERSION),
                dotted(version)
            ),
            "Restart Unity, which never unloads a library; elsewhere, install the newer library",
        ))
    })
}

fn dotted(version: u32) -> String {
    format!("{}.{}.{}", version / 1_000_000, version / 1000 % 1000, version % 1000)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_header_the_crate_and_the_unity_package_have_one_version() {
        let package: serde_json::Value =
            serde_json::from_str(include_str!("../../../csharp/package.json")).unwrap();
        assert_eq!(dotted(RF_VERSION), env!("CARGO_PKG_VERSION"));
        assert_eq!(dotted(RF_VERSION), package["version"]);
    }
}
