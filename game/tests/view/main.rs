//! Drawing and the camera.

mod art;
mod blending;
mod camera;
mod corpus;
mod play;
mod screen;
mod support;
mod window;
