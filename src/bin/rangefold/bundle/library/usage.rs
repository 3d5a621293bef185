//! Follows the values of one of the library's types through a program.
//!
//! Each use of a name that is understood is counted. Any other, such as in a macro of the program's
//! own, then shows as a name that is written more often than that.

use crate::bundle::mentions::{holes, Macros};
use crate::bundle::tokens::{self, is_word, name};
use proc_macro2::TokenTree;
use quote::ToTokens;
use std::collections::{BTreeMap, BTreeSet};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, FnArg, Item, Pat, Signature, Token, Type, UseTree};

/// What a program may do with a type.
pub struct Interface<'a> {
    pub name: &'a str,
    pub makers: Vec<String>,
    pub methods: Vec<String>,
}

/// All that `program` calls on the type. It is `None` unless each value is made by
/// `let x = Type::maker(..)`, and `x` only has the methods called on it, or is passed to a
/// parameter that is written `y: &Type<..>`, of which the same holds.
pub fn calls(interface: &Interface, program: &syn::File, macros: &Macros) -> Option<Vec<String>> {
    let mut usage = Usage {
        interface,
        macros,
        followed: [interface.name.to_owned()].into(),
        understood: BTreeMap::new(),
        takers: BTreeMap::new(),
        calls: Vec::new(),
    };
    for item in &program.items {
        if let Item::Fn(function) = item {
            usage.declare(&function.sig);
        }
    }
    if program.items.iter().any(may_hide_functions) && !usage.takers.is_empty() {
        return None;
    }
    usage.visit_file(program);

    let Usage { followed, understood, calls, .. } = usage;
    let calls = calls.into_iter().filter(|(on, _)| followed.contains(on)).map(|(_, call)| call);
    let (calls, written) = (Vec::from_iter(calls), Written::of(program));
    // The method of a trait may be chosen over the type's own, if the type meets the trait's bounds.
    let may_be_of_a_trait = |call: &String| {
        interface.methods.contains(call)
            && written.words.contains_key("trait")
            && written.functions.contains(call)
    };
    let is_complete = followed.iter().all(|word| understood.get(word) == written.words.get(word));
    (is_complete && !calls.iter().any(may_be_of_a_trait)).then_some(calls)
}

struct Usage<'a> {
    interface: &'a Interface<'a>,
    macros: &'a Macros,
    /// The type, its variables, and the functions that take it.
    followed: BTreeSet<String>,
    understood: BTreeMap<String, usize>,
    /// Which parameters of each of those functions do.
    takers: BTreeMap<String, Vec<usize>>,
    /// What each call is on, and its name.
    calls: Vec<(String, String)>,
}

impl Usage<'_> {
    fn understand(&mut self, word: &str) {
        *self.understood.entry(word.to_owned()).or_default() += 1;
    }

    fn follow(&mut self, word: &str) {
        self.understand(word);
        self.followed.insert(word.to_owned());
    }

    fn is_the_type(&self, written: &Type) -> bool {
        match written {
            Type::Reference(reference) => self.is_the_type(&reference.elem),
            Type::Path(path) => {
                path.path.segments.last().is_some_and(|last| last.ident == self.interface.name)
            }
            _ => false,
        }
    }

    /// Follows the variable that `pattern` binds, if it is just one.
    fn bind(&mut self, pattern: &Pat) {
        match pattern {
            Pat::Ident(variable) if variable.subpat.is_none() => {
                self.follow(&name(&variable.ident));
                self.understand(self.interface.name);
            }
            Pat::Type(typed) if self.is_the_type(&typed.ty) => {
                self.understand(self.interface.name);
                self.bind(&typed.pat);
            }
            _ => {}
        }
    }

    fn declare(&mut self, function: &Signature) {
        let mut positions = Vec::new();
        for (position, input) in function.inputs.iter().enumerate() {
            match input {
                FnArg::Typed(typed) if self.is_the_type(&typed.ty) => self.bind(&typed.pat),
                _ => continue,
            }
            positions.push(position);
        }
        if !positions.is_empty() && self.takers.insert(name(&function.ident), positions).is_none() {
            self.follow(&name(&function.ident));
        }
    }

    /// The `maker` of `path::Type::maker(..)`.
    fn maker(&self, value: &Expr) -> Option<String> {
        let Expr::Call(call) = value else { return None };
        let Expr::Path(function) = &*call.func else { return None };
        let mut segments = function.path.segments.iter().rev().map(|segment| name(&segment.ident));
        let (maker, owner) = (segments.next()?, segments.next()?);
        (owner == self.interface.name && self.interface.makers.contains(&maker)).then_some(maker)
    }
}

impl Visit<'_> for Usage<'_> {
    fn visit_use_name(&mut self, import: &syn::UseName) {
        if import.ident == self.interface.name {
            self.understand(self.interface.name);
        }
    }

    fn visit_local(&mut self, local: &syn::Local) {
        if let Some(maker) = local.init.as_ref().and_then(|init| self.maker(&init.expr)) {
            self.bind(&local.pat);
            self.calls.push((self.interface.name.to_owned(), maker));
        }
        visit::visit_local(self, local);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        let method = name(&call.method);
        if let Some(on) = word(&call.receiver).filter(|_| self.interface.methods.contains(&method))
        {
            self.understand(&on);
            self.calls.push((on, method));
        }
        visit::visit_expr_method_call(self, call);
    }

    fn visit_expr_call(&mut self, call: &syn::ExprCall) {
        let passed = word(&call.func).and_then(|function| {
            let arguments = self.takers.get(&function)?.iter().map(|&at| word(call.args.get(at)?));
            arguments.chain([Some(function.clone())]).collect::<Option<Vec<_>>>()
        });
        passed.iter().flatten().for_each(|word| self.follow(word));
        visit::visit_expr_call(self, call);
    }

    /// The standard macros evaluate their arguments, as a function would.
    fn visit_macro(&mut self, call: &syn::Macro) {
        if call.path.get_ident().is_some_and(|called| !self.macros.contains_key(&name(called))) {
            let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
            arguments.iter().flatten().for_each(|argument| self.visit_expr(argument));
        }
    }
}

/// The `x` of `x`, `&x` or `&mut x`.
fn word(value: &Expr) -> Option<String> {
    match value {
        Expr::Reference(reference) => word(&reference.expr),
        Expr::Path(path) => path.path.get_ident().map(name),
        _ => None,
    }
}

/// Whether a glob inside `item` may give the name of a function at the root another meaning.
fn may_hide_functions(item: &Item) -> bool {
    struct Globs(bool);
    impl Visit<'_> for Globs {
        fn visit_use_path(&mut self, step: &syn::UsePath) {
            let is_parents = step.ident == "super" && matches!(*step.tree, UseTree::Glob(_));
            if !is_parents && step.ident != "rangefold" {
                visit::visit_use_path(self, step);
            }
        }

        fn visit_use_glob(&mut self, _: &syn::UseGlob) {
            self.0 = true;
        }
    }
    let mut globs = Globs(false);
    globs.visit_item(item);
    globs.0 && !matches!(item, Item::Use(_))
}

#[derive(Default)]
struct Written {
    /// How often each is, in the code or in a hole of a format string.
    words: BTreeMap<String, usize>,
    functions: BTreeSet<String>,
}

impl Written {
    fn of(program: &syn::File) -> Self {
        let mut written = Self::default();
        tokens::each(program.to_token_stream(), &mut |before, token, _| {
            let words = match token {
                TokenTree::Ident(word) => vec![name(word)],
                TokenTree::Literal(literal) => holes(literal),
                _ => Vec::new(),
            };
            if is_word(before.last(), "fn") {
                written.functions.extend(words.clone());
            }
            words.into_iter().for_each(|word| *written.words.entry(word).or_default() += 1);
        });
        written
    }
}
