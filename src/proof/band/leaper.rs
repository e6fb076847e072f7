//! The games for which the argument was made. A proof trusts this file.

use crate::Result;
use crate::condition::Bounds;
use crate::proof::layer::Layer;
use itertools::iproduct;
use rustc_hash::FxHashSet;

const WIDEST_QUEEN: i64 = 16;
const LONGEST_LEAP: i64 = 100;
/// The terminal squares must be shown to lie below one of these.
const CORNERS: [i64; 5] = [1, 4, 16, 64, 256];

/// `wythoff:a` with leaps and their mirror images, finitely many terminal squares, and either play.
pub(in crate::proof) struct Leaper {
    pub a: i64,
    pub leaps: Vec<(i64, i64)>,
    pub misere: bool,
    /// Both piles of each terminal square are smaller than this.
    pub corner: i64,
    terminal: FxHashSet<(i64, i64)>,
}

impl Leaper {
    /// The inner error says what stands in the way.
    pub fn of(layer: &Layer) -> Result<Result<Leaper, String>> {
        let moves = layer.queen().ok().and_then(|queen| queen.as_wythoff_with_leaps());
        let Some((a, leaps)) = moves else {
            return Ok(Err(
                "the method takes only wythoff:a=A with leap, mirror, misere and end".into()
            ));
        };
        if layer.value() > 0 {
            return Ok(Err("the method takes only P-positions, and no other Grundy value".into()));
        }
        if a > WIDEST_QUEEN || leaps.iter().any(|&(i, j)| i.max(j) > LONGEST_LEAP) {
            let limits = format!("a up to {WIDEST_QUEEN} and leaps up to {LONGEST_LEAP}");
            return Ok(Err(format!("the method takes {limits}")));
        }
        let is_over = &layer.arena().phases[0].is_over;
        let any = Bounds::from(0);
        let is_over_in = |[x, y]: [Bounds; 2]| is_over.throughout(&[x, y, any, any, any]);
        let holds_all = |&corner: &i64| {
            let near = Bounds::new(0, corner - 1);
            let far = Bounds::from(corner);
            [[near, far], [far, near], [far, far]].map(is_over_in) == [Some(false); 3]
        };
        let Some(corner) = CORNERS.into_iter().find(holds_all) else {
            return Ok(Err("the terminal squares are not shown to lie below 256".into()));
        };
        let mut terminal = FxHashSet::from_iter([(0, 0)]);
        for (x, y) in iproduct!(0..corner, 0..corner) {
            terminal.extend(is_over.holds(&[x, y, 0, 0, 0])?.then_some((x, y)));
        }
        let is_symmetric = layer.is_listed_by_half()
            && leaps.iter().all(|&(i, j)| leaps.contains(&(j, i)))
            && terminal.iter().all(|&(x, y)| terminal.contains(&(y, x)));
        if !is_symmetric {
            return Ok(Err("the method takes only rules that treat both piles alike".into()));
        }
        Ok(Ok(Leaper { a, leaps, misere: layer.arena().misere, corner, terminal }))
    }

    pub(super) fn is_terminal(&self, x: i64, y: i64) -> bool {
        x.max(y) < self.corner && self.terminal.contains(&(x, y))
    }
}
