//! Drawing, the camera, and the measurements that the playtest shows.

mod analysis;
mod art;
mod blending;
mod camera;
mod corpus;
mod play;
mod screen;
mod support;
mod window;
