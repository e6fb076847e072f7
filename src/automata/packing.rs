//! Writes a tuple of states into as few words as it needs. Mostly that is one, which is quick to
//! hash and small to keep.

use super::StateId;

/// Where one state lies.
struct Field {
    word: usize,
    shift: u32,
    mask: u64,
}

pub(super) struct Packing {
    fields: Vec<Field>,
    words: Vec<u64>,
}

impl Packing {
    /// For tuples of which each place has so many states, and the dead one.
    pub fn new(counts: impl Iterator<Item = usize>) -> Packing {
        let mut fields = Vec::new();
        let mut words = vec![0];
        let mut shift = 0;
        for count in counts {
            let bits = count.ilog2() + 1;
            if shift + bits > u64::BITS {
                words.push(0);
                shift = 0;
            }
            fields.push(Field { word: words.len() - 1, shift, mask: (1 << bits) - 1 });
            shift += bits;
        }
        Packing { fields, words }
    }

    /// Each state is stored plus 1, which makes the dead one 0.
    #[inline]
    pub fn pack(&mut self, states: &[StateId]) -> &[u64] {
        let stored =
            |(field, state): (&Field, &StateId)| u64::from(state.wrapping_add(1)) << field.shift;
        if let [word] = &mut self.words[..] {
            *word = self.fields.iter().zip(states).map(stored).sum();
        } else {
            self.words.fill(0);
            self.fields.iter().zip(states).for_each(|it| self.words[it.0.word] |= stored(it));
        }
        &self.words
    }

    #[inline]
    pub fn unpack(&self, words: &[u64], states: &mut [StateId]) {
        for (field, state) in self.fields.iter().zip(states) {
            *state = ((words[field.word] >> field.shift & field.mask) as StateId).wrapping_sub(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Packing;
    use crate::automata::automaton::DEAD;

    #[test]
    fn states_come_back_from_one_word_and_from_several() {
        for places in [3, 30] {
            let counts = [1, 256, 1_000_000].into_iter().cycle().take(places);
            let mut packing = Packing::new(counts);
            for states in [[0, 255, 999_999], [DEAD, 0, DEAD], [0, DEAD, 0]] {
                let states = states.repeat(places / 3);
                let words = packing.pack(&states).to_vec();
                let mut back = vec![7; places];
                packing.unpack(&words, &mut back);
                assert_eq!(back, states);
            }
        }
    }
}
