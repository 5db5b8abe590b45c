//! Failures of the disk and of git, and text that is quoted from a file.

use std::io::ErrorKind;

use crate::scan::{Error, Fault, Quote};

const UNSHALLOW: &str = "run `git fetch --unshallow`, or check out with `fetch-depth: 0`";

pub(crate) fn quoted(quote: &Quote) -> String {
    match quote {
        Quote::Text(text) => format!("`{text}`"),
        Quote::Clipped(text) => format!("`{text}…`"),
        Quote::Withheld => "`…`".to_owned(),
    }
}

/// A clause about a path that was just named.
pub(crate) fn fault(fault: &Fault) -> String {
    match fault {
        Fault::Missing => "no file has this name".to_owned(),
        Fault::Dangling => "it links to a file that does not exist".to_owned(),
        Fault::Loop => "its links form a loop".to_owned(),
        Fault::IsFolder => "it is a folder".to_owned(),
        Fault::Special => "it is a pipe, socket or device".to_owned(),
        Fault::TooLarge => "it is over rulelint's limit of 16 MiB".to_owned(),
        Fault::NameNotUtf8 => "its name is not UTF-8".to_owned(),
        Fault::Io(kind) => kind.to_string(),
        Fault::Git(cause) => error(cause),
    }
}

pub(crate) fn error(error: &Error) -> String {
    match error {
        Error::NoRepository => {
            "the start folder is not in a git repository, so there is no revision to compare with"
                .to_owned()
        }
        Error::CannotRunGit(ErrorKind::NotFound) => {
            "cannot find git; install it, or add its folder to PATH".to_owned()
        }
        Error::CannotRunGit(kind) => format!("cannot run git: {kind}"),
        Error::GitFailed { command, said } => {
            format!("`git {command}` failed{}", gits_words(said))
        }
        Error::UnknownRevision {
            revision,
            is_shallow: true,
        } => format!("this is a shallow clone, and `{revision}` is not in it; {UNSHALLOW}"),
        Error::UnknownRevision { revision, .. } => format!(
            "git knows no revision `{revision}`; name a branch, tag or commit, and fetch it first if it is remote"
        ),
        Error::NoMergeBase {
            one,
            other,
            is_shallow: true,
        } => format!(
            "this is a shallow clone, and the commit at which `{one}` and `{other}` parted is not in it; {UNSHALLOW}"
        ),
        Error::NoMergeBase { one, other, .. } => format!(
            "`{one}` and `{other}` have no commit in common; compare them with `{one}..{other}`"
        ),
        Error::MissingFile { way, said } => format!(
            "git cannot read {way} at that revision, and rulelint never fetches; in a partial clone, \
             fetch the file first with `git show REVISION:{way}`{}",
            gits_words(said)
        ),
        Error::MissingSubmodule { way, said } => format!(
            "git cannot read the submodule {way} at that revision; run `git fetch` in it, with \
             `--unshallow` if it is shallow{}",
            gits_words(said)
        ),
        Error::Unreadable { path, fault: cause } => format!(
            "cannot tell which files git tracks or ignores, because {} cannot be read: {}",
            path.display(),
            fault(cause)
        ),
    }
}

/// On one line, so that no line of git's can pass for a command to a CI runner.
fn gits_words(said: &str) -> String {
    if said.is_empty() {
        return String::new();
    }
    let words: Vec<&str> = said.split_whitespace().collect();
    format!(". git says: {}", words.join(" "))
}
