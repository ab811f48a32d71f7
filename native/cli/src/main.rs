//! The `rigforge` command.

mod args;
mod demo;
mod folder;
mod hit;
mod inspect;
mod model;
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
    let done = match &args.command {
        Command::Demo(demo) => demo::run(demo, &mut terminal),
        Command::Inspect(model) => inspect::run(model, &mut terminal),
        Command::Hit(hit) => hit::run(hit, &mut terminal),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal.fail(&error);
            ExitCode::from(BAD_INPUT)
        }
    }
}
