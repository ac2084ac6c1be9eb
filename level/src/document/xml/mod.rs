//! XML that remembers how it was written.
//!
//! Every fragment of the tree is a [`Span`] of the source, so writing it out is concatenation. An
//! edit replaces the spans it touches. Nothing here knows what TMX means.

mod attributes;
mod element;
mod escape;
mod file;
mod fragments;
mod guard;
mod merge;
mod setter;
mod skeleton;
mod span;
mod values;
mod writer;

pub(crate) use element::{Element, Node, Slot};
pub(crate) use escape::blank_markup;
pub(crate) use file::Envelope;
pub(crate) use fragments::Fragment;
pub(crate) use merge::ChildKeys;
pub(crate) use span::{Fault, Origin, Span};
pub(crate) use values::{format_measure, parse_bool, parse_measure};
pub(crate) use writer::Writer;
