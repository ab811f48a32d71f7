//! A short name for some content. Users' assets store these, so the method never changes.

use serde::Serialize;

/// FNV-1a of the content as JSON, whatever has become of its file's spaces and line ends.
pub fn digest(content: &impl Serialize) -> String {
    let bytes = serde_json::to_vec(content).expect("our maps have only string keys");
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, mix))
}
