//! The solver for any rule text, whatever its conditions.
//!
//! It sweeps the columns from the left, and takes each square that the earlier P-positions do not
//! attack. The steps that a condition allows are first split into a few straight lines and a rest:
//!
//! - Along each line a P-position sends a *beam*, which is on where the condition holds. A beam is
//!   looked at again only in the column where its answer can change.
//! - The rest is a *region*. A square that no beam attacks looks for an attacker in a tree of the
//!   P-positions, and the attacker then clears as much of the column as it can.

mod agenda;
mod attacks;
mod column;
mod outline;
mod plan;
mod region;
mod steps;
mod sweep;
mod targets;
mod track;
mod wedges;

pub(super) use attacks::Attacks;
pub(super) use plan::Plan;
pub(super) use steps::Steps;
pub(super) use sweep::Sweep;
