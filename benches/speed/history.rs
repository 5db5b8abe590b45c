//! A long history, in the form that `git fast-import` reads.

use std::fmt::Write;

use crate::inputs::{Shape, source_file};
use crate::prose::Random;

/// Commits on top of `HEAD`. Each edits three files, and every tenth deletes the file that the one before it made.
pub(crate) fn commits(count: usize, shape: Shape, branch: &str) -> Result<String, std::fmt::Error> {
    let mut random = Random(count as u64);
    let mut stream = format!("reset {branch}\nfrom {branch}^0\n");
    for number in 0..count {
        let time = 1_700_000_000 + number;
        writeln!(
            stream,
            "commit {branch}\ncommitter bench <bench@example.com> {time} +0000\ndata 0"
        )?;
        let mut edited = vec![];
        for _ in 0..3 {
            edited.push(source_file(random.below(shape.files)));
        }
        // The rules cite some of these.
        let passing = source_file(shape.files + number / 10 % shape.files);
        match number % 10 {
            8 => edited.push(passing),
            9 => writeln!(stream, "D {passing}")?,
            _ => {}
        }
        for path in edited {
            writeln!(
                stream,
                "M 100644 inline {path}\ndata <<END\nexport const n = {number};\nEND"
            )?;
        }
    }
    Ok(stream)
}
