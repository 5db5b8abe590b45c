//! Spreads independent work over the cores.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// Listing folders and counting tokens gain little from more.
const MAX_THREADS: usize = 8;

/// Maps `items` in order. Threads are started only if the caller finds the work `large` enough to pay for them.
pub fn map<T: Sync, R: Send>(items: &[T], large: bool, work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    static THREADS: OnceLock<usize> = OnceLock::new();
    if !large || items.len() < 2 {
        return items.iter().map(work).collect();
    }
    let threads = *THREADS.get_or_init(|| {
        thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS))
    });
    let batch = (items.len() / (threads * 16)).max(1);
    let next = AtomicUsize::new(0);
    let drain = || {
        let mut done = Vec::new();
        loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            let Some(items) = items.chunks(batch).nth(number) else {
                return done;
            };
            done.push((number, items.iter().map(&work).collect::<Vec<R>>()));
        }
    };
    let mut batches = thread::scope(|scope| {
        // A thread that cannot be started leaves its share to the others.
        let helpers: Vec<_> = (1..threads)
            .filter_map(|_| thread::Builder::new().spawn_scoped(scope, drain).ok())
            .collect();
        let mut batches = drain();
        for helper in helpers {
            batches.extend(finish(helper));
        }
        batches
    });
    batches.sort_unstable_by_key(|(number, _)| *number);
    batches
        .into_iter()
        .flat_map(|(_, results)| results)
        .collect()
}

/// Runs `first` on another thread, if one can be started, while `second` runs on this one.
pub fn both<A: Send, B>(first: impl Fn() -> A + Sync, second: impl FnOnce() -> B) -> (A, B) {
    thread::scope(|scope| {
        let helper = thread::Builder::new().spawn_scoped(scope, &first);
        let second = second();
        (helper.map_or_else(|_| first(), finish), second)
    })
}

fn finish<T>(helper: thread::ScopedJoinHandle<T>) -> T {
    helper
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
