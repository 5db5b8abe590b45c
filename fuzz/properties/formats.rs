//! What must hold for any bytes in git's own files, in those that users store, and on the server's input.

use std::fs;
use std::path::Path;

use rulelint::analysis::Options;
use rulelint::cases::make_git_folder;
use rulelint::config::{Baseline, Config, Mistake};
use rulelint::scan::{Edits, Environment, Origin, Place, View};
use tempfile::TempDir;

#[allow(dead_code)]
#[path = "../../src/lsp/transport.rs"]
mod transport;

/// A repository with two sound files and `files`. git is not on the `PATH`, since it can hang on a damaged index.
fn repository(files: &[(&str, &[u8])]) -> (TempDir, View) {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    make_git_folder(&root.join(".git")).unwrap();
    fs::create_dir(root.join("docs")).unwrap();
    fs::write(root.join("docs/a.md"), "Text.\n").unwrap();
    fs::write(root.join(".gitignore"), "*.md\n").unwrap();
    for (path, bytes) in files {
        fs::write(root.join(path), bytes).unwrap();
    }
    let environment = Environment::from([
        ("HOME".into(), root.into()),
        ("PATH".into(), root.into()),
        ("GIT_CONFIG_NOSYSTEM".into(), "1".into()),
    ]);
    let view = View::of_disk(Place::new(root, environment, false).unwrap());
    (folder, view)
}

fn origins_are_consistent(view: &View) {
    view.tree();
    view.absent_files();
    for way in ["docs", "docs/a.md", "DOCS/b.md", "設計/é.md"] {
        let path = view.place().start.join(way);
        view.is_tracked_as_link(&path);
        assert_eq!(
            view.origin(&path) == Origin::Ignored,
            view.is_personal(&path),
            "{way}"
        );
    }
}

pub(super) fn git_index(bytes: &[u8]) {
    let config = b"[core]\nignoreCase\nprecomposeUnicode\nsymlinks = false\n";
    let (_folder, view) = repository(&[(".git/index", bytes), (".git/config", config)]);
    origins_are_consistent(&view);
}

pub(super) fn git_config(bytes: &[u8]) {
    let (_folder, view) = repository(&[(".git/config", bytes)]);
    origins_are_consistent(&view);
}

fn read_as<T>(
    bytes: &[u8],
    read: fn(&View, &Path) -> Result<T, Box<Mistake>>,
) -> Option<(T, View)> {
    let folder = tempfile::tempdir().unwrap();
    let empty = View::of_disk(Place::new(folder.path(), Default::default(), false).unwrap());
    let path = empty.place().start.join("stored.yaml");
    let view = empty.with_edits(&Edits::from([(path.clone(), Some(bytes.to_vec()))]));
    Some((read(&view, &path).ok()?, view))
}

/// Whatever can be read can be written, and read back the same.
pub(super) fn baseline(bytes: &[u8]) {
    let Some((first, _)) = read_as(bytes, Baseline::read) else {
        return;
    };
    let written = first.to_yaml().unwrap();
    let again = read_as(written.as_bytes(), Baseline::read);
    assert_eq!(
        again.map(|(again, _)| again.to_yaml().unwrap()),
        Some(written)
    );
}

pub(super) fn config(bytes: &[u8]) {
    let Some((config, view)) = read_as(bytes, Config::read) else {
        return;
    };
    let path = view.place().start.join("stored.yaml");
    if let Ok(options) = Options::new(&view, &config, Some(&path), &[]) {
        assert_eq!(options.configured.is_empty(), config.agents.is_empty());
    }
}

/// A sound frame comes through as one, whatever its body, and leaves the next whole. Bare bytes come to an end.
pub(super) fn frames(bytes: &[u8]) {
    let header = format!("Content-Length: {}\r\n\r\n", bytes.len());
    let framed = [header.as_bytes(), bytes].concat();
    assert_eq!(count_frames(&framed.repeat(2)), 2);
    assert!(count_frames(bytes) <= bytes.len());
}

fn count_frames(mut input: &[u8]) -> usize {
    let mut count = 0;
    while transport::read(&mut input).unwrap().is_some() {
        count += 1;
    }
    count
}
