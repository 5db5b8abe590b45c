//! Every item of one agent, in the order in which `list` gives them.

use crate::plan::{Item, Plan};
use crate::syntax::tokens::Tokenizer;

#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub item: &'a Item,
    /// The item whose fate this one's text has: itself, unless the file is sent by another path.
    pub effective: &'a Item,
    pub tokens: usize,
    /// For an item that is listed: what its text adds when it is called.
    pub body_tokens: Option<usize>,
}

impl<'a> Row<'a> {
    pub(crate) fn sent_as(self) -> Option<&'a Item> {
        (self.effective.path != self.item.path).then_some(self.effective)
    }
}

/// Those of the launch in prompt order, then those on demand, then the others.
pub(crate) fn rows(plan: &Plan, tokenizer: Tokenizer) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    for (item, tokens) in plan.at_launch(tokenizer) {
        rows.push(Row {
            item,
            effective: item,
            tokens,
            body_tokens: body_tokens(item, tokenizer),
        });
    }
    let mut rest: Vec<&Item> = plan
        .items
        .iter()
        .filter(|item| !item.is_at_launch())
        .collect();
    rest.sort_by_key(|item| !item.loads());
    for item in rest {
        let (effective, tokens) = (plan.effective(item), item.tokens(tokenizer));
        rows.push(Row {
            item,
            effective,
            tokens,
            body_tokens: body_tokens(item, tokenizer),
        });
    }
    rows
}

fn body_tokens(item: &Item, tokenizer: Tokenizer) -> Option<usize> {
    item.is_listed().then(|| item.body_tokens(tokenizer))
}
