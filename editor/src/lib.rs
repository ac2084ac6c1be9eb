//! The Jumpline editor.
