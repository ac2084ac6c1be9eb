//! The window around the tools: keys, the view, panels, and the program as a whole.

mod docks;
mod history;
mod monkey;
mod panels;
mod program;
mod shortcuts;
mod typing;
mod view;
