//! Spreads independent work over the cores.

mod start;

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;

/// Listing folders and counting tokens gain little from more.
const MAX_THREADS: usize = 8;

static THREADS: LazyLock<usize> = LazyLock::new(|| {
    thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS))
});

/// Maps `items`, which are begun in order, on as many `threads` as the caller finds the work large enough to pay for.
pub(crate) fn map<T: Sync, R: Send>(
    items: &[T],
    threads: usize,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let threads = threads.min(items.len());
    if threads < 2 {
        return items.iter().map(work).collect();
    }
    let next = AtomicUsize::new(0);
    let mut numbered = on_threads(threads, &|| {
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
/// It takes `many` waiting items to pay for a thread.
pub(crate) fn spread<T: Send, R: Send>(
    first: Vec<T>,
    many: usize,
    work: impl Fn(T, &mut Vec<T>) -> R + Sync,
) -> Vec<R> {
    let pile = Mutex::new(Pile {
        waiting: first.into(),
        too_many: 0,
        is_round_over: false,
    });
    let mut results = Vec::new();
    let mut added = Vec::new();
    loop {
        let mut open = lock(&pile);
        if open.waiting.len() >= many {
            let is_vast = open.waiting.len() >= many * MAX_THREADS;
            let (threads, too_many) = if is_vast {
                (MAX_THREADS, usize::MAX)
            } else {
                (2, many * MAX_THREADS)
            };
            (open.too_many, open.is_round_over) = (too_many, false);
            drop(open);
            results.extend(on_threads(threads, &|| work_off(&pile, &work)));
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
    /// So many call for more threads than this round has.
    too_many: usize,
    /// When one thread finds nothing to do, all stop, so that none ever waits for another.
    is_round_over: bool,
}

fn work_off<T, R>(pile: &Mutex<Pile<T>>, work: impl Fn(T, &mut Vec<T>) -> R) -> Vec<R> {
    let mut results = Vec::new();
    let mut added = Vec::new();
    loop {
        let mut open = lock(pile);
        open.waiting.extend(added.drain(..));
        open.is_round_over |= open.waiting.len() >= open.too_many;
        if open.is_round_over {
            return results;
        }
        let Some(item) = open.waiting.pop_front() else {
            open.is_round_over = true;
            return results;
        };
        drop(open);
        results.push(work(item, &mut added));
    }
}

/// Runs `work` on this thread and on others, `most` in all. Asking for the number of cores takes longer than
/// starting a thread, so the second thread does it, and only if more are wanted.
fn on_threads<R: Send>(most: usize, work: &(impl Fn() -> Vec<R> + Sync)) -> Vec<R> {
    let (others, mut own) = match most {
        2 => both(work, work),
        _ => both(|| on_more_threads(most.min(*THREADS) - 1, work), work),
    };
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
            threads.extend(start::beside(scope, work));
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
        let spawned = start::beside(scope, &first);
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
        assert_eq!(super::map(&items, 3, |item| *item), items);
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
