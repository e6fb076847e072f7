//! The short cuts, held to the exact evaluation.

use super::*;
use crate::property::{for_all, multiplied};
use itertools::iproduct;
use proptest::prelude::*;
use proptest::sample::select;

const NAMES: [Variable; 2] = [Variable::new(0, "x"), Variable::new(1, "y")];

fn any_number() -> impl Strategy<Value = Number> {
    let leaf = prop_oneof![
        6 => select(&NAMES[..]).prop_map(Number::Variable),
        4 => (0..8i64).prop_map(Number::Constant),
        1 => select(vec![100, 1 << 31, 1 << 61, i64::MAX]).prop_map(Number::Constant),
    ];
    leaf.prop_recursive(3, 12, 2, |inner| {
        use Operator::*;
        let operator =
            select(vec![Add, Add, Subtract, Subtract, Multiply, Divide, Remainder, Power]);
        let operation = (operator, inner.clone(), inner.clone())
            .prop_map(|(op, a, b)| Number::operation(op, a, b));
        prop_oneof![
            6 => operation,
            3 => (select(&Function::ALL[..]), prop::collection::vec(inner.clone(), 2..4))
                .prop_map(|(function, arguments)| Number::Call(function, arguments)),
            1 => inner.clone().prop_map(|a| Number::Negative(Box::new(a))),
            1 => inner.clone().prop_map(|a| Number::Root(Box::new(a))),
            1 => inner.prop_map(|a| Number::Abs(Box::new(a))),
        ]
    })
}

fn any_comparison() -> impl Strategy<Value = Comparison> {
    use Relation::*;
    (any_number(), select(vec![Equal, Unequal, Less, AtMost, Greater, AtLeast]), any_number())
        .prop_map(|(left, relation, right)| Comparison { left, relation, right })
}

fn any_condition() -> impl Strategy<Value = Condition> {
    any_comparison().prop_map(Condition::from).prop_recursive(2, 4, 2, |inner| {
        prop_oneof![
            inner.clone().prop_map(|part| Condition::Not(Box::new(part))),
            prop::collection::vec(inner.clone(), 2..4).prop_map(Condition::All),
            prop::collection::vec(inner, 2..4).prop_map(Condition::Any),
        ]
    })
}

#[test]
fn text_reads_back_equal() {
    for_all(2500, any_condition(), |condition| {
        let scope = Scope { variables: &NAMES, ..Scope::default() };
        prop_assert_eq!(Condition::parse(&condition.to_string(), scope).unwrap(), condition);
        Ok(())
    });
}

#[test]
fn a_run_has_one_answer() {
    let cases = (
        any_condition(),
        [-9..30i64, -9..30i64],
        [-3..4i64, -3..4i64],
        select(vec![1, 2, 50, FOREVER]),
    );
    for_all(2500, cases, |(condition, start, stride, limit)| {
        let path = Path { start, stride };
        let Ok(run) = condition.run(&path, limit) else {
            prop_assert!(condition.holds(&start).is_err());
            return Ok(());
        };
        prop_assert!((1..=limit).contains(&run.length));
        let far = [1000, 1 << 33, (run.length - 1).min(1 << 61)];
        for t in (0..40).chain(far).filter(|&t| t < run.length) {
            let exact = condition.holds(&path.from(t).start).unwrap_or(run.holds);
            prop_assert_eq!(exact, run.holds, "{} at t = {}", condition, t);
        }
        Ok(())
    });
}

#[test]
fn a_box_has_its_answer() {
    let cases = (any_condition(), [-9..20i64, -9..20i64], [0..5i64, 0..5i64]);
    for_all(2500, cases, |(condition, low, sides)| {
        let ranges = [0, 1].map(|place| Bounds::new(low[place], low[place] + sides[place]));
        if let Some(answer) = condition.throughout(&ranges) {
            for (x, y) in iproduct!(low[0]..=low[0] + sides[0], low[1]..=low[1] + sides[1]) {
                prop_assert_eq!(
                    condition.holds(&[x, y]).unwrap_or(answer),
                    answer,
                    "{}",
                    condition
                );
            }
        }
        Ok(())
    });
}

#[test]
fn systems_hold_where_the_comparison_does() {
    for_all(2500, (any_comparison(), any::<bool>()), |(comparison, answer)| {
        let Some(systems) = comparison.systems(answer) else { return Ok(()) };
        for (x, y) in iproduct!(-3..9i64, -3..9i64) {
            let is_met = |Inequality(form): &Inequality| {
                i128::from(form.constant)
                    + i128::from(form.factor(0)) * i128::from(x)
                    + i128::from(form.factor(1)) * i128::from(y)
                    >= 0
            };
            let is_covered = systems.iter().any(|system| system.iter().all(is_met));
            prop_assert_eq!(
                is_covered,
                comparison.holds(&[x, y]).unwrap() == answer,
                "{}",
                comparison
            );
        }
        Ok(())
    });
}

#[test]
fn what_is_plainly_symmetric_is_symmetric() {
    for_all(2500, any_condition(), |condition| {
        if condition.is_plainly(&condition.renamed(&[NAMES[1], NAMES[0]])) {
            for (x, y) in iproduct!(0..7, 0..7) {
                if let (Ok(one), Ok(other)) = (condition.holds(&[x, y]), condition.holds(&[y, x])) {
                    prop_assert_eq!(one, other, "{}", condition);
                }
            }
        }
        Ok(())
    });
}

#[test]
fn the_normal_form_holds_at_the_same_points() {
    let constant = (-9..30i64).prop_map(Number::Constant);
    let square = || {
        any_number().prop_map(|base| Number::operation(Operator::Power, base, Number::Constant(2)))
    };
    let product = (any_number(), any_number())
        .prop_map(|(left, right)| Number::operation(Operator::Multiply, left, right));
    let left = prop_oneof![any_number(), square(), product];
    let right = prop_oneof![constant, (-1..2i64).prop_map(Number::Constant), square()];
    let rewritten = std::cell::Cell::new(0);
    for_all(2500, (left, any_comparison(), right), |(left, Comparison { relation, .. }, right)| {
        let forwards = left.clone().compared(relation, right.clone());
        for condition in [forwards, right.compared(relation, left)] {
            let normal = condition.in_normal_form();
            if normal == condition {
                continue;
            }
            rewritten.set(rewritten.get() + 1);
            for (x, y) in iproduct!(-7..8i64, -7..8i64) {
                if let Ok(expected) = condition.holds(&[x, y]) {
                    prop_assert_eq!(normal.holds(&[x, y]).unwrap(), expected, "{}", condition);
                }
            }
        }
        Ok(())
    });
    assert!(rewritten.get() > multiplied(250), "only {} were rewritten", rewritten.get());
}

#[test]
fn a_disguised_linear_test_becomes_linear() {
    let scope = Scope { variables: &NAMES, ..Scope::default() };
    for (text, expected) in [
        ("x*y = 0", "x = 0 or y = 0"),
        ("(x-y)^2 < 4", "abs(x-y) <= 1"),
        ("9 <= 2*(x*x) + 1", "abs(x) >= 2"),
        ("x/200 = 200", "x >= 40000 and x <= 40199"),
        ("x^2 < y^2", "abs(x) < abs(y)"),
        ("x*y = 6", "x*y = 6"),
        ("x*(1/y) = 0", "x*(1/y) = 0"),
    ] {
        let normal = Condition::parse(text, scope).unwrap().in_normal_form();
        assert_eq!(normal, Condition::parse(expected, scope).unwrap(), "{text}");
    }
}
