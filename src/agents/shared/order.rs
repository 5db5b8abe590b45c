//! JavaScript's `localeCompare`, by which several agents sort.

use icu_collator::Collator;
use icu_locale_core::Locale;

use crate::scan::Place;

/// Node takes the locale from the environment [sort-locale-japanese]. Equal names keep their order.
pub(crate) fn sort<T>(place: &Place, items: &mut [T], name: impl Fn(&T) -> &str) {
    if items.len() < 2 {
        return;
    }
    let written = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .iter()
        .find_map(|variable| place.variable(variable));
    let tag = written
        .and_then(|written| written.split(['.', '@']).next())
        .unwrap_or_default()
        .replace('_', "-");
    let locale = Locale::try_from_str(&tag).unwrap_or(Locale::UNKNOWN);
    if let Ok(collator) = Collator::try_new(locale.into(), Default::default()) {
        items.sort_by(|one, other| collator.compare(name(one), name(other)));
    }
}
