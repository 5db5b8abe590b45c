//! Whether Gemini CLI trusts the start folder.

use std::path::{Path, PathBuf};

use super::names::{RESTRICTED_VARIABLE, TRUST_VARIABLE, TRUSTED_FOLDERS, user_folder};
use crate::agents::conversation::{Reason, Start, Switch, Turn};
use crate::agents::shared::settings::{self, OnFlaw};
use crate::scan::paths;
use crate::syntax::json::Dialect;

pub(super) const UNTRUSTED: Reason = Reason::SwitchedOff(Switch::Untrusted {
    command: "/permissions",
});
/// There it writes and compares paths in lower case.
const FOLDS_CASE: bool = cfg!(any(windows, target_os = "macos"));

pub(super) fn is_trusted(start: Start, asks_for_trust: bool, turn: &mut Turn) -> bool {
    let place = start.view.place();
    match (
        place.variable(RESTRICTED_VARIABLE),
        place.variable(TRUST_VARIABLE),
    ) {
        (Some("true"), _) | (_, Some("false")) => false,
        (_, Some("true")) => true,
        // A machine without the list, as in CI, counts as trusting.
        _ => !asks_for_trust || listed(start, turn).unwrap_or(true),
    }
}

/// Of the rules that cover the folder, the longest key wins [trust-longest-rule].
fn listed(start: Start, turn: &mut Turn) -> Option<bool> {
    let path = user_folder(start.view.place())?.join(TRUSTED_FOLDERS);
    let list = settings::open(start.view, turn, &path, OnFlaw::Stops)?
        .json(Dialect::Comments)
        .value;
    let (mut longest, mut is_trusted) = (0, false);
    for (key, level) in list.as_object().into_iter().flatten() {
        let named = start.view.real(&paths::join(start.folder, key));
        let covered = if level == "TRUST_PARENT" {
            paths::parent(&named)
        } else {
            &named
        };
        if key.len() >= longest && paths::within(&comparable(start.folder), &comparable(covered)) {
            longest = key.len();
            is_trusted = level == "TRUST_FOLDER" || level == "TRUST_PARENT";
        }
    }
    Some(is_trusted)
}

fn comparable(path: &Path) -> PathBuf {
    if FOLDS_CASE {
        path.to_string_lossy().to_lowercase().into()
    } else {
        path.to_owned()
    }
}
