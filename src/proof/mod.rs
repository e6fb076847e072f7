//! Machine proofs: from the rules of a game to an automaton that is proved to accept its
//! P-positions, and from there to formulas and claims of your own.
//!
//! ```
//! use mexlab::prelude::*;
//!
//! let proof = Queen::new("wythoff:a=3")?.prove()?;
//! assert!(proof.verdict().is_proved());
//! assert_eq!(proof.theorems()[1].statement(), "xₙ = ⌊n(√13 − 1)/2⌋");
//!
//! assert!(proof.claim("Y(n) = X(n) + 3n")?.verdict().is_proved());
//! let refuted = proof.claim("X(n) = floor(13n / 10)")?;
//! assert_eq!(refuted.verdict().witness().unwrap().to_string(), "n=43");
//! # Ok::<(), mexlab::Error>(())
//! ```

// A proof rests on `layer`, `recursion`, `functions`, `theory`, `goal`, `drift` and `summary`, and on
// the modules `rules`, `logic` and `automata`.
mod band;
mod certificate;
mod describe;
mod drift;
mod functions;
mod goal;
mod layer;
mod paper;
mod play;
mod prose;
mod prover;
mod recursion;
mod refute;
mod report;
mod search;
mod slopes;
mod substitution;
mod summary;
mod theory;
mod variables;
mod view;
mod walnut;

pub use band::Bounds;
pub(crate) use band::Ends;
pub use certificate::Certificate;
pub use play::Rows;
pub use prover::{Claim, Prover};
pub(crate) use slopes::{proved_slopes, slopes_of_wythoff};
pub use substitution::PlaneSubstitution;
pub use view::{Automaton, Transition};

use crate::Result;
use crate::conjecture::Verdict;
use crate::error::invalid;
use crate::heaps::{OnePile, RuleSet, ThreePiles};
use crate::queen::Queen;
use band::Band;
use goal::Goal;
use layer::Layer;
use search::Attempt;
use std::time::Duration;
use theory::Theory;

/// What the prover has found out about a game. It prints as a report, and is a table of its
/// theorems.
///
/// ```
/// use mexlab::prelude::*;
///
/// let proof = Queen::wythoff(1)?.prove()?;
/// assert!(proof.claim("Y(n) = X(n) + n")?.verdict().is_proved());
/// assert!(proof.claim("Y(n) = 2 * X(n)")?.verdict().witness().is_some());
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone)]
pub struct Proof {
    layer: Layer,
    /// `None` if no automaton was proved.
    theory: Option<Theory>,
    /// Bounds that were proved with no automaton.
    band: Option<Band>,
    /// Never empty: the claims, the automaton, and then the descriptions.
    theorems: Vec<Theorem>,
    /// What was tried in vain.
    attempts: Vec<Attempt>,
    /// Sentences for the end of the report.
    remarks: Vec<String>,
    /// The time that each further question may take.
    time: Duration,
}

/// One statement with its verdict.
#[derive(Clone)]
pub struct Theorem {
    statement: String,
    latex: String,
    verdict: Verdict,
    /// `None` for the statement that the automaton is right, and for those of a band.
    goal: Option<Goal>,
    /// Whether automata gave the verdict, so that a certificate can give it again.
    is_decided: bool,
    pub(crate) gist: Gist,
}

/// What kind of description a theorem is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gist {
    /// The automaton itself, or a claim.
    Plain,
    Known,
    Finite,
    Periodic,
    /// A formula for xₙ or for yₙ.
    Coordinate,
    Mex,
    Digits,
    /// A shift that leaves a part of the set as it is.
    Shift,
    Bounds,
}

impl Queen {
    /// Finds and proves an automaton for the P-positions, and then the best formulas that it can.
    /// This takes at most a minute; a [`Prover`] has the settings.
    ///
    /// Rules that resist are no error, but have the verdict [`Unknown`](Verdict::Unknown). Rules
    /// that are not linear are an error.
    pub fn prove(&self) -> Result<Proof> {
        Prover::new(self).prove()
    }
}

impl OnePile {
    /// Like [`Queen::prove`], for a pile that does not split.
    pub fn prove(&self) -> Result<Proof> {
        Prover::new(self).prove()
    }
}

impl ThreePiles {
    /// Like [`Queen::prove`], for three piles.
    pub fn prove(&self) -> Result<Proof> {
        Prover::new(self).prove()
    }
}

impl RuleSet {
    /// Like [`Queen::prove`], for up to four piles.
    pub fn prove(&self) -> Result<Proof> {
        Prover::new(self).prove()
    }
}

impl Proof {
    fn new(layer: Layer, theory: Option<Theory>, theorems: Vec<Theorem>, time: Duration) -> Proof {
        Proof {
            layer,
            theory,
            band: None,
            theorems,
            attempts: Vec::new(),
            remarks: Vec::new(),
            time,
        }
    }

    /// The verdict on the claim, or else on the automaton. Of several claims, it is that on the
    /// first which is not proved.
    pub fn verdict(&self) -> &Verdict {
        let open = self.theorems[..self.claim_count()].iter().find(|it| !it.verdict.is_proved());
        &open.unwrap_or(&self.theorems[0]).verdict
    }

    /// The claims if there are any, then the automaton, and then the descriptions that were proved.
    pub fn theorems(&self) -> &[Theorem] {
        &self.theorems
    }

    /// The rules.
    pub fn game(&self) -> &RuleSet {
        self.layer.game()
    }

    /// The proved automaton, to tabulate, draw or export.
    pub fn automaton(&self) -> Result<Automaton> {
        Automaton::of(self.theory()?)
    }

    /// Decides a claim: text, a [`Conjecture`](crate::conjecture::Conjecture) that `guess` found,
    /// or a [`Claim`] about another game. The result has its verdict, in place of an earlier
    /// claim's.
    pub fn claim(&self, claim: impl Into<Claim>) -> Result<Proof> {
        prover::ask(self, &[claim.into()])
    }

    /// Like [`claim`](Proof::claim), for several. Each has the whole time.
    pub fn claims(&self, claims: impl IntoIterator<Item: Into<Claim>>) -> Result<Proof> {
        prover::ask(self, &Vec::from_iter(claims.into_iter().map(Into::into)))
    }

    /// Whether bounds are proved in place of an automaton.
    #[doc(hidden)]
    pub fn has_bounds_alone(&self) -> bool {
        self.band.is_some()
    }

    fn theory(&self) -> Result<&Theory> {
        self.theory.as_ref().ok_or_else(|| invalid!("no automaton is proved for {}", self.game()))
    }

    fn claim_count(&self) -> usize {
        self.theorems.iter().take_while(|theorem| theorem.goal.is_some()).count()
    }

    /// The theorems from the automaton's on.
    fn without_claims(&self) -> &[Theorem] {
        &self.theorems[self.claim_count()..]
    }
}

impl Theorem {
    /// What is stated, as text.
    pub fn statement(&self) -> &str {
        &self.statement
    }

    /// The same for LaTeX's mathematics mode. Words in it need amsmath's `\text`.
    pub fn latex(&self) -> &str {
        &self.latex
    }

    /// Proved, refuted or unknown.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }
}
