//! The LaTeX of a proof, in one column of two.

use mexlab::heaps::RuleSet;
use mexlab::proof::{Proof, Prover};
use std::process::Command;

fn proof(rules: &str, claims: &[&str]) -> Proof {
    Prover::new(&RuleSet::new(rules).unwrap()).claims(claims.iter().copied()).unwrap()
}

#[test]
fn each_verdict_is_told_as_it_is() {
    let claims = ["n >= 1 implies Y(n) > X(n)", "Y(n) = 2X(n)", "floor(n * sqrt(2)) >= n"];
    let text = proof("wythoff", &claims).theorem().unwrap().to_string();
    assert!(text.contains("For all $n \\ge 1$, $y_n > x_n$."), "{text}");
    assert!(text.contains("It is false that for all $n \\ge 0$, $y_n = 2x_n$. A counterexample"));
    assert!(text.contains("% Not decided, and so left out: floor(n * sqrt(2)) >= n"));
    assert_eq!(text.matches("\\begin{theorem}").count(), 3);
    let command = text.replace("\\allowbreak ", "");
    assert!(command.contains("Y(n)\\ >\\ X(n)"), "the spaces of a claim must be set: {text}");
}

#[test]
#[ignore = "needs pdflatex"]
fn manuscripts_compile_with_the_packages_that_they_name_and_fit_a_column() {
    let claims = [
        "let lower(a) = exists n: n >= 1 and X(n) = a; let gap(n) = X(n + 1) - X(n); lower(a) or a = 0 or exists n: Y(n) = a and gap(n) >= 1",
        "(count a, b: P(a, b) and a < b and a + b = s) <= 1 and (G(x, y) = 0 iff P[wythoff+leap:1,3](x, y))",
        "digits(x, \"1(0|1){2,}[^1]\") implies shift(x) > 8",
        "abs(X(n) - n * phi) < 1 and X(n + 2) - X(n + 1) = 2 - letter(\"0->01;1->0\", n)",
    ];
    for (number, proof) in [
        proof("wythoff", &[]),
        proof("wythoff", &claims),
        proof("st:s=2,t=1+misere", &[]),
        proof("wythoff+end(x+y<=4)", &[]),
        proof("wythoff+leap:2,3+leap:3,2", &[]),
        proof("wythoff+block:k=3(i!=j)", &[]),
        proof("to(i>=4 and j=-1)+mirror", &[]),
        proof("wythoff+only(max(i,j)<=5)+pass", &[]),
        proof("piles:1+remember(i)+move(m=0 and i<x or i<=2m)", &[]),
        proof("left(subtract:1,3)+right(subtract:2,3)", &[]),
        proof("piles:4+sorted+move(touched<=2 and if(x1>3,i1,0)%2=0)+move(touched<=2)", &[]),
    ]
    .into_iter()
    .enumerate()
    {
        let folder = tempfile::tempdir().unwrap();
        let manuscript = proof.theorem().unwrap();
        manuscript.save(folder.path().join("theorem.tex")).unwrap();
        let text = manuscript.to_string();
        let needs = text.lines().find_map(|line| line.strip_prefix("% Needs ")?.strip_suffix('.'));
        let document = format!(
            "\\documentclass[twocolumn]{{article}}{}\\begin{{document}}\\input{{theorem}}\\end{{document}}",
            needs.unwrap()
        );
        std::fs::write(folder.path().join("paper.tex"), document).unwrap();
        let mut pdflatex = Command::new("pdflatex");
        pdflatex.args(["-interaction=nonstopmode", "-halt-on-error", "paper.tex"]);
        let output = pdflatex.current_dir(folder.path()).output().expect("pdflatex is needed");
        let log = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success() && !log.contains("Overfull"), "manuscript {number}: {log}");
    }
}
