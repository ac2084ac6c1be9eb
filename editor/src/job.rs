//! Slow work, kept off the window's thread.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;

use egui::Context;

/// Work on another thread, which wakes the window when it has news. Dropping it cancels it.
pub(crate) struct Job<T> {
    results: mpsc::Receiver<T>,
    cancelled: Arc<AtomicBool>,
    finished: bool,
    /// A result that has come, and has not been given out yet.
    held: Option<Box<T>>,
}

/// A job as its own thread sees it.
pub(crate) struct Worker<T> {
    results: mpsc::Sender<T>,
    cancelled: Arc<AtomicBool>,
    ctx: Context,
}

impl<T: Send + 'static> Job<T> {
    /// Starts work that has one result.
    pub(crate) fn run(ctx: &Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self::stream(ctx, |worker| worker.send(work()))
    }

    /// Starts work that reports as it goes.
    pub(crate) fn stream(ctx: &Context, work: impl FnOnce(&Worker<T>) + Send + 'static) -> Self {
        let (sender, results) = mpsc::channel();
        let cancelled = Arc::new(AtomicBool::new(false));
        let worker = Worker {
            results: sender,
            cancelled: Arc::clone(&cancelled),
            ctx: ctx.clone(),
        };
        let ctx = ctx.clone();
        thread::spawn(move || {
            work(&worker);
            // The channel closes first, so that the frame which this wakes sees the job finished.
            drop(worker);
            ctx.request_repaint();
        });
        Self {
            results,
            cancelled,
            finished: false,
            held: None,
        }
    }
}

impl<T> Job<T> {
    /// The next result, if one is ready.
    pub(crate) fn poll(&mut self) -> Option<T> {
        let result = self.take_held().map_or_else(|| self.results.try_recv(), Ok);
        self.finished = matches!(result, Err(mpsc::TryRecvError::Disconnected));
        result.ok()
    }

    /// Whether [`wait`](Self::wait) would return at once.
    pub(crate) fn is_ready(&mut self) -> bool {
        self.held = self.poll().map(Box::new);
        self.held.is_some() || self.finished
    }

    /// The next result, however long that takes. There is none if the work has ended without one.
    pub(crate) fn wait(mut self) -> Option<T> {
        self.take_held().or_else(|| self.results.recv().ok())
    }

    fn take_held(&mut self) -> Option<T> {
        self.held.take().map(|held| *held)
    }

    /// Whether the last [`poll`](Self::poll) found the work ended and no result left.
    pub(crate) fn is_finished(&self) -> bool {
        self.finished
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

impl<T> Worker<T> {
    /// Hands a result to the window.
    pub(crate) fn send(&self, result: T) {
        if self.results.send(result).is_ok() {
            self.ctx.request_repaint();
        }
    }

    /// Whether the job was dropped, so that nobody wants its results.
    pub(crate) fn cancelled(&self) -> bool {
        self.flag().load(Ordering::Relaxed)
    }

    /// The flag behind [`cancelled`](Self::cancelled), for code that knows nothing of jobs.
    pub(crate) fn flag(&self) -> &AtomicBool {
        &self.cancelled
    }
}

/// How many threads can run at once.
pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Does `work` for each item on all cores, and gives the results in the items' order.
pub(crate) fn side_by_side<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let (done, results) = mpsc::channel();
    thread::scope(|scope| {
        for _ in 0..cores().min(items.len()) {
            scope.spawn(|| {
                let claims = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                for (index, item) in claims.map_while(|index| Some((index, items.get(index)?))) {
                    _ = done.send((index, work(item)));
                }
            });
        }
    });
    let mut results = Vec::from_iter(results.try_iter());
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
