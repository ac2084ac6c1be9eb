//! Where memory comes from, and when it goes back.
//!
//! Opening a large map is mostly getting memory, which glibc does with a system call for each page,
//! so Linux uses mimalloc. It is set in the library so that tests and benchmarks use it too.

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Keeps freed memory until [`give_back`]. Left alone, the allocator would return it on whichever
/// thread allocates next, which stalls a frame.
pub(crate) fn keep_what_is_freed() {
    #[cfg(target_os = "linux")]
    {
        const A_DAY_IN_MS: std::ffi::c_long = 24 * 60 * 60 * 1000;
        mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, A_DAY_IN_MS);
    }
}

/// Returns freed memory to the system. It is slow, so call it off the window's thread.
pub(crate) fn give_back() {
    #[cfg(target_os = "linux")]
    mimalloc::collect(true);
}
