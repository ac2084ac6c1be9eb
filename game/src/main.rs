//! `jumpline-game`: plays a game, a level, or the pack that is attached to it.

// A game that is started by a double click should open no console.
#![cfg_attr(windows, windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    jumpline_game::cli::main()
}
