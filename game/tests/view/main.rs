//! Drawing and the camera.

mod art;
mod blending;
mod camera;
#[path = "../../../level/tests/common/mod.rs"]
mod common;
mod corpus;
mod face;
mod mechanics;
mod play;
mod rooms;
mod screen;
mod sprites;
mod support;
mod window;
#[path = "../common/worlds.rs"]
mod worlds;
