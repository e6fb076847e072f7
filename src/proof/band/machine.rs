//! The upper beam as a machine that reads the word w and writes it. A proof trusts this file.
//!
//! The letter w(t) is 1 if row t has a P-position above the main diagonal. Before column x, let D be
//! the least diagonal that is not used. A *height* counts from the square (x, x + D).

use super::Leaper;

/// A state that needs a greater height is given up, so that 64 bits hold every set of heights.
const HIGHEST: i64 = 62;

/// Letters, with the last in the lowest bit.
pub(super) type Word = u64;

/// What an earlier P-position forbids in a column to come.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Attack {
    columns_ahead: u8,
    diagonal: u8,
    /// A leap forbids one square. A move beside the diagonal forbids all from that square on.
    is_lasting: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct State {
    /// Bit h says that the diagonal D + h is used.
    diagonals: u64,
    /// Bit h says that the row x + D + h is used.
    rows: u64,
    /// In rising order.
    attacks: Vec<Attack>,
    /// D − an, where n P-positions are listed so far.
    pub slack: i64,
}

/// What one column does.
pub(super) struct Step {
    pub next: State,
    /// The lag of the column's P-position, if that lies above the main diagonal.
    pub lag: Option<i64>,
    /// The letters of the rows that have become final, in order.
    pub written: Vec<bool>,
}

/// The diagonals that a P-position on diagonal 0 attacks: each with the columns until it does, and
/// whether that lasts.
fn attacks_of(game: &Leaper) -> impl Iterator<Item = (i64, i64, bool)> {
    // A move takes nothing negative, so it reaches a higher diagonal only from far enough away.
    let beside = (1 - game.a..game.a).map(|diagonal| (diagonal, (-diagonal).max(0), true));
    beside.chain(game.leaps.iter().map(|&(i, j)| (j - i, i, false)))
}

impl State {
    /// The state before column x and its D, from the rows of all earlier columns. `None` unless the
    /// lower beam is out of reach.
    pub fn before(game: &Leaper, x: i64, rows: &[(i64, i64)]) -> Option<(State, i64)> {
        let mut attacks = Vec::new();
        for &(u, v) in rows {
            let placed = |(diagonal, delay, lasts)| (v - u + diagonal, u + delay - x, lasts);
            attacks.extend(attacks_of(game).map(placed));
        }
        attacks.sort();
        let mut least_unused = 0;
        for &(diagonal, columns_ahead, is_lasting) in &attacks {
            if diagonal == least_unused && is_lasting && columns_ahead <= 0 {
                least_unused += 1;
            }
        }
        if attacks_of(game).any(|attack| attack.0 >= least_unused) {
            return None;
        }
        let slack = least_unused - game.a * rows.len() as i64;
        let mut state = State { diagonals: 0, rows: 0, attacks: Vec::new(), slack };
        for &(_, v) in rows.iter().filter(|row| row.1 >= x + least_unused) {
            state.rows |= bit(v - x - least_unused)?;
        }
        for (diagonal, columns_ahead, is_lasting) in attacks {
            state.note(diagonal - least_unused, columns_ahead, is_lasting)?;
        }
        state.tidy();
        Some((state, least_unused))
    }

    pub fn used_rows(&self) -> i64 {
        self.rows.count_ones().into()
    }

    /// Goes through the column whose letter this is. `None` if a height is too great.
    pub fn step(&self, game: &Leaper, letter: bool) -> Option<Step> {
        let mut placed = self.clone();
        let mut lag = None;
        if !letter {
            let here = self.attacks.iter().filter(|attack| attack.columns_ahead == 0);
            let leaps = here.fold(0, |heights, attack| heights | 1 << attack.diagonal);
            let height = i64::from((self.diagonals | self.rows | leaps).trailing_ones());
            lag = Some(self.slack + height);
            placed.rows |= bit(height)?;
            placed.slack -= game.a;
            for (diagonal, delay, is_lasting) in attacks_of(game) {
                placed.note(height + diagonal, delay, is_lasting)?;
            }
        }
        let mut next = State { attacks: Vec::new(), ..placed };
        for Attack { columns_ahead, diagonal, is_lasting } in placed.attacks {
            next.note(diagonal.into(), i64::from(columns_ahead) - 1, is_lasting)?;
        }
        let written = next.rise();
        next.tidy();
        Some(Step { next, lag, written })
    }

    /// An attack below D or in an earlier column no longer matters.
    fn note(&mut self, diagonal: i64, columns_ahead: i64, is_lasting: bool) -> Option<()> {
        if diagonal < 0 || (columns_ahead < 0 && !is_lasting) {
            return Some(());
        }
        let mark = bit(diagonal)?;
        if is_lasting && columns_ahead <= 0 {
            self.diagonals |= mark;
        } else {
            let columns_ahead = columns_ahead.try_into().ok()?;
            self.attacks.push(Attack { columns_ahead, diagonal: diagonal as u8, is_lasting });
        }
        Some(())
    }

    /// Counts the heights from the next column's D, and gives the rows that are passed.
    fn rise(&mut self) -> Vec<bool> {
        let rise = self.diagonals.trailing_ones();
        let passed = (0..=rise).map(|height| self.rows >> height & 1 == 1).collect();
        self.diagonals >>= rise;
        self.rows = self.rows >> rise >> 1;
        self.slack += i64::from(rise);
        self.attacks.retain(|attack| u32::from(attack.diagonal) >= rise);
        self.attacks.iter_mut().for_each(|attack| attack.diagonal -= rise as u8);
        passed
    }

    /// An attack on a used diagonal changes nothing, and would only tell equal states apart.
    fn tidy(&mut self) {
        self.attacks.retain(|attack| self.diagonals >> attack.diagonal & 1 == 0);
        self.attacks.sort();
        self.attacks.dedup();
    }
}

fn bit(height: i64) -> Option<u64> {
    (height <= HIGHEST).then(|| 1 << height)
}
