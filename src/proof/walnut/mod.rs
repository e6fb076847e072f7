//! Writes a proof for Walnut, the field's prover, so that a second program decides it.
//!
//! The rules are stated in Walnut's own language. Only the automata of the proof and the numeration
//! come as files, and Walnut is asked to check the numeration's adder too.

mod script;
mod sentence;
mod stages;

use super::theory::{Fact, Need, Obligation, Theory};
use super::variables::{U, X, Y};
use super::{Proof, Theorem};
use crate::automata::{Automaton, Decider, Effort, Form, Formula, Var};
use crate::conjecture::Witness;
use crate::logic::Reals;
use crate::{Error, Result};
use itertools::Itertools;
use script::Script;
use stages::Stager;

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

/// What each sentence about an automaton says.
const MEANINGS: [(&str, &str); 11] = [
    (
        "game",
        "The set satisfies the recursion that defines it. The def of each kind of move is above",
    ),
    ("ends", "Each move lowers the total, or keeps it and lowers an order of the positions"),
    ("memory", "No move sets m below 0"),
    ("total", "The function has a value for each n"),
    ("single", "It has no two values for one n"),
    ("start", "Its value for n = 0 is 0"),
    ("rising", "It rises with n"),
    ("listed", "The rows are exactly the listed squares"),
    ("complementary", "f(n) and f(n) + an take each positive number once, as in Beatty's theorem"),
    ("alphabet", "Each letter is one of the substitution"),
    ("image", "The image of letter n stands where the images of the earlier letters end"),
];

/// A path within the home, and the text.
type File = (String, String);

impl Proof {
    /// The folders of a Walnut home. Walnut wants all of them, even if they are empty.
    #[doc(hidden)]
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
        let mut script = Script::default();
        script.comment(&format!(
            "A proof about {}, in the numeration {}",
            self.game(),
            theory.system
        ));
        script.comment("Each eval prints TRUE if its sentence holds");
        script.section("The adder of the numeration is right, by induction");
        for (verb, name, text) in ADDER_CHECKS {
            script.command(verb, name, text);
        }
        for fact in theory.facts() {
            add_fact(&mut script, fact, theory, &effort)?;
        }
        for (place, theorem) in self.theorems.iter().enumerate() {
            let name = if place < self.claim_count() { "claim" } else { "description" };
            theorem.add_to(&mut script, name, theory, &effort)?;
        }
        let commands = ("Command Files/prove.txt".into(), script.commands + "\nexit;\n");
        Ok([base_files(theory, &effort)?, script.files, vec![commands]].concat())
    }
}

fn add_fact(script: &mut Script, fact: &Fact, theory: &Theory, effort: &Effort) -> Result<()> {
    script.commands += "\n";
    fact.sets.iter().for_each(|set| script.add_set(set));
    if let Need::Layer(layer) = &fact.need {
        let names = |piles: &[Var]| piles.iter().map(|&pile| script.variable(pile)).join(",");
        let moves =
            format!("A move leads from {} to {}", names(layer.piles()), names(layer.target()));
        script.comment(&moves);
    }
    for Obligation { name, variables, violation } in theory.obligations(fact, effort)? {
        let violation = match &fact.need {
            Need::Layer(layer) => Stager { layer, decider: Decider::new(&theory.system, effort) }
                .staged(&violation)?,
            Need::Rows(_) | Need::Letters(_) | Need::Floor { .. } => violation,
        };
        let meaning = MEANINGS.iter().find(|known| known.0 == name).map_or(name, |known| known.1);
        // The sentences of the rows speak of both their automata.
        let subject = fact.sets[0].name.replace("rowx", "rows");
        script.never(&format!("{subject}_{name}"), meaning, &variables, violation)?;
    }
    Ok(())
}

impl Theorem {
    /// A claim is exported whatever its verdict, or Walnut would seem to confirm it.
    fn add_to(
        &self,
        script: &mut Script,
        name: &str,
        theory: &Theory,
        effort: &Effort,
    ) -> Result<()> {
        let Some(goal) = &self.goal else { return Ok(()) };
        let statement = goal.in_ascii(&theory.main);
        let unstated =
            |cause| Error::OutOfReach(format!("the claim cannot be stated for Walnut: {cause}"));
        let violation = goal.violation(theory, Reals::ByFloors, effort).map_err(unstated)?;
        let Some(mut violation) = violation else {
            script.section("The extremes of the rows are left out, since Walnut cannot state them");
            return Ok(());
        };
        script.section(&format!("The {name}: {statement}"));
        script.speak_as(goal.claim());
        let variables = goal.variables().into_iter().map(|variable| variable.0).collect_vec();
        // What was too hard for automata here is asked only at its counterexample.
        if let (false, Some(Witness::Values(values))) = (self.is_decided, self.verdict.witness()) {
            let pins = variables.iter().zip(values).map(|(&variable, (_, value))| {
                (Form::from(variable) - Form::number(value.clone())).is_zero()
            });
            violation = Formula::all(pins.chain([violation]));
        }
        script.never(name, "It has no counterexample", &variables, violation)
    }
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
