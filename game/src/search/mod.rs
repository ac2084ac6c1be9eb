//! The route search.
