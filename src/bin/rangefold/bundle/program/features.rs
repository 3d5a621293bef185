//! Turns on the package's default features, of which a judge's compiler knows nothing.

use super::code::{Code, Edit};
use crate::bundle::tokens::{self, is_punct};
use crate::streams::tell;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::BTreeSet;
use syn::Lit;

/// Puts `all()`, which always holds, in place of each test for a feature that is `on`.
pub fn turn_on(code: &Code, on: &BTreeSet<&str>) -> Vec<Edit> {
    let mut features = Features { on, edits: Vec::new(), has_open_test: false };
    tokens::each(code.file.to_token_stream(), &mut |before, token, _| {
        let called = &before[..before.len() - usize::from(is_punct(before.last(), '!'))];
        if let ([.., TokenTree::Ident(name)], TokenTree::Group(tests)) = (called, token) {
            if name == "cfg" || name == "cfg_attr" || name == "cfg_select" {
                features.settle(tests.stream());
            }
        }
    });
    if features.has_open_test && !on.is_empty() {
        tell(format_args!(
            "warning: {}: a macro is given the test of a cfg, so a default feature in it will be off; \
             write the test out",
            code.path.display()
        ));
    }
    features.edits
}

struct Features<'a> {
    on: &'a BTreeSet<&'a str>,
    edits: Vec<Edit>,
    has_open_test: bool,
}

impl Features<'_> {
    fn settle(&mut self, tests: TokenStream) {
        let tests = Vec::from_iter(tests);
        for at in 0..tests.len() {
            match &tests[at..] {
                [TokenTree::Ident(key), _, TokenTree::Literal(value), ..] if key == "feature" => {
                    if matches!(Lit::new(value.clone()), Lit::Str(name) if self.on.contains(&name.value()[..]))
                    {
                        let bytes = key.span().byte_range().start..value.span().byte_range().end;
                        self.edits.push((bytes, "all()".to_owned()));
                    }
                }
                [TokenTree::Ident(name), TokenTree::Group(parts), ..]
                    if name == "all" || name == "any" || name == "not" =>
                {
                    self.settle(parts.stream());
                }
                rest => self.has_open_test |= is_punct(rest.first(), '$'),
            }
        }
    }
}
