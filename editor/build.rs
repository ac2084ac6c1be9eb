//! The sample game is built into the editor, so a change to it must rebuild the editor.

fn main() {
    println!("cargo::rerun-if-changed=../assets");
}
