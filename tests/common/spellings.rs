//! Random rules in two spellings that allow the same moves.

use proptest::prelude::*;
use proptest::sample::select;

/// The plain spelling comes first.
pub type Spellings = [String; 2];

const STEPS: [[&str; 2]; 14] = [
    ["i=0 or j=0", "i*j=0"],
    ["i=0 or j=0", "i*j<1"],
    ["i=j or i=2j", "(i-j)*(i-2j)=0"],
    ["abs(i-j)<N", "(i-j)^2<N*N"],
    ["abs(i-j)=N", "(i-j)*(i-j)=N^2"],
    ["abs(i-j)<N", "max(i,j)-min(i,j)<N"],
    ["i=j", "i^2=j^2"],
    ["i=j", "not (i<j or i>j)"],
    ["i=j", "i=j or i>2j and j>2i>=0"],
    ["0<=i-j<N", "(i-j)/N=0"],
    ["min(i,j)<N", "min(i,j)/N=0"],
    ["j=2i+N", "y-v=2(x-u)+N"],
    ["j<=2i and i<=2j", "(2i-j)*(2j-i)>=0"],
    ["j<=2i and i<=2j", "max(i,j)<=2min(i,j)"],
];

const GUARDS: [[&str; 2]; 6] = [
    ["0=0", "x*x>=0"],
    ["x>=9N", "x/9>=N"],
    ["x>N and y>N", "x^2>N^2 and y^2>N^2"],
    ["i>0 and j>0", "i*j>0"],
    ["i%2=0", "i/2*2=i"],
    ["x-i>=N", "u>=N"],
];

fn with_number(forms: &'static [[&str; 2]]) -> impl Strategy<Value = Spellings> {
    (select(forms), 1..6).prop_map(|(forms, number): (_, i32)| {
        forms.map(|form| form.replace('N', &format!("({number})")))
    })
}

pub fn spellings() -> impl Strategy<Value = Spellings> {
    let base = select(&["nim", "wythoff"][..]);
    let play = select(&["", "", "+misere", "+pass"][..]);
    (base, with_number(&STEPS), with_number(&GUARDS), play).prop_map(|(base, step, guard, play)| {
        [0, 1].map(|side| format!("{base}+move(({}) and {}){play}", step[side], guard[side]))
    })
}
