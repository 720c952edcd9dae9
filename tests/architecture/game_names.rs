//! Only `crates/games` names a game. Tests, comments and help text may too.

use std::path::Path;

use fracas_games::GameId;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::Item;

use crate::assert_none;
use crate::source::{Module, files_under, has_extension, read, shipped_modules};

/// The attributes that hold comments and help text.
const PROSE: [&str; 3] = ["doc", "arg", "command"];

#[test]
fn no_rust_above_the_registry_names_a_game() {
    let modules =
        shipped_modules().filter(|module| !["games", "testing"].contains(&&*module.package));
    let offenders = modules.filter_map(|module| {
        let found = mentions(&module);
        (!found.is_empty()).then(|| format!("{}: {}", module.file.display(), found.join(", ")))
    });
    assert_none("these name a game", offenders);
}

#[test]
fn no_browser_code_names_a_game() {
    let mut offenders = Vec::new();
    for file in files_under(Path::new("crates/table/assets")) {
        if has_extension(&file, "js") || has_extension(&file, "css") {
            let is_comment = |line: &str| ["//", "/*", "*"].iter().any(|it| line.starts_with(it));
            for (number, line) in (1..).zip(read(&file).lines().map(str::trim)) {
                if names_a_game(line) && !is_comment(line) {
                    offenders.push(format!("{}:{number}: {line}", file.display()));
                }
            }
        }
    }
    assert_none("these name a game", offenders);
}

/// By its title, or by its key's first word, as `is_acid` does.
fn names_a_game(text: &str) -> bool {
    let text = text.to_lowercase();
    GameId::ALL.iter().any(|game| {
        let word = game.key().split('-').next().unwrap();
        text.contains(word) || text.contains(&game.title().to_lowercase())
    })
}

fn mentions(module: &Module) -> Vec<String> {
    let code = module.tokens().to_string();
    let is_help = |item: &Item| matches!(item, Item::Const(text) if code.contains(&format!("after_help = {}", text.ident)));
    let items = module.items.iter().filter(|item| !is_help(item));
    let tokens = words(items.flat_map(ToTokens::to_token_stream).collect()).into_iter();
    tokens
        .filter(|token| names_a_game(&token.to_string()))
        .map(|token| format!("{token} (line {})", token.span().start().line))
        .collect()
}

/// Every name and literal that is not in prose.
fn words(tokens: TokenStream) -> Vec<TokenTree> {
    let (mut found, mut in_attribute) = (Vec::new(), false);
    for token in tokens {
        let opens_attribute = matches!(&token, TokenTree::Punct(it) if it.as_char() == '#');
        if let TokenTree::Group(group) = token {
            let first = group.stream().into_iter().next().map(|it| it.to_string());
            if !(in_attribute && first.is_some_and(|it| PROSE.contains(&&*it))) {
                found.extend(words(group.stream()));
            }
        } else {
            found.push(token);
        }
        in_attribute = opens_attribute;
    }
    found
}

#[test]
fn a_name_counts_in_code_and_strings_but_not_in_comments_or_help() {
    let code = r#"/// For Pwc.
        #[command(after_help = HELP)] struct Args { #[arg(help_heading = "Acid Age")] dots: u8 }
        const HELP: &str = "fracas new pwc"; // Or acid-age.
        fn is_acid() -> bool { matches!(key, "pwc") }"#;
    assert_eq!(mentions(&Module::tree(code)[0]), ["is_acid (line 4)", "\"pwc\" (line 4)"]);
}
