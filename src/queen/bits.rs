//! Sets of integers as bits.

/// The 64 bits from bit `start` on, of a slice that has a word to spare.
#[inline(always)]
pub(super) fn window(words: &[u64], start: usize) -> u64 {
    join(words[start / 64], words[start / 64 + 1], start as u32 % 64)
}

/// The 64 bits that start `shift` bits into `low` and go on in `high`.
#[inline(always)]
fn join(low: u64, high: u64, shift: u32) -> u64 {
    (low >> shift) | ((high << 1) << (63 - shift))
}

/// Sets the bits `first..=last`.
#[inline(always)]
fn fill(words: &mut [u64], first: usize, last: usize) {
    let (from_first, up_to_last) = (!0 << (first % 64), !0 >> (63 - last % 64));
    if first / 64 == last / 64 {
        words[first / 64] |= from_first & up_to_last;
    } else {
        words[first / 64] |= from_first;
        words[first / 64 + 1..last / 64].fill(!0);
        words[last / 64] |= up_to_last;
    }
}

/// A set that grows in both directions, and passes a long run of members in one jump.
#[derive(Clone, Default)]
pub(super) struct Bits {
    first_word: i64,
    words: Vec<u64>,
    /// For a full word: how many words after it are known to be full too.
    full_after: Vec<u32>,
}

impl Bits {
    #[inline]
    fn word(&self, index: i64) -> u64 {
        self.words.get((index - self.first_word) as usize).copied().unwrap_or(0)
    }

    /// Membership of `start` and the 63 numbers after it.
    #[inline]
    pub fn window(&self, start: i64) -> u64 {
        join(self.word(start >> 6), self.word((start >> 6) + 1), (start & 63) as u32)
    }

    /// Adds `first..=last`.
    #[inline]
    pub fn insert(&mut self, first: i64, last: i64) {
        if first >> 6 < self.first_word || last >> 6 >= self.first_word + self.words.len() as i64 {
            self.grow(first >> 6, last >> 6);
        }
        let origin = self.first_word * 64;
        fill(&mut self.words, (first - origin) as usize, (last - origin) as usize);
    }

    #[cold]
    fn grow(&mut self, first_word: i64, last_word: i64) {
        if self.words.is_empty() {
            self.first_word = first_word;
        }
        if first_word < self.first_word {
            let added = (self.first_word - first_word) as usize + self.words.len() / 2;
            self.words.splice(0..0, std::iter::repeat_n(0, added));
            self.full_after.splice(0..0, std::iter::repeat_n(0, added));
            self.first_word -= added as i64;
        }
        let length = self.words.len().max((last_word - self.first_word) as usize + 1);
        self.words.resize(length, 0);
        self.full_after.resize(length, 0);
    }

    /// The least number from `start` on that is not a member.
    #[inline]
    pub fn next_missing(&mut self, start: i64) -> i64 {
        let missing = !self.word(start >> 6) >> (start & 63);
        if missing != 0 {
            return start + i64::from(missing.trailing_zeros());
        }
        let first = ((start >> 6) + 1 - self.first_word) as usize;
        let mut end = first;
        while self.words.get(end) == Some(&!0) {
            end += 1 + self.full_after[end] as usize;
        }
        let mut at = first;
        while at < end {
            let known = u32::try_from(end - at - 1).unwrap_or(u32::MAX);
            at += 1 + std::mem::replace(&mut self.full_after[at], known) as usize;
        }
        let index = end as i64 + self.first_word;
        index * 64 + i64::from(self.word(index).trailing_ones())
    }
}
