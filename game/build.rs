//! Keeps a Linux program from needing a newer glibc than it must.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=hypot.c");
    let target = env::var("TARGET").unwrap_or_default();
    if target.contains("-linux-gnu") {
        cc::Build::new()
            .file("hypot.c")
            // Or the compiler would turn `cabs` back into `hypot`.
            .flag("-fno-builtin")
            // Its callers come later on the linker's command line.
            .link_lib_modifier("+whole-archive")
            .compile("hypot");
    }
}
