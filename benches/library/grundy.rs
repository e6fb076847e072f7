use crate::measure::{beside, faster, timed};
use mexlab::prelude::*;

/// Row by row, with one bitset of values for each row, column and diagonal. Each scan
/// starts from word 0.
fn with_bitsets(size: usize) -> Vec<u16> {
    let words = 2 * size / 64 + 1;
    let (mut columns, mut diagonals) = (vec![0u64; size * words], vec![0u64; 2 * size * words]);
    let mut values = Vec::with_capacity(size * size);
    for x in 0..size {
        let mut row = vec![0u64; words];
        for y in 0..size {
            let (column, diagonal) = (
                &mut columns[y * words..][..words],
                &mut diagonals[(size + y - x) * words..][..words],
            );
            let word =
                (0..words).find(|&word| row[word] | column[word] | diagonal[word] != !0).unwrap();
            let bit = (row[word] | column[word] | diagonal[word]).trailing_ones();
            [&mut row[..], column, diagonal].into_iter().for_each(|set| set[word] |= 1 << bit);
            values.push((word * 64) as u16 + bit as u16);
        }
    }
    values
}

struct Line {
    values: Vec<u64>,
    open_word: usize,
}

impl Line {
    fn insert(&mut self, value: usize) {
        self.values[value / 64] |= 1 << (value % 64);
        while self.values[self.open_word] == !0 {
            self.open_word += 1;
        }
    }
}

/// The best that is easy to write: the same bitsets, each with a pointer past its full words. A
/// diagonal also takes the values within a − 1 of it, and leaps are looked up.
fn with_pointers(size: usize, a: usize, leaps: &[(usize, usize)]) -> Vec<u16> {
    let line = |_| Line { values: vec![0; 2 * size / 64 + 2], open_word: 0 };
    let [mut rows, mut diagonals] =
        [size, 2 * size].map(|count| Vec::from_iter((0..count).map(line)));
    let mut values: Vec<u16> = Vec::with_capacity(size * size);
    for x in 0..size {
        let mut column = line(0);
        for y in 0..size {
            let (row, diagonal) = (&mut rows[y], &mut diagonals[size + y - x]);
            let earlier = |(i, j): (usize, usize)| {
                Some(usize::from(values[x.checked_sub(i)? * size + y.checked_sub(j)?]))
            };
            let mut value = 64 * column.open_word.max(row.open_word).max(diagonal.open_word);
            loop {
                let word = value / 64;
                let free = !(column.values[word] | row.values[word] | diagonal.values[word])
                    >> (value % 64);
                if free == 0 {
                    value = 64 * (word + 1);
                    continue;
                }
                value += free.trailing_zeros() as usize;
                if leaps.iter().all(|&leap| earlier(leap) != Some(value)) {
                    break;
                }
                value += 1;
            }
            for neighbour in (1..a).flat_map(|away| [(away, 0), (0, away)]).filter_map(earlier) {
                diagonal.insert(neighbour);
            }
            for line in [&mut column, row, diagonal] {
                line.insert(value);
            }
            values.push(value as u16);
        }
    }
    values
}

/// The mex over all options, which are listed beforehand and not searched for.
fn over_all_options(game: &Queen, size: usize) -> Vec<u16> {
    let steps_down =
        |i: usize| (0..size).filter(|&j| game.allows((i as i64, j as i64))).collect::<Vec<usize>>();
    let steps: Vec<Vec<usize>> = (0..size).map(steps_down).collect();
    let (mut values, mut seen_from) = (Vec::with_capacity(size * size), vec![usize::MAX; 2 * size]);
    for here in 0..size * size {
        let (x, y) = (here / size, here % size);
        for (i, downs) in steps[..=x].iter().enumerate() {
            for j in downs.iter().take_while(|&&j| j <= y) {
                seen_from[usize::from(values[here - i * size - j])] = here;
            }
        }
        values.push(seen_from.iter().take_while(|&&from| from == here).count() as u16);
    }
    values
}

/// Our seconds and the baseline's.
fn against(rules: &str, size: usize, baseline: impl Fn(&Queen) -> Vec<u16>) -> (f64, f64) {
    let game = Queen::new(rules).unwrap();
    let (table, ours) = timed(9, || game.grundy(size).unwrap());
    let (expected, theirs) = timed(1, || baseline(&game));
    assert!(table.iter().map(|cell| cell.1).eq(expected.into_iter().map(i64::from)));
    assert!(table.bytes() <= 2 * size * size);
    (ours, theirs)
}

/// Tiles against the solver that goes value by value. A memory limit with room for the table, but
/// not for the sets of the tiles, selects that one.
fn against_sweeps(rules: &str) {
    const SIZE: usize = 8192;
    const TIGHT: u64 = 225_000_000;
    let game = Queen::new(rules).unwrap();
    let (table, ours) = timed(3, || game.grundy(SIZE).unwrap());
    let (expected, theirs) =
        timed(1, || Budget::default().max_memory(TIGHT).run(|| game.grundy(SIZE).unwrap()));
    // Only tiles keep half the table.
    assert!(table == expected && table.bytes() < expected.bytes());
    beside(&format!("{rules} at {SIZE}, against a sweep for each value"), ours, theirs);
}

pub fn run() {
    against_sweeps("gdwn:p=1,q=2");
    against_sweeps("st:s=2,t=2");
    let (ours, theirs) = against("wythoff", 8192, |_| with_bitsets(8192));
    faster("wythoff at 8192, against bitsets read from word 0", ours, theirs, 20.0);
    for (rules, a, leaps) in
        [("wythoff", 1, &[][..]), ("wythoff:a=3", 3, &[]), ("maharaja", 1, &[(1, 2), (2, 1)])]
    {
        let (ours, theirs) = against(rules, 8192, |_| with_pointers(8192, a, leaps));
        beside(&format!("{rules} at 8192, against bitsets with pointers"), ours, theirs);
    }
    // The ratio to brute force grows with the board, so a target that holds here holds beyond.
    for rules in ["wythoff:a=3", "maharaja"] {
        let (ours, theirs) = against(rules, 1024, |game| over_all_options(game, 1024));
        faster(&format!("{rules} at 1024, against brute force"), ours, theirs, 100.0);
    }
}
