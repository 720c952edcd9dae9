//! A rulebook and bestiary to print, with an author's own packs and switches written in.

use axum::extract::State;
use fracas_engine::words::{capitalized, dots};
use fracas_files::spec::HouseRules;
use fracas_files::{BestiaryEntry, CONDITIONS, CREATURES, Field, Library, Setting, vocabulary};
use fracas_games::characters::{Carried, Character, Rating};
use fracas_games::rulebook::{CREDITS, Rule};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::rules::{marked_up, rules_of, sections};
use crate::access::GmSeat;
use crate::app::App;
use crate::campaigns;
use crate::error::Result;

const STYLES: &str = include_str!("../../assets/prepare/book.css");

/// One game's book.
pub struct Book {
    title: String,
    library: Library,
    rules: HouseRules,
    /// Each list of gear, and then the creatures.
    lists: Vec<(&'static str, Vec<Entry>)>,
}

struct Entry {
    listed: BestiaryEntry,
    is_yours: bool,
    replaces_ours: bool,
}

pub(super) async fn page(State(app): State<App>, GmSeat(seat): GmSeat) -> Result<Markup> {
    // The table's pages may have no style or script inside them.
    let head = html! {
        link rel="icon" href="/assets/logo.svg";
        link rel="stylesheet" href="/assets/prepare/book.css";
        script type="module" src="/assets/prepare/book.js" {}
    };
    let bar = html! {
        nav.bar { a href="rules" { "Back to the table" } button #print type="button" { "Print" } }
    };
    campaigns::look(&app, seat.campaign, move |campaign| {
        Ok(Book::new(&campaign.name, campaign.library()?, campaign.rules).document(head, bar))
    })
    .await
}

impl Book {
    /// Whatever `library` has that is not built in is marked as the author's own.
    pub fn new(title: &str, library: Library, rules: HouseRules) -> Self {
        let built_in = Library::built_in(library.game());
        let entry = |listed: BestiaryEntry| {
            let is_yours = !listed.is_in(&built_in);
            let replaces_ours = is_yours && built_in.get(&listed.list, &listed.id).is_some();
            Entry { listed, is_yours, replaces_ours }
        };
        let list = |list| {
            let mut entries =
                Vec::from_iter(BestiaryEntry::all_in(&library, list).into_iter().map(entry));
            entries.sort_by(|a, b| a.listed.id.cmp(&b.listed.id));
            (list, entries)
        };
        let mut lists = Vec::from_iter(library.lists().into_iter().map(list));
        lists.sort_by_key(|list| list.0 == CREATURES);
        Self { title: title.to_owned(), library, rules, lists }
    }

    /// As one page of HTML that needs no other file.
    pub fn page(&self) -> String {
        self.document(html! { style { (PreEscaped(STYLES)) } }, html! {}).into_string()
    }

    fn document(&self, head: Markup, bar: Markup) -> Markup {
        let game = self.library.game();
        let rules = rules_of(Some(game));
        let sections = sections(&rules);
        let title = if self.title.is_empty() { game.title() } else { &self.title };
        html! {
            (DOCTYPE)
            html lang="en-GB" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (title) ": rules and bestiary" }
                    (head)
                }
                body {
                    (bar)
                    header {
                        p.kicker { (game.title()) " · rules and bestiary" }
                        h1 { (title) }
                        p.credits { (CREDITS) " Whatever is marked " (yours()) " comes from this \
                            book's own packs and switches, and from neither author nor Fracas." }
                    }
                    (self.changes(&rules))
                    nav.contents aria-label="Contents" {
                        h2 { "Contents" }
                        ol {
                            @for section in &sections {
                                li { a href={ "#section-" (section[0].id) } { (heading(section[0])) } }
                            }
                            @for (list, _) in &self.lists {
                                li { a href={ "#" (list) } { (list_title(list)) } }
                            }
                        }
                    }
                    main {
                        @for section in &sections {
                            section id={ "section-" (section[0].id) } {
                                h2 { (heading(section[0])) }
                                @for rule in *section { (self.rule(rule)) }
                            }
                        }
                        @for (list, entries) in &self.lists {
                            section.list #(list) {
                                h2 { (list_title(list)) }
                                @for entry in entries { (self.entry(entry)) }
                            }
                        }
                    }
                }
            }
        }
    }

    /// The switches of a rule that have been moved, each with its new value.
    fn moved(&self, rule: &Rule) -> Vec<(&'static Field, Setting)> {
        let is_its = |field: &&Field| {
            rule.switches.iter().any(|it| it.key.strip_prefix("rules.") == Some(&field.key))
        };
        let moved = |field: &'static Field| {
            let value = self.rules.get(&field.key)?;
            (Some(&value) != field.default_setting().as_ref()).then_some((field, value))
        };
        vocabulary(self.library.game()).switches().iter().filter(is_its).filter_map(moved).collect()
    }

    /// Whether it is an action's own rule, and `without` lists that action.
    fn is_taken_away(&self, rule: &Rule) -> bool {
        let id = rule.id.split_once('.').map(|it| it.1);
        self.rules.get("without").is_some_and(|ids| ids.texts().any(|it| Some(it) == id))
    }

    fn changes(&self, rules: &[&Rule]) -> Markup {
        let switches = Vec::from_iter(
            rules.iter().flat_map(|rule| self.moved(rule).into_iter().map(move |it| (rule, it))),
        );
        let own = self.lists.iter().map(|(list, entries)| {
            (list, Vec::from_iter(entries.iter().filter(|it| it.is_yours).map(|it| &it.listed)))
        });
        let own = Vec::from_iter(own.filter(|it| !it.1.is_empty()));
        html! {
            @if !switches.is_empty() || !own.is_empty() {
                section.own #changes {
                    h2 { "What is yours" }
                    ul {
                        @for (rule, (field, value)) in &switches {
                            li { a href={ "#" (rule.id) } { (rule.title) } ": " (house_rule(field, value)) }
                        }
                        @for (list, entries) in &own {
                            li {
                                (list_title(list)) ": "
                                @for (nth, it) in entries.iter().enumerate() {
                                    @if nth > 0 { ", " }
                                    a href={ "#" (anchor(it)) } { (it.name()) }
                                }
                            }
                        }
                    }
                }
            }
        }
    }

    fn rule(&self, rule: &Rule) -> Markup {
        let mut entries = self.lists.iter().flat_map(|list| &list.1);
        let replacement = entries.find(|it| it.replaces_ours && it.listed.name() == rule.title);
        html! {
            article #(rule.id) {
                h3 { (rule.title) }
                @if self.is_taken_away(rule) { p.own { (yours()) " Not used in this book." } }
                @for part in &rule.parts { p { span.origin { (part.origin) } " " (marked_up(&part.text)) } }
                @for (field, value) in self.moved(rule) {
                    @let switch = rule.switches.iter().find(|it| it.key.ends_with(&format!(".{}", field.key)));
                    p.own {
                        (yours()) " " (house_rule(field, &value)) " "
                        @if let Some(switch) = switch { (marked_up(&switch.text)) }
                    }
                }
                @if let Some(Entry { listed, .. }) = replacement {
                    p.own { (yours()) " In this book " a href={ "#" (anchor(listed)) } { (listed.name()) }
                        " is replaced: " (listed.summary) }
                }
            }
        }
    }

    fn entry(&self, Entry { listed, is_yours, replaces_ours }: &Entry) -> Markup {
        html! {
            article.own[*is_yours] #(anchor(listed)) {
                h3 {
                    (listed.name()) " "
                    @if *is_yours { (yours()) } @else { span.origin { (listed.origin()) } }
                    @if *replaces_ours { " " span.origin { "replaces the game's" } }
                }
                @if *replaces_ours && ![CREATURES, CONDITIONS].contains(&listed.list.as_str()) {
                    p.flavour { "The game's own creatures keep theirs, as the bestiary shows." }
                }
                @if !listed.description().is_empty() { p.flavour { (listed.description()) } }
                @match listed.character() {
                    Some(creature) => (stat_block(&self.rules.over(creature))),
                    None => p { (capitalized(&listed.summary)) },
                }
            }
        }
    }
}

fn yours() -> Markup {
    html! { span.origin.yours { "yours" } }
}

fn heading(rule: &Rule) -> String {
    if rule.game.is_some() { rule.section.clone() } else { format!("{} (any game)", rule.section) }
}

fn list_title(list: &str) -> String {
    if list == CREATURES { "Bestiary".to_owned() } else { capitalized(list) }
}

fn anchor(entry: &BestiaryEntry) -> String {
    format!("{}-{}", entry.list, entry.id)
}

/// "Momentum cap is 5, in place of 3."
fn house_rule(field: &Field, value: &Setting) -> String {
    let usual = field.default_setting().map(|it| format!(", in place of {}", it.words()));
    let name = capitalized(&field.key.replace('-', " "));
    format!("{name} is set to {}{}.", value.words(), usual.unwrap_or_default())
}

fn stat_block(creature: &Character) -> Markup {
    let sheet = creature.sheet();
    let stats = sheet.stats.iter().map(|stat| match stat.rating {
        Rating::Die(sides) => (stat.label, format!("d{sides}")),
        Rating::Dots(count) => (stat.label, dots(count)),
    });
    let numbers = (sheet.tracks.iter().map(|it| (it.label, it.full.to_string())))
        .chain(sheet.numbers.iter().map(|it| (it.label, it.value.to_string())))
        .chain(creature.size().map(|size| ("Size", size.to_string())))
        .chain(sheet.notes.iter().cloned());
    let gear = sheet.gear.iter().flat_map(|list| &list.1);
    let pieces: Vec<&Carried> = gear.chain(&sheet.traits).chain(&sheet.conditions).collect();
    html! {
        @for line in [Vec::from_iter(stats), Vec::from_iter(numbers)] {
            p.numbers { @for (label, value) in line { span { (label) " " b { (value) } } " " } }
        }
        @for piece in pieces { p { b { (piece.name) "." } " " (capitalized(&piece.summary)) } }
    }
}
