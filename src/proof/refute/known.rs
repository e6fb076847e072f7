//! What the solvers tell of the games that a claim speaks of, on small boards.

use crate::Result;
use crate::automata::{Effort, System};
use crate::budget::Meter;
use crate::condition::{Claim, Class, Condition, FixedPoint, Game, Subject};
use crate::proof::layer::Layer;
use crate::proof::search::{Data, sample};
use crate::proof::theory::Theory;
use crate::queen::QueenGame;
use crate::sequence::Pair;

/// The sides below which states of one to four numbers are known: under plain moves, and under
/// others. Then the most rows and letters that are.
const SIDES: [[i64; 2]; 4] = [[512, 512], [512, 48], [48, 16], [12, 6]];
const MOST_ROWS: usize = 5_000;
const MOST_LETTERS: usize = 1 << 16;

pub(super) struct Known {
    main: Layer,
    legal: Condition,
    /// The numeration, once it is settled.
    pub system: Option<System>,
    boards: Vec<(Game, Layer, Data)>,
    rows: Vec<(Game, Vec<Pair>)>,
    words: Vec<(FixedPoint, Vec<usize>)>,
}

pub(super) fn side(layer: &Layer) -> i64 {
    let is_plain = layer.arena().plain_moves().is_some();
    SIDES[layer.position().len() - 1][usize::from(!is_plain)]
}

/// Only as many rows are asked for as a board shows, so that the solver is sure to come to an end.
fn rows(layer: &Layer, meter: &mut Meter, effort: &Effort) -> Result<Vec<Pair>> {
    if layer.game().piles() != 2 || layer.value() > 0 || !layer.arena().is_about_piles_alone() {
        return Ok(Vec::new());
    }
    let listed = |data: Data| data.states().filter(|piles| piles.is_sorted()).count();
    let side = side(layer);
    let mut count = listed(sample(layer, side, &mut meter.branch(), effort)?);
    if count < side as usize && layer.arena().plain_moves().is_some() {
        count = listed(sample(layer, 16 * side, &mut meter.branch(), effort)?);
    }
    Ok(layer.queen()?.pairs(count.min(MOST_ROWS)).map_or(Vec::new(), |pairs| pairs.to_vec()))
}

impl Known {
    pub fn new(
        main: &Layer,
        theory: Option<&Theory>,
        claim: &Claim,
        meter: &mut Meter,
        effort: &Effort,
    ) -> Result<Known> {
        let mut known = Known {
            main: main.clone(),
            legal: main.arena().legal(0),
            system: theory.map(|theory| theory.system.clone()),
            boards: Vec::new(),
            rows: Vec::new(),
            words: Vec::new(),
        };
        // A stored proof may number its rows otherwise than the solver does.
        let is_numbered_alike =
            |it: &Layer| theory.is_none_or(|own| own.is_half(it) == it.is_listed_by_half());
        for subject in &claim.subjects {
            match (subject, main.of_subject(subject)?) {
                (Subject::Positions(game), Some(layer)) => {
                    known.add_board(game, layer, meter, effort)?
                }
                (Subject::Values(game, count), Some(layer)) => {
                    for value in 0..*count {
                        known.add_board(game, layer.with_value(value), meter, effort)?;
                    }
                }
                (Subject::Rows(game), Some(layer)) if is_numbered_alike(&layer) => {
                    known.rows.push((game.clone(), rows(&layer, meter, effort)?));
                }
                (Subject::Letters(word), _) => {
                    known
                        .words
                        .push((word.clone(), FixedPoint::letters(&word.images, MOST_LETTERS)));
                }
                _ => {}
            }
        }
        Ok(known)
    }

    fn add_board(
        &mut self,
        game: &Game,
        layer: Layer,
        meter: &mut Meter,
        effort: &Effort,
    ) -> Result<()> {
        if self.board(game, layer.value()).is_none() {
            let data = sample(&layer, side(&layer), meter, effort)?;
            self.boards.push((game.clone(), layer, data));
        }
        Ok(())
    }

    /// Takes a larger board of the claim's own game.
    pub fn widen(&mut self, layer: &Layer, data: Data) {
        self.boards.insert(0, (Game::Own, layer.clone(), data));
    }

    fn board(&self, game: &Game, value: usize) -> Option<(&Layer, &Data)> {
        let board =
            self.boards.iter().find(|board| board.0 == *game && board.1.value() == value)?;
        Some((&board.1, &board.2))
    }

    /// For each player, whether a state has a value. The inner `None` is for no position at all.
    fn losers(&self, game: &Game, value: usize, numbers: &[i64]) -> Option<Option<Vec<bool>>> {
        let (layer, data) = self.board(game, value)?;
        let arena = layer.arena();
        let mut state = numbers.to_vec();
        state.resize(layer.position().len(), arena.first_memory());
        let is_position = !arena.is_sorted || state[..arena.piles].is_sorted();
        if !is_position || state.iter().any(|&number| number < 0) {
            return Some(None);
        }
        data.memberships(&state).map(Some)
    }

    pub fn has_class(&self, class: Class, game: &Game, numbers: &[i64]) -> Option<bool> {
        let losers = self.losers(game, self.main.value(), numbers)?;
        Some(
            losers.is_some_and(|own| {
                own.into_iter().zip(class.losers()).all(|(own, due)| own == due)
            }),
        )
    }

    /// The Grundy value, or the first that the claim does not tell from all larger ones. The inner
    /// `None` is for no position at all.
    pub fn value(&self, game: &Game, numbers: &[i64]) -> Option<Option<usize>> {
        let mut value = 0;
        while self.board(game, value).is_some() {
            match self.losers(game, value, numbers)? {
                None => return Some(None),
                Some(losers) if losers[0] => break,
                Some(_) => value += 1,
            }
        }
        Some(Some(value))
    }

    pub fn row(&self, game: &Game, n: usize) -> Option<&Pair> {
        self.rows.iter().find(|rows| rows.0 == *game)?.1.get(n)
    }

    pub fn letter(&self, word: &FixedPoint, place: usize) -> Option<i64> {
        Some(word.codes[*self.words.iter().find(|known| known.0 == *word)?.1.get(place)?])
    }

    /// The values are the piles, the amounts and perhaps the memory.
    pub fn is_move(&self, values: &[i64]) -> Option<bool> {
        let count = self.main.game().piles();
        let (piles, rest) = values.split_at(count);
        let (amounts, memory) = rest.split_at(count);
        let stays = piles.iter().zip(amounts).all(|(pile, amount)| amount <= pile);
        if !stays || piles.iter().chain(memory).any(|&number| number < 0) {
            return Some(false);
        }
        self.legal.holds(values).ok()
    }
}
