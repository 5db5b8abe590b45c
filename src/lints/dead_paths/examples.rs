//! Files that a scope matches.

use crate::agents::conversation::Scope;
use crate::scan::{View, search};
use crate::syntax::matcher::Matcher;

/// For each matcher, a file that it matches from one of the scope's bases.
pub(super) fn find(view: &View, wanted: &[(&Scope, &Matcher)]) -> Vec<Option<String>> {
    let mut queries = Vec::new();
    for &(scope, matcher) in wanted {
        queries.extend(scope.bases().map(|base| (base, matcher)));
    }
    let mut answers = search::first_matches(view.tree(), &queries).into_iter();
    let mut examples = Vec::new();
    for (scope, _) in wanted {
        let mut example = None;
        for _ in scope.bases() {
            example = example.or(answers.next().flatten());
        }
        examples.push(example);
    }
    examples
}

/// Whether it matches a file that git has and this checkout leaves out.
pub(super) fn is_absent(view: &View, scope: &Scope) -> bool {
    view.absent_files()
        .iter()
        .any(|path| scope.matches(path.as_ref()))
}
