//! Drops the items that `main` cannot reach. It goes by names alone, so it errs towards keeping.

use super::items::{formatted_names, group, is, Item};
use proc_macro2::{Delimiter, Group, Punct, Spacing, TokenTree};
use std::collections::HashSet;

type Names = HashSet<String>;

pub fn reachable_from_main(mut items: Vec<Item>) -> Vec<Item> {
    let mut reach = Reach { ours: Names::new(), mentioned: Names::from(["main".to_owned()]) };
    collect_types(&items, &mut reach.ours);
    loop {
        let before = reach.mentioned.len();
        reach.spread(&items, false);
        if reach.mentioned.len() == before {
            reach.retain(&mut items, false);
            return items;
        }
    }
}

fn collect_types(items: &[Item], types: &mut Names) {
    for item in items {
        match &item.keyword()[..] {
            "struct" | "enum" | "trait" => types.extend(item.name()),
            "mod" => collect_types(item.members.as_deref().unwrap_or_default(), types),
            _ => {}
        }
    }
}

fn collect_words(tokens: impl IntoIterator<Item = TokenTree>, words: &mut Names) {
    for token in tokens {
        match token {
            TokenTree::Ident(word) => drop(words.insert(word.to_string())),
            TokenTree::Group(group) => collect_words(group.stream(), words),
            TokenTree::Literal(text) => words.extend(formatted_names(&text)),
            TokenTree::Punct(_) => {}
        }
    }
}

struct Reach {
    /// The types and traits that the source defines.
    ours: Names,
    /// Every word in the items reached so far.
    mentioned: Names,
}

impl Reach {
    /// `required` is for the members of an `impl` of someone else's trait.
    fn keeps(&self, item: &Item, required: bool) -> bool {
        match &item.keyword()[..] {
            "mod" | "use" => true,
            "impl" => {
                // Its generic parameters' bounds become reachable with it, not before it.
                let mut depth = 0;
                let target = item.head.iter().skip(1).skip_while(|&token| {
                    depth += i32::from(is(Some(token), "<")) - i32::from(is(Some(token), ">"));
                    depth > 0
                });
                target
                    .map(TokenTree::to_string)
                    .all(|word| !self.ours.contains(&word) || self.mentioned.contains(&word))
            }
            _ => required || item.name().is_none_or(|name| self.mentioned.contains(&name)),
        }
    }

    fn implements_foreign_trait(&self, item: &Item) -> bool {
        let Some(end) = item.head.iter().position(|token| is(Some(token), "for")) else {
            return false;
        };
        !item.head[..end].iter().any(|token| self.ours.contains(&token.to_string()))
            || is(item.head.get(1), "From")
    }

    fn spread(&mut self, items: &[Item], required: bool) {
        for item in items {
            if item.keyword() != "use" && self.keeps(item, required) {
                collect_words(item.head.iter().cloned(), &mut self.mentioned);
                self.spread(
                    item.members.as_deref().unwrap_or_default(),
                    self.implements_foreign_trait(item),
                );
            }
        }
    }

    fn retain(&self, items: &mut Vec<Item>, required: bool) {
        items.retain_mut(|item| {
            let (kept, foreign, keyword) =
                (self.keeps(item, required), self.implements_foreign_trait(item), item.keyword());
            if let Some(members) = &mut item.members {
                self.retain(members, foreign);
            }
            match (&keyword[..], &item.members) {
                ("use", _) => self.trim_import(&mut item.head),
                ("mod", Some(members)) => members.iter().any(|member| member.keyword() != "use"),
                _ => kept,
            }
        });
    }

    /// Leaves only mentioned names in `use path::{a, b};` or `use path::a;`. False if that is none.
    fn trim_import(&self, head: &mut [TokenTree]) -> bool {
        let is_wanted = |name: Option<&TokenTree>| {
            name.is_some_and(|name| self.mentioned.contains(&name.to_string()))
        };
        // The standard library's traits are used without being named.
        let is_standard = is(head.get(1), "std");
        let [.., last, _] = head else { return true };
        let Some(list) = group(Some(last), Delimiter::Brace).filter(|_| !is_standard) else {
            return is_standard || is_wanted(Some(last));
        };
        let list: Vec<TokenTree> = list.into_iter().collect();
        let wanted = list.split(|token| is(Some(token), ",")).filter(|path| is_wanted(path.last()));
        let wanted =
            wanted.collect::<Vec<_>>().join(&TokenTree::from(Punct::new(',', Spacing::Alone)));
        *last = Group::new(Delimiter::Brace, wanted.iter().cloned().collect()).into();
        !wanted.is_empty()
    }
}
