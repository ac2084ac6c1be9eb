//! Reading, editing and saving TMX documents.
#![cfg(test)]

#[path = "../common/mod.rs"]
mod common;
mod edit_lists;
mod history;
mod json;
mod limits;
mod other_readers;
mod random_edits;
mod reading;
mod resized_images;
mod saving;
mod shared_files;
mod spelling;
mod splicing;
mod support;
mod tiled_agrees;
