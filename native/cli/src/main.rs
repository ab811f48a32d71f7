//! The `rigforge` command.

mod args;
mod demo;
mod folder;
mod hit;
mod inspect;
mod loco;
mod model;
mod ragdoll;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use args::{Args, Command};
use terminal::Terminal;

/// For bad input or usage. clap exits with the same.
const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    let args = Args::parse();
    let mut terminal = Terminal::new(args.json);
    let passed = match &args.command {
        Command::Demo(demo) => demo::run(demo, &mut terminal).map(|()| true),
        Command::Inspect(model) => inspect::run(model, &mut terminal).map(|()| true),
        Command::Hit(hit) => hit::run(hit, &mut terminal).map(|()| true),
        Command::Loco(model) => loco::run(model, &mut terminal).map(|()| true),
        Command::Ragdoll(ragdoll) => ragdoll::run(ragdoll, &mut terminal),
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
