//! Which rule a line is charged to when several hold it.

use rustc_hash::FxHashMap;

use super::lines::{Counts, LineId};

/// By how much each line's count is above the prediction; negative if it is below. No entry is 0.
pub(super) type Excess = FxHashMap<LineId, isize>;

/// A rule in one step.
pub(super) struct Suspect<'a> {
    pub(super) known: &'a Counts,
    pub(super) predicted: Counts,
}

/// Compared field by field.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Guilt {
    share_astray: f64,
    /// Of two files with one text, a second copy is more likely the one that was not expected.
    is_unexpected: bool,
}

#[derive(Clone, Copy)]
struct Charge {
    suspect: usize,
    guilt: Guilt,
}

/// Each suspect's share of `excess`. A line goes to the suspect that has most of its lines astray.
pub(super) fn share_out(excess: &Excess, suspects: &[Suspect]) -> Vec<Excess> {
    let mut charges: FxHashMap<LineId, Charge> = FxHashMap::default();
    for (index, suspect) in suspects.iter().enumerate() {
        // Only what was predicted can be missing.
        for (sign, lines) in [(1, suspect.known), (-1, &suspect.predicted)] {
            let astray = astray(lines, excess, sign);
            let charge = Charge {
                suspect: index,
                guilt: Guilt {
                    share_astray: astray.len() as f64 / lines.len() as f64,
                    is_unexpected: suspect.predicted.is_empty(),
                },
            };
            for id in astray {
                let standing = charges.entry(id).or_insert(charge);
                if standing.guilt < charge.guilt {
                    *standing = charge;
                }
            }
        }
    }
    let mut shares = vec![Excess::default(); suspects.len()];
    for (id, charge) in charges {
        shares[charge.suspect].insert(id, excess[&id]);
    }
    shares
}

/// Those of `lines` whose excess has this sign.
fn astray(lines: &Counts, excess: &Excess, sign: isize) -> Vec<LineId> {
    lines
        .keys()
        .copied()
        .filter(|id| excess.get(id).is_some_and(|more| more.signum() == sign))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The suspect that is charged with line 0, which is in both. Only the first is predicted.
    fn charged(first: &[LineId], second: &[LineId], more: isize) -> Option<usize> {
        let first: Counts = first.iter().map(|&id| (id, 1)).collect();
        let second: Counts = second.iter().map(|&id| (id, 1)).collect();
        let suspects = [
            Suspect {
                known: &first,
                predicted: first.clone(),
            },
            Suspect {
                known: &second,
                predicted: Counts::default(),
            },
        ];
        let shares = share_out(&Excess::from_iter([(0, more)]), &suspects);
        shares.iter().position(|share| !share.is_empty())
    }

    #[test]
    fn an_extra_line_goes_to_the_rule_that_it_explains_best() {
        assert_eq!(charged(&[0], &[0, 1], 1), Some(0));
    }

    #[test]
    fn of_equal_rules_the_unexpected_one_has_the_extra_line() {
        assert_eq!(charged(&[0], &[0], 1), Some(1));
    }

    #[test]
    fn only_a_predicted_line_can_be_missing() {
        assert_eq!(charged(&[0, 1], &[0], -1), Some(0));
    }
}
