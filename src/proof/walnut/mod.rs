//! Writes a proof for Walnut, the field's prover, so that a second program decides it.
//!
//! The rules are stated in Walnut's own language. Only the automata of the proof and the numeration
//! come as files, and Walnut is asked to check the numeration's adder too.

mod sentence;

use super::theory::Theory;
use super::variables::{U, X, Y};
use super::{Proof, Theorem};
use crate::automata::{Automaton, Decider, Effort, Form, Formula};
use crate::conjecture::Witness;
use crate::{Error, Result};
use itertools::Itertools;
use sentence::never;

const BASE: &str = "msd_mexlab";

/// Walnut compares words by their digits, with no adder. So these pin the adder down by induction.
/// Its time grows with the digits to the power of the variables, so no step has more than four.
const ADDER_CHECKS: [(&str, &str, &str); 6] = [
    ("def", "iszero", "~Ey y<x"),
    ("def", "follows", "x<y & ~Ez x<z & z<y"),
    ("def", "plus_next", "Ev $follows(y,v) & x+v=z"),
    ("def", "next_sum", "Ew x+y=w & $follows(w,z)"),
    ("eval", "adder_zero", "Ax Ay,z $iszero(y) => (x+y=z <=> x=z)"),
    ("eval", "adder_step", "Ax Ay,z $plus_next(x,y,z) <=> $next_sum(x,y,z)"),
];

/// A path within the home, and the text.
type File = (String, String);

impl Proof {
    /// The folders of a Walnut home. Walnut wants all of them, even if they are empty.
    pub const WALNUT_FOLDERS: [&str; 8] = [
        "Automata Library",
        "Command Files",
        "Custom Bases",
        "Macro Library",
        "Morphism Library",
        "Result",
        "Transducer Library",
        "Word Automata Library",
    ];

    /// The files of a Walnut home.
    pub(crate) fn walnut_files(&self) -> Result<Vec<File>> {
        let (theory, effort) = (self.theory()?, Effort::new(self.time));
        let mut files = base_files(theory, &effort)?;
        let mut commands =
            ADDER_CHECKS.map(|(verb, name, text)| command(verb, name, text)).to_vec();
        for fact in theory.facts() {
            for set in &fact.sets {
                files.push((
                    format!("Automata Library/{}.txt", set.name),
                    listing(&set.automaton, BASE),
                ));
            }
            for (obligation, number) in theory.obligations(fact, &effort)?.into_iter().zip(1..) {
                let name = format!("{}_{number}_{}", fact.sets[0].name, obligation.name);
                commands.push(command(
                    "eval",
                    &name,
                    &never(&obligation.variables, obligation.violation)?,
                ));
            }
        }
        for (place, theorem) in self.theorems.iter().enumerate() {
            let name = if place == 0 { "claim".into() } else { format!("description_{place}") };
            if let Some(sentence) = theorem.for_walnut(theory, &effort)? {
                commands.push(command("eval", &name, &sentence));
            }
        }
        files.push(("Command Files/prove.txt".into(), commands.concat() + "exit;\n"));
        Ok(files)
    }
}

impl Theorem {
    /// A claim is exported whatever its verdict, or Walnut would seem to confirm it.
    fn for_walnut(&self, theory: &Theory, effort: &Effort) -> Result<Option<String>> {
        let Some(goal) = &self.goal else { return Ok(None) };
        let unstated =
            |cause| Error::OutOfReach(format!("the claim cannot be stated for Walnut: {cause}"));
        let Some(mut violation) = goal.violation(theory, effort).map_err(unstated)? else {
            return Ok(None);
        };
        let variables = goal.variables().into_iter().map(|variable| variable.0).collect_vec();
        // What was too hard for automata here is asked only at its counterexample.
        if let (false, Some(Witness::Values(values))) = (self.is_decided, self.verdict.witness()) {
            let pins = variables.iter().zip(values).map(|(&variable, (_, value))| {
                (Form::from(variable) - Form::number(value.clone())).is_zero()
            });
            violation = Formula::all(pins.chain([violation]));
        }
        never(&variables, violation).map(Some)
    }
}

fn command(verb: &str, name: &str, text: &str) -> String {
    format!("{verb} {name} \"?{BASE} {text}\";\n")
}

fn base_files(theory: &Theory, effort: &Effort) -> Result<Vec<File>> {
    let mut decider = Decider::new(&theory.system, effort);
    let digits = format!("{{{}}}", (0..theory.system.digit_count()).join(","));
    let valid = decider.compile(&Formula::TRUE, &[X])?;
    let adder = decider.compile(&(Form::from(X) + Y - U).is_zero(), &[X, Y, U])?;
    Ok(vec![
        (format!("Custom Bases/{BASE}.txt"), listing(&valid, &digits)),
        (format!("Custom Bases/{BASE}_addition.txt"), listing(&adder, &digits)),
    ])
}

fn listing(automaton: &Automaton, alphabet: &str) -> String {
    let mut text = vec![alphabet; automaton.tracks()].join(" ") + "\n";
    for state in automaton.states() {
        text += &format!("\n{state} {}\n", u8::from(automaton.is_accepting(state)));
        for edge in automaton.edges(state) {
            let digits = (0..automaton.tracks()).map(|track| edge.letter.digit(track)).join(" ");
            text += &format!("{digits} -> {}\n", edge.target);
        }
    }
    text
}
