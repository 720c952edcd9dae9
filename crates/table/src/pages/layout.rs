//! The frame round every page.

use fracas_games::GameId;
use maud::{DOCTYPE, Markup, html};

use crate::access::Seat;

/// A part of a campaign, as the navigation lists it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tab {
    Play,
    Party,
    Land,
    Bestiary,
    Design,
    Rules,
    Settings,
}

/// Each tab's label, icon, path under the campaign, and whether players have it.
const TABS: &[(Tab, &str, &str, &str, bool)] = &[
    (Tab::Play, "Play", "swords", "", true),
    (Tab::Party, "Party", "users", "/party", true),
    (Tab::Land, "Land", "map", "/land", true),
    (Tab::Bestiary, "Bestiary", "claw", "/bestiary", false),
    (Tab::Design, "Design", "chart", "/design", false),
    (Tab::Rules, "Rules", "book", "/rules", true),
    (Tab::Settings, "Settings", "sliders", "/settings", false),
];

/// For every page inside a campaign.
const CAMPAIGN_SCRIPTS: &[&str] =
    &["tray/tray.js", "talk/main.js", "app/follow-fights.js", "app/seat-requests.js"];
/// Shows the viewer's waiting checks, in a game that has travel.
const SUMMONS: &str = "land/summons.js";

impl Tab {
    fn is_shown_to(self, seat: &Seat) -> bool {
        let is_in_game = self != Self::Land || seat.campaign.game.has_travel();
        is_in_game && (seat.is_gm() || self.is_for_players())
    }

    pub(super) fn is_for_players(self) -> bool {
        TABS.iter().any(|&(tab, .., for_players)| tab == self && for_players)
    }
}

#[derive(Default)]
pub(crate) struct Page<'a> {
    title: &'a str,
    seat: Option<&'a Seat>,
    game: Option<GameId>,
    tab: Option<Tab>,
    scripts: Vec<&'a str>,
    styles: Vec<&'a str>,
    full: bool,
    without_summons: bool,
    is_shared_screen: bool,
}

impl<'a> Page<'a> {
    pub(crate) fn new(title: &'a str) -> Self {
        Self { title, ..Self::default() }
    }

    /// Puts it inside a campaign, with that campaign's look, navigation and dice tray.
    pub(crate) fn seat(self, seat: &'a Seat) -> Self {
        Self { seat: Some(seat), ..self.game(seat.campaign.game) }
    }

    /// Puts it inside a campaign with nothing round it, and as nobody's, whoever opens it.
    pub(crate) fn shared_screen(self, seat: &'a Seat) -> Self {
        Self { is_shared_screen: true, ..self.seat(seat).without_summons() }
    }

    pub(crate) fn game(self, game: GameId) -> Self {
        Self { game: Some(game), ..self }
    }

    pub(crate) fn tab(self, tab: Tab) -> Self {
        Self { tab: Some(tab), ..self }
    }

    /// Adds a module, by its path under `assets`.
    pub(crate) fn script(mut self, path: &'a str) -> Self {
        self.scripts.push(path);
        self
    }

    /// Adds a style sheet, by its path under `assets`.
    pub(crate) fn style(mut self, path: &'a str) -> Self {
        self.styles.push(path);
        self
    }

    /// Gives `main` the whole window under the top bar, with no scrolling and no tabs on a phone.
    pub(crate) fn full(self) -> Self {
        Self { full: true, ..self }
    }

    /// For a page that shows the trek's checks itself, or that they must not interrupt.
    pub(crate) fn without_summons(self) -> Self {
        Self { without_summons: true, ..self }
    }

    pub(crate) fn render(self, content: Markup) -> Markup {
        let role = self.seat.map(|seat| match seat.is_gm() {
            _ if self.is_shared_screen => "screen",
            true => "gm",
            false => "player",
        });
        let is_seated = self.seat.is_some() && !self.is_shared_screen;
        let usual_scripts = if is_seated { CAMPAIGN_SCRIPTS } else { &[] };
        let travels = self.seat.is_some_and(|seat| seat.campaign.game.has_travel());
        let summons = (travels && !self.without_summons).then_some(SUMMONS);
        html! {
            (DOCTYPE)
            html lang="en-GB" {
                head {
                    meta charset="utf-8";
                    meta name="viewport"
                        content="width=device-width, initial-scale=1, viewport-fit=cover";
                    title { (self.title) " · Fracas" }
                    link rel="icon" href="/assets/logo.svg";
                    @for path in ["app/design.css"].iter().chain(&self.styles) {
                        link rel="stylesheet" href={ "/assets/" (path) };
                    }
                    script src="/assets/app/theme.js" {}
                    script src="/assets/app/load-failure.js" {}
                    @for path in usual_scripts.iter().chain(&summons).chain(&self.scripts) {
                        script type="module" src={ "/assets/" (path) } {}
                    }
                }
                body.full[self.full]
                    data-game=[self.game]
                    data-campaign=[self.seat.map(|seat| seat.campaign.id)]
                    data-role=[role]
                    data-travel[travels]
                {
                    @if !self.is_shared_screen {
                        a.skip href="#main" { "Skip to the page" }
                        (self.top_bar())
                    }
                    main #main { (content) }
                    noscript { p.notice { "The table needs JavaScript." } }
                    div #toasts role="status" {}
                }
            }
        }
    }

    fn top_bar(&self) -> Markup {
        html! {
            header.top-bar {
                a.brand href="/" aria-label="Fracas: your campaigns" {
                    img src="/assets/logo.svg" alt="" width="28" height="28";
                    @if self.seat.is_none() { span { "Fracas" } }
                }
                @if let Some(seat) = self.seat {
                    @let home = format!("/campaigns/{}", seat.campaign.id);
                    a.campaign-name href=(home) { (seat.campaign.name) }
                    nav.tabs aria-label="Campaign" {
                        @for &(tab, label, picture, path, _) in TABS {
                            @if tab.is_shown_to(seat) {
                                a href={ (home) (path) }
                                    aria-current=[(self.tab == Some(tab)).then_some("page")]
                                { (icon(picture)) span { (label) } }
                            }
                        }
                    }
                }
                div.top-actions {
                    @if self.seat.is_some() {
                        button #talk-button.button.quiet.icon-only type="button"
                            aria-label="Chat and handouts" { (icon("chat")) }
                        button #tray-button.button type="button" { (icon("dice")) "Dice" }
                    } @else {
                        a.button.quiet href="/rules" { (icon("book")) "Rules" }
                    }
                    button #theme-button.button.quiet.icon-only type="button"
                        aria-label="Switch between light and dark" { (icon("contrast")) }
                }
            }
        }
    }
}

pub(crate) fn icon(name: &str) -> Markup {
    html! { svg.icon aria-hidden="true" { use href={ "/assets/icons.svg#" (name) } {} } }
}
