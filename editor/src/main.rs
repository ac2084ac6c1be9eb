//! The editor and its headless commands.

fn main() {}
