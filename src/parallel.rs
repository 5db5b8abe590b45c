//! Spreads independent work over the cores.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;

/// Listing folders and counting tokens gain little from more.
const MAX_THREADS: usize = 8;

static THREADS: LazyLock<usize> = LazyLock::new(|| {
    thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS))
});

/// Maps `items`, which are begun in order. Threads are started only if the caller finds the work `large` enough to
/// pay for them.
pub(crate) fn map<T: Sync, R: Send>(
    items: &[T],
    large: bool,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    if !large || items.len() < 2 {
        return items.iter().map(work).collect();
    }
    let next = AtomicUsize::new(0);
    let mut numbered = on_threads(items.len(), &|| {
        let mut done = Vec::new();
        loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            match items.get(number) {
                Some(item) => done.push((number, work(item))),
                None => return done,
            }
        }
    });
    numbered.sort_by_key(|(number, _)| *number);
    numbered.into_iter().map(|(_, result)| result).collect()
}

/// Works off `first`, and all that `work` adds to the list that it is given. The results are in no order.
/// Threads run only from the time that `many` items are waiting until none is.
pub(crate) fn spread<T: Send, R: Send>(
    first: Vec<T>,
    many: usize,
    work: impl Fn(T, &mut Vec<T>) -> R + Sync,
) -> Vec<R> {
    let pile = Mutex::new(Pile {
        waiting: first.into(),
        has_run_dry: false,
    });
    let mut results = Vec::new();
    let mut added = Vec::new();
    loop {
        let mut open = lock(&pile);
        if open.waiting.len() >= many {
            open.has_run_dry = false;
            drop(open);
            results.extend(on_threads(many, &|| work_off(&pile, &work)));
        } else if let Some(item) = open.waiting.pop_front() {
            results.push(work(item, &mut added));
            open.waiting.extend(added.drain(..));
        } else {
            return results;
        }
    }
}

struct Pile<T> {
    waiting: VecDeque<T>,
    /// A thread has found nothing to do. All stop then, so that none ever waits for another.
    has_run_dry: bool,
}

fn work_off<T, R>(pile: &Mutex<Pile<T>>, work: impl Fn(T, &mut Vec<T>) -> R) -> Vec<R> {
    let mut results = Vec::new();
    let mut added = Vec::new();
    loop {
        let mut open = lock(pile);
        open.waiting.extend(added.drain(..));
        if open.has_run_dry {
            return results;
        }
        let Some(item) = open.waiting.pop_front() else {
            open.has_run_dry = true;
            return results;
        };
        drop(open);
        results.push(work(item, &mut added));
    }
}

/// Runs `work` on this thread and on others, `most` in all. Asking for the number of cores takes as long as starting
/// a thread, so the second thread does both while this one works.
fn on_threads<R: Send>(most: usize, work: &(impl Fn() -> Vec<R> + Sync)) -> Vec<R> {
    let (others, mut own) = both(|| on_more_threads(most.min(*THREADS) - 1, work), work);
    own.extend(others);
    own
}

fn on_more_threads<R: Send>(count: usize, work: &(impl Fn() -> Vec<R> + Sync)) -> Vec<R> {
    if count == 0 {
        return Vec::new();
    }
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for _ in 1..count {
            // A thread that cannot be started leaves its share to the others.
            threads.extend(thread::Builder::new().spawn_scoped(scope, work));
        }
        let mut results = work();
        for thread in threads {
            results.extend(finish(thread));
        }
        results
    })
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

/// rulelint's locks guard caches and queues, which are whole between any two statements.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    #[test]
    fn results_keep_the_order_of_the_items() {
        let items: Vec<usize> = (0..1000).collect();
        assert_eq!(super::map(&items, true, |item| *item), items);
    }

    #[test]
    fn all_that_is_added_is_worked_off_once() {
        let mut all = super::spread(vec![1], 4, |number: usize, more| {
            if number < 512 {
                more.extend([2 * number, 2 * number + 1]);
            }
            number
        });
        all.sort_unstable();
        assert_eq!(all, (1..1024).collect::<Vec<_>>());
    }
}
