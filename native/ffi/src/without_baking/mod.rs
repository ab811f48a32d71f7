//! What a player's library has in place of baking. It must export every function of the header,
//! since IL2CPP links them all where the library is static.

use rigforge_rig::Diagnostic;

use crate::status::{Status, guard};

fn refusal(function: &str) -> Status {
    guard(|| {
        Err(Diagnostic::new(
            "editor-only",
            format!("{function} is not in a player's library, which leaves baking out"),
            "Bake in the editor or on the command line, or use the editor's library",
        ))
    })
}

macro_rules! refuse {
    ($($name:ident($($kind:ty),*);)*) => {$(
        #[unsafe(no_mangle)]
        pub extern "C" fn $name($(_: $kind),*) -> $crate::status::Status {
            super::refusal(stringify!($name))
        }
    )*};
}

mod functions;
