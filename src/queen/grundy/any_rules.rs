//! One value's sweep under any rule text: the same attacks that find the P-positions.

use super::{Cell, Column, Sweeper};
use crate::queen::Square;
use crate::queen::attacks::{Attacks, Plan};
use std::sync::Arc;

pub(super) struct AnyRules(pub Arc<Plan>);

impl Sweeper for AnyRules {
    type Memory = (usize, Attacks);

    fn start(&self, value: usize) -> Self::Memory {
        (value, Attacks::new(&self.0))
    }

    fn sweep<C: Cell>(&self, batch: &mut [Self::Memory], columns: &mut [Column<C>]) {
        for (value, attacks) in batch {
            for column in columns.iter_mut() {
                let mut from = column.lowest_free as i64;
                while let Some(y) = attacks.next_free(from, Some(&column.taken)) {
                    from = y + 1;
                    if *value > 0 || !self.0.moves.is_won_ending(Square { x: column.x as i64, y }) {
                        column.assign(y as usize, *value);
                        attacks.place(y);
                    }
                }
                attacks.next_column();
            }
        }
    }
}
