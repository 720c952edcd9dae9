//! The rules, played out with scripted dice. Each test declares the rules that it holds: with
//! `cites!` those that its log must cite, and with `covers!` the rest.

mod acid_attacks;
mod acid_control;
mod acid_mobs;
mod acid_powers;
mod acid_scuffles;
mod acid_things;
mod acid_turns;
mod areas;
mod brute_force;
mod core_numbers;
mod doors;
mod effects;
mod effects_guide;
mod effects_on_maps;
mod exploring;
mod fog;
mod journal;
mod maps;
mod objectives;
mod odds;
mod pwc_actions;
mod pwc_counters;
mod pwc_turns;
mod running;
mod secrets;
mod table;
mod things;
