//! The editor, driven as a designer drives it: by pointer, keys and command line.
#![cfg(test)]

mod assets;
mod blobs;
mod export;
mod files;
mod frozen;
mod guesses;
mod importing;
mod kinds;
mod layers;
#[path = "../../../level/tests/common/aseprite.rs"]
mod made;
mod objects;
mod outputs;
mod playtest;
mod routes;
mod settings;
mod shell;
mod sprites;
mod support;
mod tiles;
mod tour;
mod tutorial;
mod wires;
mod world;
mod world_commands;
