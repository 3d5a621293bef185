//! Warns of what a file takes from outside itself, and that a bundle will lack.

use super::code::Code;
use crate::bundle::tokens::{self, is_punct, is_word};
use crate::streams::tell;
use proc_macro2::{Span, TokenTree};
use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{ItemMod, Macro, Meta};

pub fn warn_of(code: &Code) {
    let mut strays = Strays(Vec::new());
    strays.visit_file(&code.file);
    tokens::each(code.file.to_token_stream(), &mut |_, token, after| {
        let TokenTree::Ident(called) = token else { return };
        let cause = match &called.to_string()[..] {
            "include" | "include_str" | "include_bytes" => {
                "the included file is not bundled, so a judge will not find it"
            }
            "env" => "this variable is read when the program is built, and a judge may not set it",
            _ => return,
        };
        if matches!(after, [bang, TokenTree::Group(_), ..] if is_punct(Some(bang), '!')) {
            strays.0.push((called.span(), cause));
        }
    });
    strays.0.sort_by_key(|(span, _)| span.start());
    for (span, cause) in strays.0 {
        tell(format_args!("warning: {}: {cause}", code.place(span)));
    }
}

/// Whether an attribute is a `cfg_attr` with a `path`, which only the judge's compiler can settle.
pub fn may_set_path(attribute: &Meta) -> bool {
    let mut found = false;
    tokens::each(attribute.to_token_stream(), &mut |_, token, after| {
        found |= is_word(Some(token), "path") && is_punct(after.first(), '=');
    });
    found && attribute.path().is_ident("cfg_attr")
}

/// Where each is, and what to say of it.
struct Strays(Vec<(Span, &'static str)>);

impl Visit<'_> for Strays {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        if module.attrs.iter().any(|attr| may_set_path(&attr.meta)) {
            let cause = "a module whose path is under cfg_attr is not bundled; \
                         declare it once for each path, under #[cfg] and #[path]";
            self.0.push((module.ident.span(), cause));
        }
        visit::visit_item_mod(self, module);
    }

    fn visit_macro(&mut self, call: &Macro) {
        tokens::each(call.tokens.clone(), &mut |_, token, after| {
            let name = &after[usize::from(is_punct(after.first(), '$'))..];
            if is_word(Some(token), "mod") && is_punct(name.get(1), ';') {
                let cause =
                    "a module that a macro declares is not bundled; declare it outside the macro";
                self.0.push((token.span(), cause));
            }
        });
    }
}
