//! Has lints warn where they would stop the build.
//!
//! A bundle is one crate, so its lints would also judge the libraries, and the paths that lead to them.

use super::code::Edit;
use crate::bundle::tokens::{self, is_punct, is_word};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;

pub fn soften(file: &syn::File) -> Vec<Edit> {
    let mut edits = Vec::new();
    tokens::each(file.to_token_stream(), &mut |before, token, _| {
        let hash = before.iter().nth_back(usize::from(is_punct(before.last(), '!')));
        match token {
            TokenTree::Group(body)
                if is_punct(hash, '#') && body.delimiter() == Delimiter::Bracket =>
            {
                soften_attributes(body.stream(), &mut edits);
            }
            _ => {}
        }
    });
    edits
}

fn soften_attributes(list: TokenStream, edits: &mut Vec<Edit>) {
    for pair in Vec::from_iter(list).windows(2) {
        let [name, TokenTree::Group(arguments)] = pair else { continue };
        if is_word(Some(name), "deny") || is_word(Some(name), "forbid") {
            edits.push((name.span().byte_range(), "warn".to_owned()));
        } else if is_word(Some(name), "cfg_attr") {
            soften_attributes(arguments.stream(), edits);
        }
    }
}
