//! Keyboards, gamepads and touch.
