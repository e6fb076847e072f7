//! Sets of integers as bits.

use crate::Result;
use crate::budget::Meter;
use std::cell::Cell;

/// The 64 bits from bit `start` on, of a slice that has a word to spare.
#[inline(always)]
pub(crate) fn window(words: &[u64], start: usize) -> u64 {
    join(words[start / 64], words[start / 64 + 1], start as u32 % 64)
}

/// The 64 bits that start `shift` bits into `low` and go on in `high`.
#[inline(always)]
fn join(low: u64, high: u64, shift: u32) -> u64 {
    // A shift by all 64 bits is not allowed, so `high` moves in two steps.
    (low >> shift) | ((high << 1) << (63 - shift))
}

/// Word k holds the numbers from 64k on, also where k is negative.
#[inline(always)]
fn word_of(number: i64) -> i64 {
    // A shift rounds down, where a division would round towards 0.
    number >> 64u32.ilog2()
}

#[inline(always)]
fn place_of(number: i64) -> u32 {
    (number as u64 % 64) as u32
}

/// Sets the bits `first..=last`.
#[inline(always)]
fn fill(words: &mut [u64], first: usize, last: usize) {
    // These are the bits of the first word from `first` up, and those of the last up to `last`.
    let (from_first, up_to_last) = (u64::MAX << (first % 64), u64::MAX >> (63 - last % 64));
    if first / 64 == last / 64 {
        words[first / 64] |= from_first & up_to_last;
    } else {
        words[first / 64] |= from_first;
        words[first / 64 + 1..last / 64].fill(u64::MAX);
        words[last / 64] |= up_to_last;
    }
}

/// A set that grows in both directions, and passes a long run of members in a few steps.
#[derive(Clone, Default)]
pub(crate) struct Bits {
    first_word: i64,
    words: Vec<u64>,
    /// The numbers of the words that are full, as a set of the same kind.
    full_words: Option<Box<Bits>>,
    /// The words from the first of these up to before the second are full. A sweep passes nearly
    /// the same run in each column, so the last one is remembered.
    last_run: Cell<(i64, i64)>,
}

impl Bits {
    #[inline]
    fn word(&self, index: i64) -> u64 {
        self.words.get((index - self.first_word) as usize).copied().unwrap_or(0)
    }

    #[inline]
    pub fn contains(&self, number: i64) -> bool {
        self.word(word_of(number)) >> place_of(number) & 1 == 1
    }

    /// Membership of `start` and the 63 numbers after it.
    #[inline]
    pub fn window(&self, start: i64) -> u64 {
        join(self.word(word_of(start)), self.word(word_of(start) + 1), place_of(start))
    }

    /// Adds `first..=last`.
    #[inline]
    pub fn insert(&mut self, first: i64, last: i64, meter: &mut Meter) -> Result<()> {
        let (low, high) = (word_of(first), word_of(last));
        if low < self.first_word || high >= self.first_word + self.words.len() as i64 {
            self.grow(low, high, meter)?;
        }
        let origin = self.first_word * 64;
        fill(&mut self.words, (first - origin) as usize, (last - origin) as usize);
        // Every word between the two ends is full now.
        let (first_full, last_full) = (
            low + i64::from(self.word(low) != u64::MAX),
            high - i64::from(self.word(high) != u64::MAX),
        );
        if first_full <= last_full { self.note_full(first_full, last_full, meter) } else { Ok(()) }
    }

    #[inline(never)]
    fn note_full(&mut self, first_word: i64, last_word: i64, meter: &mut Meter) -> Result<()> {
        if self.full_words.is_none() {
            meter.take(size_of::<Bits>() as u128)?;
        }
        self.full_words.get_or_insert_default().insert(first_word, last_word, meter)
    }

    /// Takes out a member.
    pub fn remove(&mut self, number: i64) {
        let word = &mut self.words[(word_of(number) - self.first_word) as usize];
        debug_assert_ne!(*word & 1 << place_of(number), 0, "{number} is a member");
        if *word == u64::MAX
            && let Some(full_words) = &mut self.full_words
        {
            full_words.remove(word_of(number));
            self.last_run.take();
        }
        *word &= !(1 << place_of(number));
    }

    #[cold]
    fn grow(&mut self, first_word: i64, last_word: i64, meter: &mut Meter) -> Result<()> {
        if self.words.is_empty() {
            self.first_word = first_word;
        }
        // Growing downwards moves every word, so it leaves room to spare.
        let missing = self.first_word - first_word;
        let below = if missing > 0 { missing as usize + self.words.len() / 4 } else { 0 };
        let length = self.words.len().max((last_word + 1 - self.first_word).max(0) as usize);
        let added = below + length - self.words.len();
        meter.make_room(&mut self.words, added)?;
        self.words.resize(below + length, 0);
        self.words.rotate_right(below);
        self.first_word -= below as i64;
        Ok(())
    }

    /// The least number from `start` on that is not a member.
    #[inline]
    pub fn next_missing(&self, start: i64) -> i64 {
        let missing = !self.word(word_of(start)) >> place_of(start);
        if missing != 0 {
            return start + i64::from(missing.trailing_zeros());
        }
        let next = word_of(start) + 1;
        let (first, end) = self.last_run.get();
        let is_known = (first..=end).contains(&next) && self.word(end) != u64::MAX;
        let index = if is_known { end } else { self.pass_full_words(next) };
        index * 64 + i64::from(self.word(index).trailing_ones())
    }

    #[inline(never)]
    fn pass_full_words(&self, first: i64) -> i64 {
        let end =
            self.full_words.as_ref().map_or(first, |full_words| full_words.next_missing(first));
        if end > first {
            self.last_run.set((first, end));
        }
        end
    }
}
