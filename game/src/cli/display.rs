//! Finding out that no window can open before trying to open one.

use std::env;

/// There is no screen to open a window on.
#[derive(Debug, thiserror::Error)]
#[error(
    "no display was found (neither DISPLAY nor WAYLAND_DISPLAY is set), so no window can open. \
     These commands work without one: {headless_commands}"
)]
pub struct NoDisplay {
    headless_commands: String,
}

/// Fails where there is no display, with a message that offers the commands which need none.
pub fn require_display(headless_commands: &str) -> Result<(), NoDisplay> {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    let names = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"];
    if cfg!(any(windows, target_os = "macos")) || names.into_iter().any(is_set) {
        return Ok(());
    }
    Err(NoDisplay {
        headless_commands: headless_commands.to_owned(),
    })
}
