//! The rules, played out with scripted dice. Each test names the rules that it holds, in backticks.

mod acid_attacks;
mod acid_control;
mod acid_mobs;
mod acid_powers;
mod acid_turns;
mod brute_force;
mod citations;
mod maps;
mod odds;
mod pwc_actions;
mod pwc_counters;
mod pwc_turns;
mod running;
mod table;
