//! Runs a search within its time, and turns what it finds into a [`Proof`].

use super::band::{self, Band, Bounds, Leaper};
use super::describe::Describer;
use super::goal::Goal;
use super::layer::Layer;
use super::search::Search;
use super::theory::Theory;
use super::{Proof, Theorem, refute};
use crate::Result;
use crate::automata::{Effort, System};
use crate::conjecture::{Conjecture, Verdict};
use crate::error::invalid;
use crate::heaps::RuleSet;
use crate::queen::{MoveChange, Queen};
use itertools::Itertools;
use std::time::Duration;

pub(super) const DEFAULT_TIME: Duration = Duration::from_secs(60);
/// Once small numbers have refuted every claim, an automaton is still worth this much time.
const TIME_AFTER_REFUTATION: Duration = Duration::from_secs(5);
/// Automata decide most claims within so many steps. Then a search of small numbers has its turn.
const QUICK_STEPS: u64 = 1 << 26;
/// Most queens with leaps get their automaton within so many steps. Then bounds have their turn.
const STEPS_BEFORE_BOUNDS: u64 = 1 << 28;
/// Once bounds are proved, an automaton is still worth a tenth of the time, and at least this much.
const TIME_AFTER_BOUNDS: Duration = Duration::from_secs(5);

/// Something to prove or refute about a game.
///
/// ```
/// use mexlab::prelude::*;
///
/// let proof = Queen::wythoff(1)?.prove()?;
/// assert!(proof.claim(proof::Claim::CanAdd(Queen::leap(1, 3)?))?.verdict().is_proved());
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// A statement such as `Y(n) = X(n) + n`, or a formula as `guess` prints it.
    Text(String),
    /// This game has the same P-positions.
    SameAs(RuleSet),
    /// In a game of two piles, these moves can be added without changing the P-positions.
    CanAdd(Queen),
    /// In a game of two piles, these moves can be taken away without changing the P-positions.
    CanRemove(Queen),
}

/// The settings of a search for a proof.
///
/// ```
/// use mexlab::prelude::*;
/// use mexlab::proof::{Claim, Prover};
///
/// let prover = Prover::new(&Queen::wythoff(1)?).seconds(30.0)?;
/// assert!(prover.claim(Claim::CanAdd(Queen::leap(1, 3)?))?.verdict().is_proved());
/// assert!(!prover.claim(Claim::CanRemove(Queen::leap(1, 1)?))?.verdict().holds());
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Prover {
    game: RuleSet,
    value: usize,
    time: Duration,
    steps: u64,
    system: Option<System>,
    describes: bool,
}

impl From<&str> for Claim {
    fn from(text: &str) -> Claim {
        Claim::Text(text.into())
    }
}

impl From<String> for Claim {
    fn from(text: String) -> Claim {
        Claim::Text(text)
    }
}

impl From<&String> for Claim {
    fn from(text: &String) -> Claim {
        Claim::Text(text.clone())
    }
}

impl From<&Conjecture> for Claim {
    fn from(conjecture: &Conjecture) -> Claim {
        Claim::Text(conjecture.as_claim())
    }
}

impl Claim {
    fn goal(&self, layer: &Layer) -> Result<Goal> {
        let other = match self {
            Claim::Text(text) => return Goal::parse(text, layer),
            Claim::SameAs(other) => layer.in_game(other.clone()),
            Claim::CanAdd(moves) => {
                layer.in_game(layer.queen()?.with_moves(moves, MoveChange::Added)?)
            }
            Claim::CanRemove(moves) => {
                layer.in_game(layer.queen()?.with_moves(moves, MoveChange::Removed)?)
            }
        };
        other.map(Goal::Same)
    }
}

pub(super) fn duration(seconds: f64) -> Result<Duration> {
    let time = Duration::try_from_secs_f64(seconds).ok().filter(|time| !time.is_zero());
    time.ok_or_else(|| invalid!("the time must be a positive number of seconds, not {seconds}"))
}

impl Prover {
    /// A search for the P-positions, in any numeration, for at most a minute.
    pub fn new(game: &(impl Clone + Into<RuleSet>)) -> Prover {
        Prover {
            game: game.clone().into(),
            value: 0,
            time: DEFAULT_TIME,
            steps: u64::MAX,
            system: None,
            describes: true,
        }
    }

    /// Whether the rules are linear, and no pile splits.
    pub(crate) fn takes(game: &RuleSet) -> bool {
        Layer::new(game.clone(), 0).is_ok()
    }

    /// Takes the squares of this Grundy value in place of the P-positions.
    pub fn value(self, value: usize) -> Result<Prover> {
        Layer::new(self.game.clone(), value)?;
        Ok(Prover { value, ..self })
    }

    /// Sets the time after which the verdict is unknown.
    pub fn seconds(self, seconds: f64) -> Result<Prover> {
        Ok(Prover { time: duration(seconds)?, ..self })
    }

    /// Ends the search for the automaton after so many steps of work. Unlike a time, that gives the
    /// same verdict on every machine.
    pub fn steps(self, steps: u64) -> Result<Prover> {
        if steps == 0 {
            return Err(invalid!("a search needs at least one step"));
        }
        Ok(Prover { steps, ..self })
    }

    /// Searches in this numeration alone: a recurrence such as `2,1`, or a substitution such as
    /// `0->02;1->0;2->12`.
    pub fn numeration(self, numeration: impl AsRef<str>) -> Result<Prover> {
        Ok(Prover { system: Some(numeration.as_ref().parse()?), ..self })
    }

    /// Stops at the automaton, with no search for formulas. That is all that exact play needs.
    pub fn automaton_only(self) -> Prover {
        Prover { describes: false, ..self }
    }

    /// Finds and proves the automaton, and then the best formulas that it can.
    pub fn prove(&self) -> Result<Proof> {
        self.run(&[])
    }

    /// Finds and proves the automaton, and decides a claim within the same time.
    pub fn claim(&self, claim: impl Into<Claim>) -> Result<Proof> {
        self.run(&[claim.into()])
    }

    /// Like [`claim`](Prover::claim), for several. Each after the first has the whole time again.
    pub fn claims(&self, claims: impl IntoIterator<Item: Into<Claim>>) -> Result<Proof> {
        self.run(&Vec::from_iter(claims.into_iter().map(Into::into)))
    }

    /// Proves bounds on how far the rows stray from a line, and looks for no automaton.
    pub fn bounds(&self) -> Result<Bounds> {
        Bounds::search(Layer::new(self.game.clone(), self.value)?, self.time)
    }

    /// Refuses a claim that cannot be read, with no search.
    pub(crate) fn admit(&self, claim: &Claim) -> Result<()> {
        claim.goal(&Layer::new(self.game.clone(), self.value)?).map(drop)
    }

    fn run(&self, claims: &[Claim]) -> Result<Proof> {
        let layer = Layer::new(self.game.clone(), self.value)?;
        let goals: Vec<Goal> = claims.iter().map(|claim| claim.goal(&layer)).try_collect()?;
        let effort = Effort::new(self.time).up_to(self.steps);
        let mut search = Search { effort: &effort, attempts: Vec::new() };
        let mut band = None;
        let mut proof = match self.theory(&layer, &goals, &mut search, &mut band)? {
            Ok(theory) => {
                let theorems = vec![Theorem::of_automaton(&theory)?];
                Proof::new(layer, Some(theory), theorems, self.time)
            }
            Err(reason) => {
                let mut theorems = vec![Theorem::of_no_automaton(&layer, reason)];
                theorems.extend(band.as_ref().map(Band::theorems).transpose()?.unwrap_or_default());
                Proof { band, ..Proof::new(layer, None, theorems, self.time) }
            }
        };
        if let Some(theory) = proof.theory.as_mut().filter(|_| self.describes && goals.is_empty()) {
            proof
                .theorems
                .extend(Describer { theory, search: &mut search, theorems: Vec::new() }.run()?);
        }
        proof.attempts = search.attempts;
        with_goals(proof, goals, effort)
    }

    /// The inner error says why there is none. Bounds that are found on the way go to `band`.
    fn theory(
        &self,
        layer: &Layer,
        goals: &[Goal],
        search: &mut Search,
        band: &mut Option<Band>,
    ) -> Result<Result<Theory, String>> {
        let effort = search.effort;
        let leaper = self.leaper(layer)?;
        if leaper.is_some() || !goals.is_empty() {
            let steps = if leaper.is_some() { STEPS_BEFORE_BOUNDS } else { QUICK_STEPS };
            if let Ok(theory) = effort.within(steps, || search.theory(layer, self.system.as_ref()))
            {
                return Ok(Ok(theory));
            }
            search.attempts.clear();
        }
        if let Some(game) = leaper.filter(|_| !effort.is_out_of_time()) {
            *band = band::search(&game, &Effort::new(effort.left() / 2))?.ok();
        }
        if let Some(band) = band {
            let follows = |goal: &Goal| goal.by_band(band).is_some();
            if !goals.is_empty() && goals.iter().all(follows) {
                return Ok(Err("the bounds suffice, so it was looked for only briefly".into()));
            }
            effort.shorten_to(TIME_AFTER_BOUNDS.max(self.time / 10));
        }
        let is_refuted = |goal| refute::by_data(layer, None, goal, effort).is_some();
        if !goals.is_empty() && goals.iter().all(is_refuted) {
            effort.shorten_to(TIME_AFTER_REFUTATION);
        }
        within_limits(search.theory(layer, self.system.as_ref()))
    }

    /// The game, if bounds may stand in for its automaton. Only leaps are known to prevent one.
    fn leaper(&self, layer: &Layer) -> Result<Option<Leaper>> {
        if !self.describes || self.system.is_some() {
            return Ok(None);
        }
        Ok(Leaper::of(layer)?.ok().filter(|game| !game.leaps.is_empty()))
    }
}

/// The proof with these claims in place of its earlier ones.
pub(super) fn ask(earlier: &Proof, claims: &[Claim]) -> Result<Proof> {
    let goals = claims.iter().map(|claim| claim.goal(&earlier.layer)).try_collect()?;
    let mut proof = Proof { theorems: earlier.without_claims().to_vec(), ..earlier.clone() };
    if proof.theory.is_some() {
        proof.attempts.clear();
    }
    with_goals(proof, goals, Effort::new(earlier.time))
}

/// The first goal has what is left of this effort.
fn with_goals(mut proof: Proof, goals: Vec<Goal>, first: Effort) -> Result<Proof> {
    let mut first = Some(first);
    for (place, goal) in goals.into_iter().enumerate() {
        let effort = first.take().unwrap_or_else(|| Effort::new(proof.time));
        let (verdict, is_decided) = decide(&mut proof, &goal, &effort)?;
        let theorem = Theorem { is_decided, ..Theorem::of(goal, &proof.layer, verdict) };
        proof.theorems.insert(place, theorem);
    }
    Ok(proof)
}

/// The verdict, and whether automata gave it.
fn decide(proof: &mut Proof, goal: &Goal, effort: &Effort) -> Result<(Verdict, bool)> {
    let Proof { layer, theory, band, attempts, time, .. } = proof;
    if let Some(verdict) = band.as_ref().and_then(|band| goal.by_band(band)) {
        return Ok((verdict, true));
    }
    // The search of small numbers has a limit of its own, so it can follow work that ran out.
    let by_data =
        |theory: Option<&Theory>| refute::by_data(layer, theory, goal, &Effort::new(*time));
    let Some(theory) = theory else {
        let reason = "no automaton was proved for the game".into();
        return Ok((by_data(None).unwrap_or(Verdict::Unknown { reason }), false));
    };
    let by_automata = |theory: &mut Theory, steps: u64| {
        let mut search = Search { effort, attempts: Vec::new() };
        let work = || search.prepare(theory, goal).and_then(|()| goal.decide(theory, effort));
        within_limits(effort.within(steps, work)).map(|outcome| (outcome, search.attempts))
    };
    if let (Ok(verdict), _) = by_automata(theory, QUICK_STEPS)? {
        return Ok((verdict, true));
    }
    if let Some(refutation) = by_data(Some(theory)) {
        return Ok((refutation, false));
    }
    let (outcome, tried) = by_automata(theory, u64::MAX)?;
    attempts.extend(tried);
    Ok(outcome
        .map_or_else(|reason| (Verdict::Unknown { reason }, false), |verdict| (verdict, true)))
}

/// Meeting a limit is no error of the prover's, but the reason for its verdict.
pub(super) fn within_limits<T>(outcome: Result<T>) -> Result<Result<T, String>> {
    match outcome {
        Ok(value) => Ok(Ok(value)),
        Err(error) if error.is_limit() => Ok(Err(error.to_string())),
        Err(error) => Err(error),
    }
}
