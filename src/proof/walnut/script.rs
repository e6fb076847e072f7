//! The commands and the automata of an export, and the names that they have in it.

use super::{BASE, File, listing, sentence};
use crate::Result;
use crate::automata::{Definition, Formula, Predicate, Var};
use crate::condition::{Claim, Meaning};
use crate::logic::variable_of;
use crate::proof::variables::NAMES;
use itertools::Itertools;
use std::collections::HashMap;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Script {
    pub commands: String,
    pub files: Vec<File>,
    sets: Vec<(Predicate, String)>,
    /// Each with its name, and the places of the variables that Walnut's automaton reads, in order.
    definitions: Vec<(Arc<Definition>, String, Vec<usize>)>,
    taken: Vec<String>,
    /// The variables of the claim at hand.
    variables: HashMap<Var, String>,
}

/// A name that Walnut reads as one word. It takes a capital A, E or I for a quantifier.
fn plain(name: &str) -> String {
    let name =
        name.to_ascii_lowercase().replace(|it: char| !it.is_ascii_alphanumeric() && it != '_', "");
    if name.starts_with(|it: char| it.is_ascii_lowercase()) { name } else { format!("v{name}") }
}

impl Script {
    pub fn comment(&mut self, text: &str) {
        // Walnut 6.2 has no comments, but it skips an empty command and the rest of its line.
        let text = text.replace(|sign: char| !sign.is_ascii(), "?");
        self.commands += &format!("; # {}.\n", text.trim_end_matches('.'));
    }

    pub fn section(&mut self, text: &str) {
        self.commands += "\n";
        self.comment(text);
    }

    /// Gives the name that the command has got.
    pub fn command(&mut self, verb: &str, name: &str, text: &str) -> String {
        let name = self.unused(name);
        self.commands += &format!("{verb} {name} \"?{BASE} {text}\";\n");
        name
    }

    fn unused(&mut self, name: &str) -> String {
        let name = plain(name);
        let mut choices = [name.clone()].into_iter().chain((2..).map(|it| format!("{name}_{it}")));
        let free = choices.find(|name| !self.taken.contains(name)).expect("the numbers go on");
        self.taken.push(free.clone());
        free
    }

    /// Asks Walnut whether no values of these variables satisfy a formula.
    pub fn never(
        &mut self,
        name: &str,
        meaning: &str,
        variables: &[Var],
        violation: Formula,
    ) -> Result<()> {
        self.declare(&violation)?;
        self.comment(meaning);
        let text = sentence::never(self, variables, violation)?;
        self.command("eval", name, &text);
        Ok(())
    }

    /// Gives the variables the names that they have in a claim.
    pub fn speak_as(&mut self, claim: Option<&Claim>) {
        self.variables.clear();
        let meanings = claim.into_iter().flat_map(|claim| claim.meanings.iter().enumerate());
        let is_free =
            |place: usize| claim.is_some_and(|it| it.free.iter().any(|free| free.0 == place));
        for (place, meaning) in meanings.sorted_by_key(|(place, _)| !is_free(*place)) {
            let Meaning::Named(name) = meaning else { continue };
            // The export's own variables end in a digit.
            let name =
                plain(name) + if name.contains(|it: char| it.is_ascii_digit()) { "v" } else { "" };
            let is_taken = self.variables.values().contains(&name);
            let name = if is_taken { format!("{name}_{place}") } else { name };
            self.variables.insert(variable_of(place), name);
        }
    }

    pub fn variable(&self, variable: Var) -> String {
        let usual = NAMES.get(variable.0 as usize).map(|&name| name.into());
        self.variables
            .get(&variable)
            .cloned()
            .or(usual)
            .unwrap_or_else(|| format!("t{}", variable.0))
    }

    fn known_set(&self, set: &Predicate) -> Option<&str> {
        let is_it = |known: &Predicate| known.name == set.name && known.automaton == set.automaton;
        self.sets.iter().find(|known| is_it(&known.0)).map(|known| &known.1[..])
    }

    pub fn set(&self, set: &Predicate) -> &str {
        self.known_set(set).expect("it is declared")
    }

    pub fn add_set(&mut self, set: &Predicate) {
        if self.known_set(set).is_none() {
            let name = self.unused(&set.name);
            self.comment(&format!("The automaton {name} is a file. {}", set.remark));
            self.files
                .push((format!("Automata Library/{name}.txt"), listing(&set.automaton, BASE)));
            self.sets.push((set.clone(), name));
        }
    }

    /// The name of a definition, and the arguments that Walnut takes. `None` if it has no variable.
    pub fn call(
        &self,
        definition: &Arc<Definition>,
        variables: &[Var],
    ) -> Option<(&str, Vec<Var>)> {
        let (_, name, order) = self.definitions.iter().find(|it| Arc::ptr_eq(&it.0, definition))?;
        Some((name, order.iter().map(|&place| variables[place]).collect()))
    }

    /// Writes each automaton and each definition that a formula needs and the script lacks.
    fn declare(&mut self, formula: &Formula) -> Result<()> {
        match formula {
            Formula::Range(_) | Formula::Real(_) => {}
            Formula::Member(set, _) => self.add_set(set),
            Formula::Defined(definition, variables)
                if self.call(definition, variables).is_none() =>
            {
                self.define(definition)?;
            }
            Formula::Defined(..) => {}
            Formula::Not(inner) | Formula::AtLeast(_, _, inner) => self.declare(inner)?,
            Formula::All(parts) | Formula::Any(parts) => {
                parts.iter().try_for_each(|it| self.declare(it))?
            }
            Formula::Differ(sides) => sides.iter().try_for_each(|side| self.declare(side))?,
        }
        Ok(())
    }

    fn define(&mut self, definition: &Arc<Definition>) -> Result<()> {
        let Definition { name, variables, body, is_used } = &**definition;
        self.declare(body)?;
        // Walnut orders the variables of a definition by their names.
        let used = is_used.iter().positions(|&is_used| is_used);
        let order = used.sorted_by_key(|&place| self.variable(variables[place])).collect_vec();
        if !order.is_empty() {
            let text = sentence::formula(self, body)?;
            let name = self.command("def", name, &text);
            self.definitions.push((definition.clone(), name, order));
        }
        Ok(())
    }
}
