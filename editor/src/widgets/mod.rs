//! The controls that panels and dialogs share, so that they look and read alike.

mod buttons;
mod dialog;
mod entry;
mod fields;
mod formula;
pub(crate) mod inputs;
mod lists;
pub(crate) mod parts;
mod path_picker;
mod picker;
mod property;
mod texture;
mod thing;
pub(crate) mod value;

pub(crate) use crate::geometry::tidy;
pub(crate) use buttons::{action_button, badge, icon_button, icon_toggle, primary_button};
pub(crate) use dialog::{dialog, dialog_buttons, wide_dialog};
pub(crate) use entry::{Entered, Entry};
pub(crate) use fields::{
    field, hinted_paragraph, hinted_text, mixed_number, number, paragraph, start_typing,
    styled_number, text,
};
pub(crate) use lists::{
    empty, note, remarked_row, row, section, timed_row, tinted_row, unfold, with_play_button,
    wrapped_row,
};
pub(crate) use path_picker::{PathPicker, Pick};
pub(crate) use picker::{Offer, is_found, kind_offers, pick, picker};
pub(crate) use property::property_field;
pub(crate) use texture::texture;
