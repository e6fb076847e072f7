//! Random rule text with conditions and modifiers. No condition here can fail to have a value.

use proptest::prelude::*;
use proptest::sample::select;

fn number(names: &'static [&'static str]) -> impl Strategy<Value = String> {
    let digit = (0..9).prop_map(|n: i32| n.to_string());
    let leaf = prop_oneof![3 => select(names).prop_map(String::from), 1 => digit];
    leaf.prop_recursive(2, 5, 2, |inner| {
        let two = || (inner.clone(), inner.clone());
        let joined = |signs: &'static [&'static str]| {
            (two(), select(signs)).prop_map(|((a, b), sign)| format!("({a}{sign}{b})"))
        };
        prop_oneof![
            6 => joined(&["+", "-", "-"]),
            2 => joined(&["*", "/", "%"]),
            4 => (inner.clone(), select(&["*", "/", "%", "%", "^"][..]), 2..5)
                .prop_map(|(a, sign, n)| format!("({a}{sign}{n})")),
            3 => (two(), select(&["min", "max", "min", "max", "gcd", "xor"][..]))
                .prop_map(|((a, b), name)| format!("{name}({a},{b})")),
            1 => two().prop_map(|(a, b)| format!("abs({a}-{b})")),
        ]
    })
}

fn comparison(names: &'static [&'static str]) -> impl Strategy<Value = String> {
    let relation = select(&["=", "=", "!=", "<", "<=", ">", ">="][..]);
    (number(names), relation, number(names))
        .prop_map(|(a, relation, b)| format!("{a}{relation}{b}"))
}

/// The kinds of test that published games are made of, which chance would seldom hit on.
fn idiom() -> impl Strategy<Value = String> {
    let forms = [
        "i=j",
        "i=0",
        "j=0",
        "i!=j",
        "i=N",
        "j=N",
        "j=i+N",
        "Ni=Mj",
        "Mi=2j+N",
        "abs(i-j)<M",
        "abs(i-j)=N",
        "min(i,j)<M",
        "max(i,j)<=M",
        "i+j<M+N",
        "i<=j<=i+N",
        "j<Mi+N",
        "(i-j)%M=0",
        "j%M=0",
        "(y-x)%M=0",
        "x>=y",
        "x+y>M*N",
        "min(x,y)-i>=N",
        "x-i<=y-j",
        "(x-i)%M=0",
        "y-j!=N",
        "i*j=0",
        "j>=9N",
    ];
    (select(forms.to_vec()), 0..5, 1..6)
        .prop_map(|(form, n, m)| {
            form.replace('N', &format!("({n})")).replace('M', &format!("({m})"))
        })
        .prop_map(|text| text.replace(")i", ")*i").replace(")j", ")*j"))
}

fn joined(part: impl Strategy<Value = String> + 'static) -> impl Strategy<Value = String> {
    part.prop_recursive(2, 4, 2, |inner| {
        prop_oneof![
            4 => (inner.clone(), inner.clone()).prop_map(|(a, b)| format!("({a} and {b})")),
            2 => (inner.clone(), inner.clone()).prop_map(|(a, b)| format!("({a} or {b})")),
            1 => inner.prop_map(|a| format!("not {a}")),
        ]
    })
}

fn condition() -> impl Strategy<Value = String> {
    joined(prop_oneof![
        5 => idiom(),
        1 => comparison(&["i", "j"]),
        2 => comparison(&["x", "y", "i", "j"]),
    ])
}

pub fn named_term() -> impl Strategy<Value = String> {
    let step = || (0..5, 0..5).prop_filter("a move", |&step| step != (0, 0));
    prop_oneof![
        4 => select(&["nim", "wythoff", "wythoff", "maharaja"][..]).prop_map(String::from),
        1 => (2..6).prop_map(|a| format!("wythoff:a={a}")),
        1 => (1..4, 1..6).prop_map(|(s, t)| format!("st:s={s},t={t}")),
        1 => (1..5, 1..5).prop_map(|(a, b)| format!("gurvich:a={a},b={b}")),
        1 => (1..6).prop_map(|k| format!("connell:k={k}")),
        1 => step().prop_map(|(i, j)| format!("leap:{i},{j}")),
        1 => step().prop_map(|(i, j)| format!("ray:{i},{j}")),
        1 => step().prop_map(|(p, q)| format!("gdwn:p={p},q={q}")),
    ]
}

pub fn rule_text() -> impl Strategy<Value = String> {
    let moves = prop_oneof![named_term(), condition().prop_map(|c| format!("move({c})"))];
    let ending =
        joined(prop_oneof![(0..9).prop_map(|n| format!("x+y<={n}")), comparison(&["x", "y"])]);
    let modifier = prop_oneof![
        condition().prop_map(|c| format!("only({c})")),
        ending.prop_map(|c| format!("end({c})")),
        Just("mirror".to_owned()),
    ];
    let quorum = || select(&[1, 2, 2, 3, 4, 8, 9, 12][..]);
    let play = prop_oneof![
        3 => Just(String::new()),
        3 => select(&["+misere", "+pass", "+pass", "+pass+misere"][..]).prop_map(String::from),
        1 => quorum().prop_map(|k| format!("+block:k={k}")),
        2 => (quorum(), condition()).prop_map(|(k, c)| format!("+block:k={k}({c})")),
    ];
    (prop::collection::vec(moves, 1..4), prop::collection::vec(modifier, 0..3), play)
        .prop_map(|(moves, modifiers, play)| [moves, modifiers].concat().join("+") + &play)
        .prop_filter("amounts that can be taken", |text| {
            let fault = text.parse::<mexlab::prelude::Queen>().err();
            fault.is_none_or(|fault| !fault.to_string().contains("only a negative amount"))
        })
}
