//! Work that must not hold up a frame.

/// A result that is being worked out on a thread of its own.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) struct Task<T>(std::thread::JoinHandle<T>);

/// The web has no threads, so there the work is done as it starts. Start little of it in one frame.
#[cfg(target_arch = "wasm32")]
pub(crate) struct Task<T>(T);

#[cfg(not(target_arch = "wasm32"))]
impl<T: Send + 'static> Task<T> {
    pub(crate) fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(std::thread::spawn(work))
    }

    pub(crate) fn is_done(&self) -> bool {
        self.0.is_finished()
    }

    /// Waits for the result, unless the task [is done](Self::is_done).
    pub(crate) fn finish(self) -> T {
        (self.0.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

#[cfg(target_arch = "wasm32")]
impl<T> Task<T> {
    pub(crate) fn start(work: impl FnOnce() -> T) -> Self {
        Self(work())
    }

    pub(crate) fn is_done(&self) -> bool {
        true
    }

    pub(crate) fn finish(self) -> T {
        self.0
    }
}
