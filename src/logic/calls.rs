//! Turns the definitions of a claim into formulas. A proof trusts this file.
//!
//! An automaton reads no negative number, so a number below 0 is passed as −1 − v. A definition has
//! an instance for each choice of the arguments that are passed so.

use super::claim::{ClaimTranslator, variable_of};
use super::translate::{Case, Lookup};
use crate::Result;
use crate::automata::{Definition, Form, Formula, Var};
use crate::condition::{Body, Number};
use itertools::Itertools;
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct Instance {
    place: usize,
    are_negative: Vec<bool>,
    /// A condition has one. A number has its graph where it is from 0 on, its graph where it is
    /// below 0, and where it has no value.
    parts: Vec<Arc<Definition>>,
}

/// Exchanges the numbers from 0 on with those below.
fn flipped(form: impl Into<Form>) -> Form {
    Form::number(-1) - form
}

impl ClaimTranslator<'_> {
    pub fn called_condition(
        &self,
        place: usize,
        arguments: &[Number],
        answer: bool,
        lookup: Lookup,
    ) -> Result<Formula> {
        self.translator.test(self.signed(arguments, lookup)?, answer, |values| {
            let (instance, variables) = self.instance(place, values)?;
            self.translator.apart(&variables, |it| Ok(instance.parts[0].of(it).being(answer)))
        })
    }

    pub fn called_number(
        &self,
        place: usize,
        arguments: &[Number],
        lookup: Lookup,
    ) -> Result<Vec<Case>> {
        let translator = self.translator;
        translator.then(self.signed(arguments, lookup)?, |values| {
            let (Instance { parts, .. }, variables) = self.instance(place, values)?;
            let result = translator.fresh();
            let with_result = [&variables[..], &[result]].concat();
            let case = |graph: &Arc<Definition>, value: Form| -> Result<Case> {
                let case = Case { helpers: vec![result], ..Case::of(value) };
                Ok(case.when(translator.apart(&with_result, |it| Ok(graph.of(it)))?))
            };
            Ok(vec![
                case(&parts[0], result.into())?,
                case(&parts[1], flipped(result))?,
                Case::default().when(translator.apart(&variables, |it| Ok(parts[2].of(it)))?),
            ])
        })
    }

    /// The cases of each number, as a variable or as −1 less a variable.
    fn signed(&self, numbers: &[Number], lookup: Lookup) -> Result<Vec<Vec<Case>>> {
        let named =
            |form: &Form| self.translator.named(form).into_iter().filter(|it| it.value.is_some());
        let both_signs = |values: &[Form]| {
            let negative = named(&flipped(values[0].clone()));
            let negative =
                negative.map(|case| Case { value: case.value.clone().map(flipped), ..case });
            Ok(named(&values[0]).chain(negative).collect())
        };
        let cases =
            |number| self.translator.then(vec![self.translator.cases(number, lookup)?], both_signs);
        numbers.iter().map(cases).collect()
    }

    /// The instance for values that `signed` gave, and their variables.
    fn instance(&self, place: usize, values: &[Form]) -> Result<(Instance, Vec<Var>)> {
        let are_negative = values.iter().map(|value| value.as_variable().is_none()).collect_vec();
        let variable = |value: &Form| value.as_variable().or(flipped(value.clone()).as_variable());
        let variables = values.iter().map(|value| variable(value).expect("it was named")).collect();
        let is_it = |known: &&Instance| known.place == place && known.are_negative == are_negative;
        if let Some(known) = self.instances.borrow().iter().find(is_it) {
            return Ok((known.clone(), variables));
        }
        let instance = Instance { place, parts: self.parts(place, &are_negative)?, are_negative };
        self.instances.borrow_mut().push(instance.clone());
        Ok((instance, variables))
    }

    fn parts(&self, place: usize, are_negative: &[bool]) -> Result<Vec<Arc<Definition>>> {
        let definition = &self.claim.definitions[place];
        let parameters = definition.parameters.iter().copied().map(variable_of).collect_vec();
        let value = |(&parameter, &is_negative): (&Var, &bool)| {
            if is_negative { flipped(parameter) } else { parameter.into() }
        };
        let values = parameters.iter().zip(are_negative).map(value);
        let given = definition.parameters.iter().copied().zip(values).collect_vec();
        let signs = are_negative.iter().positions(|&it| it).map(|it| format!("_minus{}", it + 1));
        let name = definition.name.clone() + &signs.collect::<String>();
        let defined = |suffix: &str, variables: &[Var], body: Formula| {
            Definition::new(format!("{name}{suffix}"), variables, body)
        };
        let number = match &definition.body {
            Body::Number(number) => number,
            Body::Condition(body) => {
                return Ok(vec![defined("", &parameters, self.statement(body, true, &given)?)]);
            }
        };
        let cases = self.translator.cases(number, &|variable| self.meaning(variable, &given))?;
        let result = self.translator.fresh();
        let graph = |stands_for: Form| {
            let is_value = |value: &[Form]| Ok((value[0].clone() - stands_for.clone()).is_zero());
            self.translator.test(vec![cases.clone()], true, is_value)
        };
        let has_no_value =
            self.translator.test(vec![cases.clone()], false, |_| Ok(Formula::FALSE))?;
        let with_result = [&parameters[..], &[result]].concat();
        Ok(vec![
            defined("", &with_result, graph(result.into())?),
            defined("_negative", &with_result, graph(flipped(result))?),
            defined("_undefined", &parameters, has_no_value),
        ])
    }
}
