//! The rulebook, the code and the tests all speak of the same rules.

use std::collections::BTreeSet;

use fracas_games::rulebook::{rule, rules};
use syn::punctuated::Punctuated;
use syn::{Item, ItemFn, LitStr, Stmt, Token};

use crate::assert_none;
use crate::source::{Module, all_modules, read, shipped_modules};

#[test]
fn every_rule_is_declared_by_a_test() {
    let declared: BTreeSet<_> = all_modules().flat_map(|it| declared_by_tests(&it)).collect();
    let untested = rules().iter().map(|rule| rule.id.clone()).filter(|id| !declared.contains(id));
    assert_none("no test declares these with `cites!` or `covers!`", untested);
}

fn declared_by_tests(module: &Module) -> Vec<String> {
    let statements = module.items.iter().filter_map(passing_test).flat_map(|it| &it.block.stmts);
    statements.filter_map(declaration).flatten().collect()
}

/// One that is always run, and is meant to get to its end.
fn passing_test(item: &Item) -> Option<&ItemFn> {
    let Item::Fn(function) = item else { return None };
    let has = |name| function.attrs.iter().any(|it| it.path().is_ident(name));
    let excused = ["ignore", "should_panic", "cfg", "cfg_attr"].into_iter().any(has);
    (has("test") && !excused).then_some(function)
}

fn declaration(statement: &Stmt) -> Option<Vec<String>> {
    let Stmt::Macro(call) = statement else { return None };
    let name = &call.mac.path.segments.last()?.ident;
    (name == "cites" || name == "covers").then(|| {
        let ids = call.mac.parse_body_with(Punctuated::<LitStr, Token![,]>::parse_terminated);
        ids.unwrap().iter().map(LitStr::value).collect()
    })
}

#[test]
fn only_a_statement_of_a_test_that_runs_declares_a_rule() {
    let code = r#"
        #[test] fn a() { cites!("one", "two"); fracas_testing::covers!("three"); }
        #[test] fn b() { /* covers!("comment"); */ if false { covers!("branch"); } }
        #[test] #[ignore] fn c() { covers!("ignored"); }
        fn d() { covers!("helper"); }"#;
    assert_eq!(declared_by_tests(&Module::tree(code)[0]), ["one", "two", "three"]);
}

#[test]
fn every_rule_that_the_code_cites_is_in_the_rulebook() {
    // The ids of the rules that all games share have no prefix, so they are known by their place.
    const TAKE_AN_ID: [&str; 6] =
        ["step(", "harm(", "fall(", "rule:", "LineKind::Gm,", "LineKind::Ending,"];
    let files: BTreeSet<_> = shipped_modules().map(|module| module.file).collect();
    let source = files.iter().map(read).collect::<String>().replace(char::is_whitespace, "");
    let prefixes: BTreeSet<_> = rules().iter().filter_map(|it| it.id.split_once('.')).collect();
    let is_of_a_game = |word: &&str| {
        let Some((prefix, name)) = word.split_once('.') else { return false };
        prefixes.iter().any(|it| it.0 == prefix)
            && !["", "toml", "svg", "css"].contains(&name)
            && name.chars().all(|it| it.is_ascii_lowercase() || it == '-')
    };
    let prefixed = source.split(['"', '`']).filter(is_of_a_game);
    let placed = TAKE_AN_ID.iter().flat_map(|opening| source.split(opening).skip(1));
    let placed = placed.filter_map(|after| after.strip_prefix('"')?.split('"').next());
    let cited: BTreeSet<_> = prefixed.chain(placed).collect();
    assert!(["gm", "fallen", "pwc.momentum", "acid.morale"].iter().all(|id| cited.contains(id)));
    let unknown = cited.into_iter().filter(|id| rule(id).is_none()).map(str::to_owned);
    assert_none("the code cites these, which the rulebook lacks", unknown);
}
