//! A hash that is the same on every platform, to compare states between machines.

use std::hash::{Hash, Hasher};

/// Hashes `value` alike whatever the pointer width and byte order, which `std`'s hashers do not.
pub(crate) fn fingerprint(value: &impl Hash) -> u64 {
    let mut hasher = Portable(0);
    value.hash(&mut hasher);
    hasher.finish()
}

/// Takes every integer as a 64-bit word, and mixes it in with the SplitMix64 finaliser.
struct Portable(u64);

macro_rules! write_as_word {
    ($($method:ident: $integer:ty),*) => {$(
        fn $method(&mut self, value: $integer) {
            self.write_u64(value as u64);
        }
    )*};
}

impl Hasher for Portable {
    fn write_u64(&mut self, word: u64) {
        let mut mixed = (self.0 ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        self.0 = mixed ^ (mixed >> 31);
    }

    write_as_word!(write_u16: u16, write_u32: u32, write_usize: usize, write_isize: isize);

    fn write_u128(&mut self, value: u128) {
        self.write_u64(value as u64);
        self.write_u64((value >> 64) as u64);
    }

    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_u64(byte.into());
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
