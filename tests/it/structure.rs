//! No files import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::support::in_repository;

/// A module, or an item in one, from its crate's root.
type Route = Vec<String>;

#[derive(Default)]
struct Module {
    file: PathBuf,
    /// What each name that it has from a `use` stands for.
    names: BTreeMap<String, Route>,
    globs: Vec<Route>,
    /// Every path in its code, macros included. A name from a `use` counts where it is used, so a re-export does not.
    paths: Vec<Route>,
}

impl Module {
    fn read(&mut self, code: TokenStream) {
        let tokens: Vec<TokenTree> = code.into_iter().collect();
        let is = |at: usize, word: &str| matches!(tokens.get(at), Some(it) if !matches!(it, TokenTree::Group(_)) && it.to_string() == word);
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            match token {
                TokenTree::Group(group) => self.read(group.stream()),
                // The word is also that of a bound, and of an element of SVG.
                TokenTree::Ident(word) if word == "use" && !is(at + 1, "<") && !is(at + 1, ".") && !is(at + 2, "=") => {
                    let end = (at..tokens.len()).find(|&end| is(end, ";")).unwrap();
                    self.read_use(&[], &tokens[at + 1..end]);
                    at = end;
                }
                // Its `super` is the file itself.
                TokenTree::Ident(word) if word == "mod" && !is(at + 2, ";") => at += 2,
                TokenTree::Ident(word) if at > 1 && is(at - 1, ":") && is(at - 2, ":") => {
                    self.paths.last_mut().unwrap().push(word.to_string())
                }
                TokenTree::Ident(word) if at == 0 || !is(at - 1, ".") => self.paths.push(vec![word.to_string()]),
                _ => {}
            }
            at += 1;
        }
    }

    fn read_use(&mut self, prefix: &[String], tree: &[TokenTree]) {
        let words = tree.iter().filter(|it| matches!(it, TokenTree::Ident(_))).map(ToString::to_string);
        let mut route: Route = prefix.iter().cloned().chain(words.take_while(|word| word != "as")).collect();
        route.pop_if(|last| last == "self");
        match tree.last() {
            Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => {
                let inside: Vec<TokenTree> = group.stream().into_iter().collect();
                inside.split(|it| it.to_string() == ",").for_each(|tree| self.read_use(&route, tree));
            }
            Some(TokenTree::Punct(_)) => self.globs.push(route),
            Some(name) if name.to_string() == "self" => drop(self.names.insert(route[route.len() - 1].clone(), route)),
            Some(name) => drop(self.names.insert(name.to_string(), route)),
            None => {}
        }
    }
}

#[derive(Default)]
struct Crate(BTreeMap<Route, Module>);

impl Crate {
    fn add(&mut self, route: Route, file: PathBuf, code: &str) {
        let mut module = Module { file, ..Module::default() };
        module.read(code.parse().unwrap());
        self.0.insert(route, module);
    }

    fn add_folder(&mut self, folder: &Path, route: &[String]) {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let mut route = [route, &[path.file_stem().unwrap().to_string_lossy().into()]].concat();
            if path.is_dir() {
                self.add_folder(&path, &route);
            } else if path.extension().is_some_and(|ending| ending == "rs") {
                route.pop_if(|last| ["mod", "lib", "main"].contains(&last.as_str()));
                self.add(route, path.clone(), &std::fs::read_to_string(path).unwrap());
            }
        }
    }

    /// The module that defines the item at a path, as that is written in `from`. A bare module is no item.
    fn home(&self, from: &[String], path: &[String]) -> Option<Route> {
        let (module, (first, rest)) = (self.0.get(from)?, path.split_first()?);
        let child = [from, &path[..1]].concat();
        let globs = module.globs.iter().filter_map(|glob| self.module_at(from, glob));
        let mut sources = globs.filter(|source| self.0[source].paths.windows(2).any(|pair| defines(pair, first)));
        match (first.as_str(), module.names.get(first)) {
            ("crate", _) => self.home(&[], rest),
            ("super", _) => self.home(&from[..from.len().checked_sub(1)?], rest),
            ("self", _) => self.home(from, rest),
            _ if !rest.is_empty() && self.0.contains_key(&child) => self.home(&child, rest),
            (_, Some(route)) if route[0] != *first || (rest.is_empty() && route.len() > 1) => {
                self.home(from, &[route, rest].concat())
            }
            _ if self.0.contains_key(&child) => None,
            _ => sources.next().or(Some(from.to_vec())),
        }
    }

    fn module_at(&self, from: &[String], path: &[String]) -> Option<Route> {
        let mut route = from.to_vec();
        for word in path {
            match word.as_str() {
                "crate" => route.clear(),
                "super" => drop(route.pop()),
                _ => route.push(word.clone()),
            }
        }
        self.0.contains_key(&route).then_some(route)
    }

    /// Each set of files that all lead to each other.
    fn circles(&self) -> BTreeSet<Vec<&Path>> {
        let imports = |from: &Route| {
            let paths = BTreeSet::from_iter(&self.0[from].paths);
            paths.into_iter().filter_map(|path| self.home(from, path)).filter(|to| to != from).collect()
        };
        let mut reach: BTreeMap<&Route, BTreeSet<Route>> = self.0.keys().map(|from| (from, imports(from))).collect();
        for via in self.0.keys() {
            let onward = reach[via].clone();
            reach.values_mut().filter(|own| own.contains(via)).for_each(|own| own.extend(onward.clone()));
        }
        let circle = |from: &Route| {
            Vec::from_iter(reach[from].iter().filter(|to| reach[to].contains(from)).map(|to| &*self.0[to].file))
        };
        self.0.keys().map(circle).filter(|circle| !circle.is_empty()).collect()
    }
}

/// Whether two paths that follow each other are such as `struct Name`.
fn defines(pair: &[Route], name: &str) -> bool {
    ["struct", "enum", "trait", "type", "fn", "const", "static"].contains(&pair[0][0].as_str()) && pair[1] == [name]
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let crates = std::fs::read_dir(in_repository("crates")).unwrap().map(|entry| entry.unwrap().path());

    let mut found = Vec::new();
    for folder in crates.chain([in_repository("")]) {
        let mut all = Crate::default();
        all.add_folder(&folder.join("src"), &[]);
        found.extend(all.circles().iter().map(|it| format!("{it:#?}")));
    }
    assert!(found.is_empty(), "Move what these share to a file of its own:\n{}", found.join("\n"));
}

#[test]
fn a_planted_circle_is_found_however_it_is_written() {
    let circles = |b: &str| {
        let mut all = Crate::default();
        all.add(Vec::new(), "lib.rs".into(), "mod a; mod b; pub use a::A; pub use b::*;");
        all.add(vec!["a".into()], "a.rs".into(), "use crate::B; pub struct A(B);");
        all.add(vec!["b".into()], "b.rs".into(), b);
        all.circles().len()
    };
    assert_eq!(circles("/// Unlike [`crate::A`].\npub struct B;"), 0);
    for b in
        ["use super::{A, a}; pub struct B(A);", "use crate::a as x; pub struct B(x::A);", "pub struct B(m!(crate::A));"]
    {
        assert_eq!(circles(b), 1, "{b}");
    }
}
