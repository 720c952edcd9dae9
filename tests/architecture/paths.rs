//! The paths that code mentions. They are read from its tokens, so that those in macros count.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

#[derive(Clone, Default)]
pub(crate) struct Path {
    pub(crate) segments: Vec<String>,
    /// What `as` calls it.
    pub(crate) alias: Option<String>,
    pub(crate) line: usize,
}

impl Path {
    pub(crate) fn text(&self) -> String {
        self.segments.join("::")
    }

    /// Whether it has these segments in a row, as `std::io::stdin` has `io::stdin`.
    pub(crate) fn has(&self, segments: &str) -> bool {
        let wanted = segments.split("::");
        self.segments.windows(wanted.clone().count()).any(|run| run.iter().eq(wanted.clone()))
    }
}

/// `a::{b, c}` is two paths, and a lone name is one.
pub(crate) fn paths(tokens: TokenStream) -> Vec<Path> {
    let mut found = Vec::new();
    collect(tokens, &Path::default(), &mut found);
    found
}

fn collect(tokens: TokenStream, prefix: &Path, found: &mut Vec<Path>) {
    let tokens = Vec::from_iter(tokens);
    let (mut rest, mut path) = (&tokens[..], prefix.clone());
    while let [token, after @ ..] = rest {
        rest = after;
        let is_continued = path.segments.len() > prefix.segments.len();
        if let TokenTree::Group(group) = token {
            let is_list = is_continued && group.delimiter() == Delimiter::Brace;
            collect(group.stream(), if is_list { &path } else { prefix }, found);
        } else if matches!(token, TokenTree::Ident(_)) || (is_continued && is(token, "*")) {
            path.segments.push(token.to_string());
            path.line = token.span().start().line;
            match rest {
                [a, b, next, ..] if is(a, ":") && is(b, ":") && !is(next, "<") => {
                    rest = &rest[2..];
                    continue;
                }
                [keyword, alias @ TokenTree::Ident(_), after @ ..]
                    if is(keyword, "as") && !after.first().is_some_and(|it| is(it, ":")) =>
                {
                    (path.alias, rest) = (Some(alias.to_string()), after);
                }
                _ => {}
            }
            found.push(path);
        }
        path = prefix.clone();
    }
}

fn is(token: &TokenTree, text: &str) -> bool {
    match token {
        TokenTree::Ident(word) => word == text,
        TokenTree::Punct(mark) => text.chars().eq([mark.as_char()]),
        TokenTree::Group(_) | TokenTree::Literal(_) => false,
    }
}

#[test]
fn paths_are_found_in_lists_and_macros_but_not_in_comments_or_strings() {
    let code = "use a::{b::*, c::{d as e, f}}; // g::h
        m!($crate::i::<j::K>(), \"l::m\", <N as o::P>::Q);";
    let found = paths(code.parse().unwrap());
    let long = found.iter().filter(|path| path.segments.len() > 1).map(Path::text);
    assert_eq!(Vec::from_iter(long), ["a::b::*", "a::c::d", "a::c::f", "crate::i", "j::K", "o::P"]);
}
