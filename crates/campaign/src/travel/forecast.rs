//! What is likely to come of a route: the party travels it many times, by the rules of play.

use fracas_dice::Roller;
use fracas_engine::Ending;
use fracas_files::spec::FighterSpec;
use fracas_games::travel::{Hex, Journey, Land};
use fracas_games::{AnyFight, AnyTravel, Character};
use fracas_playtest::Proportion;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{document_id, id, no_land};
use crate::aftermath::{Aftermath, Role};
use crate::campaign::Campaign;
use crate::error::{Error, Result};
use crate::names::same_name;

const MAX_HEXES: usize = 200;
/// A party that has not moved for so many days never will.
const MAX_DAYS_A_HEX: u32 = 10;

/// A route, and how the party means to travel it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Route {
    /// The hexes to make for, in order. It takes a shortest way from each to the next.
    pub stops: Vec<Hex>,
    /// It neither forages nor butchers.
    #[serde(default)]
    pub no_foraging: bool,
    /// Food that it packs, beside what it has.
    #[serde(default)]
    pub food: u16,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct RouteForecast {
    /// Every hex that is entered.
    pub hexes: Vec<Hex>,
    pub treks: u64,
    /// It arrives, and no character is down.
    pub all_standing: Share,
    /// It arrives at all: it loses no fight, and someone can still walk.
    pub arrives: Share,
    /// It arrives, and no character was ever starving on the way.
    pub unstarved: Share,
    /// Of the treks that arrive, if any does: the days that it takes, today and the last included, and
    /// the food that those days call for.
    pub days: Option<Spread>,
    pub food_needed: Option<Spread>,
    /// The food that it sets out with, which leaves out the store's.
    pub food_carried: u32,
    /// On average.
    pub fights: f64,
    /// The share of treks in which a fight ends undecided, after which the party goes on.
    pub stalemates: f64,
    /// The share that arrive with fewer followers, by hunger or by a fight.
    pub followers_lost: f64,
}

/// A chance, with its 95% interval.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RouteShare")]
pub struct Share {
    pub chance: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RouteSpread")]
pub struct Spread {
    pub mean: f64,
    /// Nine treks in ten take no more.
    pub most: u32,
}

/// What came of one trek.
#[derive(Clone, Copy, Default)]
struct Trip {
    arrived: bool,
    all_standing: bool,
    starved: bool,
    stalemate: bool,
    lost_followers: bool,
    days: u32,
    food: u32,
    fights: u32,
}

struct Forecaster<'a> {
    campaign: &'a Campaign,
    rules: AnyTravel,
    start: Journey<'a, Character>,
    hexes: Vec<Hex>,
    forages: bool,
    seed: u64,
}

impl Campaign {
    /// Travels the route so many times from where the party now is, or until `go_on` says no. The
    /// same seed and number of treks give the same forecast, on any number of threads.
    pub fn forecast(
        &self,
        route: &Route,
        (treks, seed, threads): (u64, u64, usize),
        go_on: &(dyn Fn() -> bool + Sync),
    ) -> Result<RouteForecast> {
        let (rules, land) = (self.travel_rules()?, self.live_land().ok_or_else(no_land)?);
        let mut start = self.journey(Some(&land))?;
        rules.provision(&mut start, route.food);
        let carried = rules.view(&start).party.iter().map(|member| member.food).sum();
        if rules.fare(&start).characters == 0 {
            return Err(Error::Conflict("No character travels with the party.".to_owned()));
        }
        let hexes = way(&rules, &land, start.here().unwrap_or(land.camp), &route.stops)?;
        let forages = !route.no_foraging;
        start.trek.day = 1;
        let forecaster = &Forecaster { campaign: self, rules, start, hexes, forages, seed };
        let share = |first: usize| {
            let numbers = (first as u64..treks).step_by(threads.max(1));
            let numbers = numbers.take_while(|&number| number == 0 || go_on());
            numbers.map(|number| forecaster.travel(number)).collect::<Result<Vec<_>>>()
        };
        let shares = std::thread::scope(|scope| {
            let others = Vec::from_iter((1..threads).map(|it| scope.spawn(move || share(it))));
            let first = share(0);
            let others = others.into_iter().map(|it| it.join().expect("a trek does not panic"));
            [first].into_iter().chain(others).collect::<Result<Vec<_>>>()
        });
        Ok(RouteForecast::of(forecaster.hexes.clone(), carried, &shares?.concat()))
    }
}

/// Every hex that is entered on the way through the stops.
fn way(rules: &AnyTravel, land: &Land, mut here: Hex, stops: &[Hex]) -> Result<Vec<Hex>> {
    let mut closed = rules.terrains();
    closed.retain(|terrain| terrain.impassable);
    let is_open = |hex| {
        land.terrain(hex).is_some_and(|name| closed.iter().all(|it| !same_name(&it.name, name)))
    };
    let (mut hexes, too_long) =
        (Vec::new(), || Error::bad(format!("A route has up to {MAX_HEXES} hexes.")));
    for &stop in stops.iter().take(MAX_HEXES) {
        let why = match land.terrain(stop) {
            None => format!("{stop} is off the map."),
            Some(terrain) if !is_open(stop) => format!("{stop} is {terrain}, and impassable."),
            Some(_) => format!("No way leads from {here} to {stop}."),
        };
        hexes.extend(land.way(here, stop, is_open).ok_or(Error::Bad(why))?);
        here = stop;
    }
    match hexes.len().max(stops.len()) {
        ..=MAX_HEXES if hexes.is_empty() => Err(Error::bad("The party is there already.")),
        ..=MAX_HEXES => Ok(hexes),
        _ => Err(too_long()),
    }
}

impl Forecaster<'_> {
    fn travel(&self, number: u64) -> Result<Trip> {
        let (rules, mut journey) = (&self.rules, self.start.clone());
        let roller = &mut Roller::new(self.seed, number);
        let mut trip = Trip { days: 1, food: rules.fare(&journey).eats, ..Trip::default() };
        if !self.fight(&mut journey, &mut trip, roller)? {
            return Ok(trip);
        }
        for &next in &self.hexes {
            let last_day = trip.days + MAX_DAYS_A_HEX;
            while journey.here() != Some(next) {
                let (day, action) = (journey.trek.day, rules.plan(&journey, next, self.forages));
                rules.act(&mut journey, &action, roller)?;
                journey.lines.clear();
                let fare = rules.fare(&journey);
                trip.starved |= fare.starving > 0;
                if journey.trek.day != day {
                    (trip.days, trip.food) = (trip.days + 1, trip.food + fare.eats);
                }
                if trip.days > last_day || !self.fight(&mut journey, &mut trip, roller)? {
                    return Ok(trip);
                }
            }
        }
        let [before, after] = [&self.start, &journey].map(|it| rules.fare(it));
        let (all_standing, lost_followers) = (after.down == 0, after.followers < before.followers);
        Ok(Trip { arrived: true, all_standing, lost_followers, ..trip })
    }

    /// Plays out any meeting by tactics, and says whether the party can go on.
    fn fight(
        &self,
        journey: &mut Journey<Character>,
        trip: &mut Trip,
        roller: &mut Roller,
    ) -> Result<bool> {
        let (Some(meeting), Some(here)) = (&journey.trek.meeting, journey.here()) else {
            return Ok(true);
        };
        let (mut campaign, seed) = (self.campaign.clone(), u64::from(roller.die(u32::MAX)));
        for member in &journey.party {
            let sheet = FighterSpec::from(&member.sheet);
            campaign.documents.replace_fighter(document_id(member.id), sheet)?;
        }
        campaign.documents.link();
        let start = campaign.start_on(&self.rules, journey, seed).map_err(|why| {
            let name = self.campaign.meeting_name(meeting);
            Error::Conflict(format!("{name}, at {here}, cannot be fought: {why}"))
        })?;
        let fight = AnyFight::replay(start.encounter, seed, 0);
        let Aftermath { fates, fought, .. } = Aftermath::of(&fight, &start.seating);
        for (role, survivor) in &fates {
            let Role::Member(who) = *role else { continue };
            for member in journey.party.iter_mut().filter(|member| member.id == id(who)) {
                member.sheet.carry_over(&survivor.before, &survivor.after);
                member.has_left = member.is_follower && Aftermath::is_gone(&member.sheet, survivor);
            }
        }
        fought.settle(&self.rules, journey, true);
        trip.fights += 1;
        trip.stalemate |= !matches!(fought.ending, Some(Ending::Heroes | Ending::Foes));
        Ok(fought.ending != Some(Ending::Foes))
    }
}

impl RouteForecast {
    fn of(hexes: Vec<Hex>, food_carried: u32, trips: &[Trip]) -> Self {
        let treks = trips.len() as u64;
        let arrivals = || trips.iter().filter(|trip| trip.arrived);
        let share = |holds: fn(&&Trip) -> bool| {
            let Proportion { value, low, high } =
                Proportion::of(arrivals().filter(holds).count() as u64, treks);
            Share { chance: value, low, high }
        };
        let mean = |of: fn(&Trip) -> u32| {
            trips.iter().map(|trip| f64::from(of(trip))).sum::<f64>() / treks.max(1) as f64
        };
        let spread = |of: fn(&Trip) -> u32| {
            let mut all = Vec::from_iter(arrivals().map(of));
            all.sort_unstable();
            let most = *all.get((all.len() * 9).div_ceil(10).checked_sub(1)?)?;
            Some(Spread {
                mean: all.iter().copied().map(f64::from).sum::<f64>() / all.len() as f64,
                most,
            })
        };
        Self {
            hexes,
            treks,
            all_standing: share(|trip| trip.all_standing),
            arrives: share(|_| true),
            unstarved: share(|trip| !trip.starved),
            days: spread(|trip| trip.days),
            food_needed: spread(|trip| trip.food),
            food_carried,
            fights: mean(|trip| trip.fights),
            stalemates: mean(|trip| trip.stalemate.into()),
            followers_lost: share(|trip| trip.lost_followers).chance,
        }
    }
}
