//! Each speed and memory target beside its baseline, in one run and with the results asserted.
//!
//! `cargo bench --bench library -- grundy figures` runs only those groups. A missed target makes
//! the exit code 1.

mod bounds;
mod chopsticks;
mod conjecture;
mod descriptions;
mod families;
mod figures;
mod grundy;
mod guess_record;
mod heaps;
mod measure;
mod pairs;
mod proofs;
mod spellings;
mod sweeps;
mod variants;

use std::process::ExitCode;

const GROUPS: [(&str, fn()); 15] = [
    ("grundy", grundy::run),
    ("pairs", pairs::run),
    ("variants", variants::run),
    ("spellings", spellings::run),
    ("heaps", heaps::run),
    ("families", families::run),
    ("sweeps", sweeps::run),
    ("chopsticks", chopsticks::run),
    ("figures", figures::run),
    ("guess", conjecture::guess),
    ("record", guess_record::run),
    ("periods", conjecture::periods),
    ("proofs", proofs::run),
    ("bounds", bounds::run),
    ("descriptions", descriptions::run),
];

fn main() -> ExitCode {
    let chosen: Vec<String> =
        std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    for name in &chosen {
        assert!(
            name == "beyond" || GROUPS.iter().any(|group| group.0 == name),
            "no group is called {name}"
        );
    }
    for (name, run) in GROUPS
        .into_iter()
        .filter(|group| chosen.is_empty() || chosen.iter().any(|name| name == group.0))
    {
        println!("\n{name}");
        run();
    }
    // This one takes ten minutes by design, so it runs only when named.
    if chosen.iter().any(|name| name == "beyond") {
        conjecture::beyond();
    }
    if measure::missed() > 0 {
        println!("\nTargets missed: {}", measure::missed());
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
