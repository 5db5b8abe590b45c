//! Which lines differ between two texts.
//!
//! It calls one algorithm of `similar`, on one type. The crate's handier functions compile every algorithm many times
//! over, which takes longer than any other dependency.

use std::ops::Range;

use similar::algorithms::{Capture, Compact, Replace, myers};
use similar::{ChangeTag, DiffOp};

/// The runs that are kept, removed, added or replaced, in order.
pub fn between(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let mut runs = Compact::new(Replace::new(Capture::new()), old, new);
    let Ok(()) = myers::diff(&mut runs, old, 0..old.len(), new, 0..new.len());
    runs.into_inner().into_inner().into_ops()
}

/// The hunks of a unified diff, with `context` lines around each change.
pub fn unified(old: &str, new: &str, context: usize) -> String {
    let [old, new] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let mut out = String::new();
    for hunk in similar::group_diff_ops(between(&old, &new), context) {
        let (Some(first), Some(last)) = (hunk.first(), hunk.last()) else {
            continue;
        };
        let before = extent(first.old_range().start..last.old_range().end);
        let after = extent(first.new_range().start..last.new_range().end);
        out += &format!("@@ -{before} +{after} @@\n");
        for change in hunk.iter().flat_map(|run| run.iter_changes(&old, &new)) {
            out.push(match change.tag() {
                ChangeTag::Equal => ' ',
                ChangeTag::Delete => '-',
                ChangeTag::Insert => '+',
            });
            out += change.value();
            if !out.ends_with('\n') {
                out += "\n\\ No newline at end of file\n";
            }
        }
    }
    out
}

fn extent(lines: Range<usize>) -> String {
    match lines.len() {
        0 => format!("{},0", lines.start),
        1 => format!("{}", lines.end),
        count => format!("{},{count}", lines.start + 1),
    }
}

#[cfg(test)]
mod tests {
    use super::unified;

    #[test]
    fn distant_changes_get_a_hunk_each() {
        assert_eq!(
            unified("a\nb\nc\nd\ne\n", "x\nb\nc\nd\n", 1),
            "@@ -1,2 +1,2 @@\n-a\n+x\n b\n@@ -4,2 +4 @@\n d\n-e\n"
        );
    }

    #[test]
    fn a_new_file_without_a_last_line_end() {
        assert_eq!(
            unified("", "a", 1),
            "@@ -0,0 +1 @@\n+a\n\\ No newline at end of file\n"
        );
    }
}
