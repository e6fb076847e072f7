//! The LaTeX of a claim must say what was proved. A reader that knows only LaTeX evaluates it, and
//! the prover must agree with that value.

use crate::proof::{answer, automaton};
use crate::property::for_all;
use proptest::prelude::*;

const N: i128 = 7;

/// A numerator, and a positive denominator.
#[derive(Clone, Copy)]
struct Fraction(i128, i128);

impl Fraction {
    fn floor(self) -> Fraction {
        Fraction(self.0.div_euclid(self.1), 1)
    }

    #[track_caller]
    fn whole(self) -> i128 {
        assert_eq!(self.0 % self.1, 0, "a fraction stands where the claim has a whole number");
        self.0 / self.1
    }

    fn times(self, other: Fraction) -> Fraction {
        Fraction(self.0 * other.0, self.1 * other.1)
    }
}

/// Where habits differ, it reads against the parser: `mod` binds least, and a product with no sign
/// binds more than a quotient. Every quotient is exact.
struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn take(&mut self, sign: &str) -> bool {
        self.0.trim_start().strip_prefix(sign).map(|rest| self.0 = rest).is_some()
    }

    fn until(&mut self, closing: &str) -> Fraction {
        let mut value = self.sum();
        while self.take(r"\bmod") {
            value = Fraction(value.whole().rem_euclid(self.sum().whole()), 1);
        }
        assert!(self.take(closing), "{closing} is missing before {}", self.0);
        value
    }

    fn sum(&mut self) -> Fraction {
        let mut sum = self.product();
        while let Some((_, sign)) = [("+", 1), ("-", -1)].into_iter().find(|s| self.take(s.0)) {
            let part = self.product();
            sum = Fraction(sum.0 * part.1 + sign * part.0 * sum.1, sum.1 * part.1);
        }
        sum
    }

    fn product(&mut self) -> Fraction {
        let mut product = self.side_by_side();
        loop {
            if self.take(r"\cdot") {
                product = product.times(self.side_by_side());
            } else if self.take("/") {
                let Fraction(above, below) = self.side_by_side();
                product = product.times(Fraction(below * above.signum(), above.abs()));
            } else {
                return product;
            }
        }
    }

    fn side_by_side(&mut self) -> Fraction {
        if self.take("-") {
            return self.side_by_side().times(Fraction(-1, 1));
        }
        let mut product = self.power();
        while ["(", "n", r"\lfloor"].iter().any(|start| self.0.trim_start().starts_with(start)) {
            product = product.times(self.power());
        }
        product
    }

    fn power(&mut self) -> Fraction {
        let base = self.primary();
        if !self.take("^{") {
            return base;
        }
        Fraction(base.whole().pow(self.until("}").whole().try_into().unwrap()), 1)
    }

    fn primary(&mut self) -> Fraction {
        if self.take("(") {
            self.until(")")
        } else if self.take(r"\lfloor") {
            self.until(r"\rfloor").floor()
        } else if self.take("n") {
            Fraction(N, 1)
        } else {
            let digit = (1..=9).find(|digit| self.take(&digit.to_string()));
            Fraction(digit.unwrap_or_else(|| panic!("a number is missing before {}", self.0)), 1)
        }
    }
}

/// Text is joined with no regard to precedence, so that the parser alone decides what it means.
fn numbers() -> impl Strategy<Value = String> {
    const LEAVES: [&str; 4] = ["n", "2n", "5", "-n"];
    const CONSTANTS: [&str; 7] = ["2", "3", "(1+2)", "2^2", "2^1^2", "2^(1)^2", "2^(3/2)"];
    const FORMS: [&str; 12] = [
        "A+B", "A-B", "A*C", "C*A", "A/C", "A%C", "A/C(2)", "A%C(2)", "C(A)", "-A", "(A)",
        "floor(A)",
    ];
    let leaf = prop::sample::select(&LEAVES[..]).prop_map(String::from);
    leaf.prop_recursive(4, 12, 2, |inner| {
        let form = prop::sample::select(&FORMS[..]);
        (form, inner.clone(), inner, prop::sample::select(&CONSTANTS[..]))
            .prop_map(|(form, a, b, c)| form.replace('A', &a).replace('B', &b).replace('C', c))
    })
}

#[test]
fn a_random_number_is_printed_with_the_value_that_the_prover_gives_it() {
    let proof = automaton("wythoff");
    for_all(75, numbers(), |number| {
        let Ok(printed) = proof.claim(format!("{number} = {number}")) else {
            return Err(TestCaseError::reject("a floor has a quotient inside a remainder"));
        };
        let latex = printed.theorems()[0].latex().to_string();
        let value = Reader(&latex).until("=").whole();
        let checked = proof.claim(format!("n = {N} implies {number} = {value}")).unwrap();
        prop_assert_eq!(answer(&checked), "proved", "{}", latex);
        Ok(())
    });
}

#[test]
fn the_latex_of_a_claim_shows_where_it_rounds() {
    let proof = automaton("wythoff");
    for (claim, expected) in [
        ("n = 2*(n/2) + n % 2", r"n = 2 \cdot \lfloor n/2 \rfloor + (n \bmod 2)"),
        ("3n/2 - n = n/2", r"\lfloor 3n/2 \rfloor - n = \lfloor n/2 \rfloor"),
        ("n/2/3 = n/6", r"\lfloor \lfloor n/2 \rfloor/3 \rfloor = \lfloor n/6 \rfloor"),
        ("-n/2 = -((n+1)/2)", r"\lfloor -n/2 \rfloor = -\lfloor (n + 1)/2 \rfloor"),
        ("n % 2 / 2 = 0", r"\lfloor (n \bmod 2)/2 \rfloor = 0"),
        ("2n % 2 = 0", r"2n \bmod 2 = 0"),
        ("2^(1+1)^2 = 2^abs(2)^2", r"2^{(1 + 1)^{2}} = 2^{|2|^{2}}"),
        ("floor(n/2 + n/2) = n", r"\lfloor n/2 + n/2 \rfloor = n"),
        ("floor(2n/2phi) = X(n)", r"\lfloor (2n/2) \cdot \varphi \rfloor = x_n"),
        ("floor(n/2(1+1)) = n", r"\lfloor (n/2) \cdot (1 + 1) \rfloor = n"),
        ("floor(n/phi(phi)) = n", r"\lfloor (n/\varphi) \cdot \varphi \rfloor = n"),
        ("floor(n(1+1)/2) = n", r"\lfloor n \cdot (1 + 1)/2 \rfloor = n"),
        ("floor(X(2n/2)) = X(n)", r"\lfloor x_{\lfloor 2n/2 \rfloor} \rfloor = x_n"),
    ] {
        let decided = proof.claim(claim).unwrap();
        assert!(decided.verdict().is_proved(), "{claim}");
        assert_eq!(decided.theorems()[0].latex(), expected);
    }
}
