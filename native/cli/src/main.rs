//! The `rigforge` command.

mod args;
mod bake;
mod batch;
mod cast;
mod demo;
mod folder;
mod hit;
mod inspect;
mod loco;
mod model;
mod phys;
mod ragdoll;
mod terminal;

use std::process::ExitCode;

use clap::Parser;
use rigforge_rig::Diagnostic;

use args::{Args, Command};
use terminal::Terminal;

/// For bad input or usage. clap exits with the same.
const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    let args = Args::parse();
    let mut terminal = Terminal::new(args.json);
    let passed = match &args.command {
        Command::Demo(demo) => demo::run(demo, &mut terminal).map(|()| true),
        Command::Bake(bake) => match bake::run(bake, &mut terminal) {
            // The folder's report has told of each bad character.
            Ok(false) => return ExitCode::from(BAD_INPUT),
            baked => baked,
        },
        Command::Inspect(model) => inspect::run(model, &mut terminal).map(|()| true),
        Command::Hit(hit) => hit::run(hit, &mut terminal).map(|()| true),
        Command::Loco(model) => loco::run(model, &mut terminal).map(|()| true),
        Command::Ragdoll(ragdoll) => ragdoll::run(ragdoll, &mut terminal),
        Command::Phys(phys) => match phys::run(phys, &mut terminal) {
            Ok(code) => return code,
            Err(error) => Err(error),
        },
    };
    match passed {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            terminal.fail(&error);
            ExitCode::from(BAD_INPUT)
        }
    }
}

fn no_physx(flag: &str) -> Diagnostic {
    Diagnostic::new(
        "needs-physx",
        format!("{flag} runs on PhysX, which this build of rigforge leaves out"),
        "Build it with `cargo build --release --features physx`, which takes some minutes",
    )
}
