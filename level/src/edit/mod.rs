//! Changes to documents, and their history.
