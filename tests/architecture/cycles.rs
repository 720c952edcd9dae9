//! No import cycles between a crate's top-level modules.

use std::collections::{BTreeMap, BTreeSet};

use quote::ToTokens;
use syn::Item;

use crate::assert_none;
use crate::paths::{Path, paths};
use crate::source::{Module, shipped_crates};

/// Stands for whatever `lib.rs` or `main.rs` defines itself.
const ROOT: &str = "(the root)";

/// For each module, those that it uses, with the first place where it does.
type Imports = BTreeMap<String, BTreeMap<String, String>>;

#[test]
fn top_level_modules_import_one_way() {
    let crates = shipped_crates();
    assert_none("these imports lie on a cycle", crates.iter().flat_map(|it| on_cycles(it)));
}

fn on_cycles(modules: &[Module]) -> Vec<String> {
    let imports = imports(modules);
    let edges = imports.iter().flat_map(|(from, uses)| uses.iter().map(move |it| (from, it)));
    edges
        .filter(|(from, (to, _))| reachable(&imports, to).contains(from.as_str()))
        .map(|(from, (to, place))| format!("{from} -> {to}, at {place}"))
        .collect()
}

fn imports(modules: &[Module]) -> Imports {
    let (homes, mut imports) = (homes(modules), Imports::new());
    for module in modules {
        let from = module.path.first().map_or(ROOT, String::as_str);
        // What the root re-exports, it does not itself depend on.
        let items = module.items.iter().filter(|it| from != ROOT || !matches!(it, Item::Use(_)));
        for path in paths(items.flat_map(ToTokens::to_token_stream).collect()) {
            let to = name_at_root(module, &path).and_then(|name| homes.get(name));
            if let Some(to) = to.filter(|to| *to != from) {
                let uses = imports.entry(from.to_owned()).or_default();
                uses.entry(to.clone()).or_insert_with(|| module.place(path.line));
            }
        }
    }
    imports
}

/// The name in the crate's root that a path goes through, if it gets as high as that.
fn name_at_root<'a>(module: &Module, path: &'a Path) -> Option<&'a String> {
    let climbed = path.segments.iter().take_while(|it| *it == "super").count();
    match path.segments[0].as_str() {
        "crate" => path.segments.get(1),
        "self" if module.path.is_empty() => path.segments.get(1),
        _ => path.segments.get(climbed).filter(|_| climbed == module.path.len()),
    }
}

/// The top-level module that each name in the crate's root comes from.
fn homes(modules: &[Module]) -> BTreeMap<String, String> {
    let root = &modules[0];
    let mut homes: BTreeMap<_, _> = defined(root).map(|name| (name, ROOT.to_owned())).collect();
    let tops: BTreeSet<_> = modules.iter().filter_map(|module| module.path.first()).collect();
    for module in &modules[1..] {
        let exported = module.items.iter().filter_map(exported_macro);
        homes.extend(exported.map(|name| (name, module.path[0].clone())));
    }
    for Path { mut segments, alias, .. } in imported(root) {
        segments.retain(|it| it != "self" && it != "crate");
        let Some((name, within)) = segments.split_last().filter(|_| tops.contains(&segments[0]))
        else {
            continue;
        };
        let names = match modules.iter().find(|module| name == "*" && module.path == within) {
            Some(module) => defined(module).chain(imported(module).map(last_name)).collect(),
            None => vec![alias.unwrap_or_else(|| name.clone())],
        };
        homes.extend(names.into_iter().map(|name| (name, segments[0].clone())));
    }
    homes.extend(tops.into_iter().map(|top| (top.clone(), top.clone())));
    homes
}

fn imported(module: &Module) -> impl Iterator<Item = Path> {
    module.items.iter().flat_map(|item| {
        let Item::Use(import) = item else { return Vec::new() };
        paths(import.tree.to_token_stream())
    })
}

fn last_name(mut path: Path) -> String {
    path.alias.or(path.segments.pop()).unwrap()
}

#[expect(clippy::wildcard_enum_match_arm, reason = "the other items define no name")]
fn defined(module: &Module) -> impl Iterator<Item = String> {
    module.items.iter().filter_map(|item| match item {
        Item::Const(it) => Some(it.ident.to_string()),
        Item::Enum(it) => Some(it.ident.to_string()),
        Item::Fn(it) => Some(it.sig.ident.to_string()),
        Item::Static(it) => Some(it.ident.to_string()),
        Item::Struct(it) => Some(it.ident.to_string()),
        Item::Trait(it) => Some(it.ident.to_string()),
        Item::Type(it) => Some(it.ident.to_string()),
        _ => None,
    })
}

fn exported_macro(item: &Item) -> Option<String> {
    let Item::Macro(rules) = item else { return None };
    let is_exported = rules.attrs.iter().any(|it| it.path().is_ident("macro_export"));
    rules.ident.as_ref().filter(|_| is_exported).map(ToString::to_string)
}

fn reachable<'a>(imports: &'a Imports, from: &'a str) -> BTreeSet<&'a str> {
    let (mut seen, mut open) = (BTreeSet::new(), vec![from]);
    while let Some(module) = open.pop() {
        if seen.insert(module) {
            open.extend(imports.get(module).into_iter().flatten().map(|(to, _)| to.as_str()));
        }
    }
    seen
}

#[test]
fn a_cycle_is_seen_however_its_imports_are_spelled() {
    let with = |import: &str| {
        on_cycles(&Module::tree(&format!(
            "pub use a::{{A as Renamed, inner::*}};
            mod a {{ use crate::b::B; pub struct A; pub mod inner {{ pub struct Inner; }} }}
            mod b {{ pub struct B; mod deep {{ {import} }} }}"
        )))
    };
    for cyclic in [
        "use crate::a::A;",
        "use crate::{Renamed};",
        "use super::super::Inner;",
        "fn f() { m!(crate::a::A) }",
    ] {
        assert_eq!(with(cyclic), ["a -> b, at :2", "b -> a, at :3"], "{cyclic}");
    }
    assert!(with("use super::{B, a}; use crate::b::B; use other::a;").is_empty());
}
