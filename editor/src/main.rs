//! The editor and its headless commands.

fn main() -> std::process::ExitCode {
    jumpline::cli::main()
}
