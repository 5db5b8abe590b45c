//! Daemons, which leave the agent's process group. Linux can make them our children once their parents are gone.

use std::{fs, io};

use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
};

pub(super) fn adopt() -> io::Result<()> {
    Ok(set_child_subreaper(Some(getpid()))?)
}

/// No other program runs while the agent does, so every child that is left descends from it.
pub(super) fn end_all() {
    // Ending one generation hands us the next.
    loop {
        let mut ended_any = false;
        for child in children() {
            ended_any |= end(child).is_ok();
        }
        if !ended_any {
            return;
        }
    }
}

fn end(child: Pid) -> io::Result<()> {
    kill_process(child, Signal::KILL)?;
    waitpid(Some(child), WaitOptions::empty())?;
    Ok(())
}

fn children() -> Vec<Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| as_child(&entry)).collect()
}

fn as_child(entry: &fs::DirEntry) -> Option<Pid> {
    let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
    let stat = fs::read(entry.path().join("stat")).ok()?;
    let parent = parent_in(&String::from_utf8_lossy(&stat))?;
    (parent == std::process::id()).then_some(pid)
}

/// The state and the parent follow the program's name, which is in brackets and may hold anything.
fn parent_in(stat: &str) -> Option<u32> {
    let (_, fields) = stat.rsplit_once(')')?;
    fields.split_whitespace().nth(1)?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_programs_name_cannot_pass_for_its_parent() {
        assert_eq!(parent_in("7 (a) S 1 (b) S 42 7 7"), Some(42));
    }
}
