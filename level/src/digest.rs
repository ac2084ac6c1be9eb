//! A short value that tells one version of a file from another.

use std::fmt;
use std::hash::Hasher;

use twox_hash::XxHash64;

/// The XXH64 of some bytes, which prints as 16 hex digits. Digests are kept in saves and exports,
/// so they are the same on every platform and in every release. They do not resist forgery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Digest(u64);

impl Digest {
    /// The digest of `bytes`.
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self::of_fragments([bytes])
    }

    /// The digest of all the fragments, joined.
    pub fn of_fragments(fragments: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let mut hasher = XxHash64::with_seed(0);
        for fragment in fragments {
            hasher.write(fragment.as_ref());
        }
        Self(hasher.finish())
    }
}

impl From<Digest> for u64 {
    fn from(digest: Digest) -> Self {
        digest.0
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_digest_never_changes_and_ignores_how_the_bytes_are_cut() {
        assert_eq!(Digest::of("abc").to_string(), "44bc2cf5ad770999");
        assert_eq!(Digest::of_fragments(["a", "", "bc"]), Digest::of("abc"));
    }
}
