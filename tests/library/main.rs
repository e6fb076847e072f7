//! The library, through its public API. One binary keeps linking quick.

mod atlas;
mod bounds;
mod certificate;
mod check;
mod chopsticks;
mod claim_latex;
mod claims;
mod conditions;
mod descriptions;
mod families;
mod figure;
mod figure_kinds;
mod figure_look;
#[cfg(feature = "polars")]
mod frame;
mod game;
mod guess;
mod input;
mod layers;
mod limits;
mod manuscript;
mod one_pile;
mod paper;
mod pasted;
mod patterns;
mod proof;
mod queen;
mod random_claims;
mod random_conditions;
mod random_families;
mod random_forms;
mod reference;
mod rules;
mod seen;
mod sequence;
mod sources;
mod stored;
mod support;
mod svg;
mod table;
mod table_look;
mod three_piles;
mod variants;
mod walnut;
mod workbook;

#[path = "../common/property.rs"]
mod property;
#[path = "../common/random_rules.rs"]
mod random_rules;
#[path = "../common/spellings.rs"]
mod spellings;
