//! The editor and its headless commands.

fn main() -> std::process::ExitCode {
    // An exported game may be this very program, with a pack attached.
    jumpline_game::cli::play_attached().unwrap_or_else(jumpline::cli::main)
}
