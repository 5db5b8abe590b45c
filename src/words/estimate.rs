//! How far a count of tokens can be trusted.

use super::grammar::grouped;
use super::language::say;
use crate::syntax::tokens::Tokenizer;

pub(crate) fn caveat(tokenizer: Tokenizer) -> String {
    let name = tokenizer.name();
    match tokenizer {
        Tokenizer::Claude => say!(
            "Tokens are estimates for current Claude models, mostly within 10%.",
            "トークン数は現行の Claude モデルでの推定値で、誤差はおおむね 10% 以内です。"
        ),
        Tokenizer::Cl100k | Tokenizer::O200k => say!(
            "Tokens are {name} counts: estimates for a model whose tokenizer is not public.",
            "トークン数は {name} で数えた値で、トークナイザーが非公開のモデルでは目安です。"
        ),
    }
}

pub(super) fn for_claude(tokens: usize) -> String {
    let tokens = grouped(rounded(tokens));
    say!("about {tokens} for Claude", "Claude では約 {tokens}")
}

/// To two digits, which is all that the estimate is good for.
fn rounded(number: usize) -> usize {
    let unit = 10_usize.pow(number.max(1).ilog10().saturating_sub(1));
    (number + unit / 2) / unit * unit
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_keeps_two_digits() {
        assert_eq!(
            [0, 7, 99, 104, 995, 12_499].map(rounded),
            [0, 7, 99, 100, 1000, 12_000]
        );
    }
}
