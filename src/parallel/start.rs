//! Starts a thread on another core than this one.
//!
//! Linux may queue a new thread behind the one that made it, and leave it there for milliseconds while a core is
//! idle. That is as long as a whole run.

use std::io;
use std::thread::{self, Scope, ScopedJoinHandle};

pub(super) fn beside<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> io::Result<ScopedJoinHandle<'scope, T>> {
    let makers_core = cores::current();
    let thread = thread::Builder::new().spawn_scoped(scope, move || {
        cores::leave(makers_core);
        work()
    });
    // If it is queued here, this lets it leave.
    thread::yield_now();
    thread
}

#[cfg(target_os = "linux")]
mod cores {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    pub(super) fn current() -> usize {
        sched_getcpu()
    }

    /// Afterwards the thread may run anywhere again, and so may the programs that it starts. If there is no other
    /// core, it stays.
    pub(super) fn leave(core: usize) {
        if current() == core
            && core < CpuSet::MAX_CPU
            && let Ok(allowed) = sched_getaffinity(None)
        {
            let mut others = allowed;
            others.unset(core);
            let _ =
                sched_setaffinity(None, &others).and_then(|()| sched_setaffinity(None, &allowed));
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod cores {
    pub(super) fn current() -> usize {
        0
    }

    pub(super) fn leave(_: usize) {}
}
