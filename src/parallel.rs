//! Spreads independent work over the cores.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// Listing folders and counting tokens gain little from more.
const MAX_THREADS: usize = 8;
/// Items differ in cost, so each thread takes several batches, and none waits long for the last.
const BATCHES_PER_THREAD: usize = 16;

static THREADS: LazyLock<usize> = LazyLock::new(|| {
    thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS))
});

/// Maps `items` in order. Threads are started only if the caller finds the work `large` enough to pay for them.
pub(crate) fn map<T: Sync, R: Send>(
    items: &[T],
    large: bool,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    if !large || items.len() < 2 {
        return items.iter().map(work).collect();
    }
    let queue = Queue {
        items,
        batch_size: (items.len() / (*THREADS * BATCHES_PER_THREAD)).max(1),
        next: AtomicUsize::new(0),
    };
    let mut batches = thread::scope(|scope| {
        let mut threads = Vec::new();
        for _ in 1..*THREADS {
            // A thread that cannot be started leaves its share to the others.
            threads.extend(thread::Builder::new().spawn_scoped(scope, || queue.drain(&work)));
        }
        let mut batches = queue.drain(&work);
        for thread in threads {
            batches.extend(finish(thread));
        }
        batches
    });
    batches.sort_unstable_by_key(|batch| batch.number);
    batches
        .into_iter()
        .flat_map(|batch| batch.results)
        .collect()
}

struct Queue<'a, T> {
    items: &'a [T],
    batch_size: usize,
    /// The number of the first batch that no thread has taken.
    next: AtomicUsize,
}

struct Batch<R> {
    number: usize,
    results: Vec<R>,
}

impl<T> Queue<'_, T> {
    fn drain<R>(&self, work: impl Fn(&T) -> R) -> Vec<Batch<R>> {
        let mut done = Vec::new();
        loop {
            let number = self.next.fetch_add(1, Ordering::Relaxed);
            let Some(items) = self.items.chunks(self.batch_size).nth(number) else {
                return done;
            };
            let results = items.iter().map(&work).collect();
            done.push(Batch { number, results });
        }
    }
}

/// Runs `first` on another thread, if one can be started, while `second` runs on this one.
pub(crate) fn both<A: Send, B>(first: impl Fn() -> A + Sync, second: impl FnOnce() -> B) -> (A, B) {
    thread::scope(|scope| {
        let spawned = thread::Builder::new().spawn_scoped(scope, &first);
        let second = second();
        match spawned {
            Ok(thread) => (finish(thread), second),
            Err(_) => (first(), second),
        }
    })
}

fn finish<T>(thread: thread::ScopedJoinHandle<T>) -> T {
    thread
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

#[cfg(test)]
mod tests {
    #[test]
    fn results_keep_the_order_of_the_items() {
        let items: Vec<usize> = (0..1000).collect();
        assert_eq!(super::map(&items, true, |item| *item), items);
    }
}
