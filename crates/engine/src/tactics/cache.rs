//! All that has been walked for one encounter. Each thread has its own, so that none waits.

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;

use arrayvec::ArrayVec;
use fracas_grid::FighterId;
use thread_local::ThreadLocal;

use super::map_cache::MapCache;
use super::measures::{Bearing, Defence, Offence};
use super::memo::Memo;
use super::outcomes::{Line, Survivor};
use super::rating::{Rating, Strength};
use super::sandbox::Sandbox;
use super::stand_in::{Body, Sandboxed, StandIn};
use crate::game::{Choice, PackedCounters};
use crate::setup::{Entry, HasEffects, Setup, Side};
use crate::state::State;

/// Past this many entries a cache starts again, so that its memory is bounded.
const MAX_ENTRIES: usize = 200_000;
/// The kinds of enemy that a fighter is measured against.
const MAX_OPPONENTS: usize = 3;

/// A part of each encounter.
pub struct Caches<G: Sandboxed> {
    /// For each fighter, the first that has the same side, size, tactics, sheet and traits.
    twins: Vec<FighterId>,
    /// For each side, fighters that are typical of it, with how many are like each.
    typical: [ArrayVec<(FighterId, f32), MAX_OPPONENTS>; 2],
    threads: ThreadLocal<RefCell<Cache<G>>>,
}

impl<G: Sandboxed> Caches<G> {
    pub fn new<Terms, Sheet: HasEffects>(setup: &Setup<Terms, Sheet>) -> Self {
        let entries = &setup.fighters;
        let key = |nth: usize| {
            let Entry { side, size, tactics, sheet, traits, summoned, .. } = &entries[nth];
            (side, size, tactics, sheet, traits, summoned.is_some())
        };
        let twin = |nth| (0..nth).find(|&other| key(other) == key(nth)).unwrap_or(nth);
        let twins: Vec<_> = (0..entries.len()).map(|nth| FighterId::at(twin(nth))).collect();
        let typical = Side::BOTH.map(|side| {
            let all = entries.iter().zip(&twins);
            let all = all.filter(|(it, _)| it.side == side && !it.is_reserved());
            // How anyone plays must not give the hidden away, unless there is nobody else to meet.
            let mut seen: Vec<_> = all.clone().filter(|it| !it.0.hidden).map(|it| *it.1).collect();
            seen.extend(all.take(usize::from(seen.is_empty())).map(|it| *it.1));
            seen.sort_unstable();
            let kinds: Vec<_> = seen.chunk_by(PartialEq::eq).collect();
            let kept = kinds.len().min(MAX_OPPONENTS);
            let spread = (0..kept).map(|nth| kinds[nth * kinds.len() / kept]);
            spread.map(|kind| (kind[0], kind.len() as f32)).collect()
        });
        Self { twins, typical, threads: ThreadLocal::new() }
    }

    /// Lends this thread's cache, which must not be asked for again meanwhile.
    #[inline]
    pub fn with<T>(&self, game: &G, work: impl FnOnce(&mut Cache<G>) -> T) -> T {
        let cache = &mut *self.threads.get_or(|| RefCell::new(Cache::new(game, self))).borrow_mut();
        if cache.lines.len() + cache.offences.len() + cache.defences.len() > MAX_ENTRIES {
            *cache = Cache::new(game, self);
        }
        work(cache)
    }
}

impl<G: Sandboxed> fmt::Debug for Caches<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Caches").field("twins", &self.twins).finish_non_exhaustive()
    }
}

pub struct Cache<G: Sandboxed> {
    pub(super) twins: Vec<FighterId>,
    /// For each side, fresh stand-ins for its enemies, with shares that come to 1.
    pub(super) opponents: [ArrayVec<(StandIn<G::Condition>, f32), MAX_OPPONENTS>; 2],
    /// By id.
    pub(super) ratings: Vec<Rating<G::Condition>>,
    pub(super) sandbox: Sandbox<G>,
    pub(super) offences: Memo<Offence>,
    pub(super) defences: Memo<Defence>,
    pub(super) bearings: Memo<Bearing>,
    pub(super) drifts: Memo<f32>,
    /// Each option's part of `lines`.
    pub(super) options: Memo<Range<u32>>,
    pub(super) lines: Vec<Line<G>>,
    pub(super) map: MapCache,
    /// Each fighter's, in the position that was valued last.
    pub(super) strengths: Vec<Strength>,
    pub(super) bodies: Vec<Body>,
    pub(super) survivors: Vec<Survivor<G::Condition>>,
    pub(super) answers: Vec<Option<Choice<G>>>,
}

impl<G: Sandboxed> Cache<G> {
    #[inline(never)]
    fn new(game: &G, caches: &Caches<G>) -> Self {
        let mut cache = Self {
            twins: caches.twins.clone(),
            opponents: Default::default(),
            ratings: Vec::new(),
            sandbox: Sandbox::new(game),
            offences: Memo::default(),
            defences: Memo::default(),
            bearings: Memo::default(),
            drifts: Memo::default(),
            options: Memo::default(),
            lines: Vec::new(),
            map: MapCache::default(),
            bodies: caches.twins.iter().map(|&id| Body { id, life: 0, figures: 0 }).collect(),
            strengths: vec![Strength::default(); caches.twins.len()],
            survivors: Vec::new(),
            answers: Vec::new(),
        };
        cache.rate(game, &caches.typical);
        cache
    }

    /// A fighter's body in the position that was valued last, under the id that twins share.
    #[inline]
    pub fn body(&self, id: FighterId) -> Body {
        let body = self.bodies[id.index()];
        Body { id: self.twins[body.id.index()], ..body }
    }

    /// The same, with its side and its condition.
    #[inline]
    pub fn stand_in(
        &self,
        game: &G,
        state: &State<G>,
        id: FighterId,
        facing: Option<FighterId>,
    ) -> StandIn<G::Condition> {
        StandIn {
            body: self.body(id),
            side: state[id].side,
            is_yet_to_act: game.rounds_matter(state, id) && state.is_yet_to_act(id),
            condition: game.condition(state, id, facing),
            counters: PackedCounters::of(state, id),
        }
    }
}
