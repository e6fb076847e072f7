//! The smallest and the largest value of each argument: an answer or one clear line, never a panic.

use crate::support::*;
use mexlab::conjecture::*;
use mexlab::itertools::iproduct;
use mexlab::prelude::*;
use mexlab::sequence::{Substitution, wythoff_array};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

const SIZES: [usize; 6] = [0, 1, 2, u32::MAX as usize, i64::MAX as usize, usize::MAX];
const NUMBERS: [i64; 7] = [i64::MIN, -1, 0, 1, 1_000_000_000, i64::MAX - 1, i64::MAX];

#[track_caller]
fn survives<T>(result: mexlab::Result<T>) {
    if let Err(error) = result {
        assert!(error.to_string().len() > 12 && !error.to_string().contains('\n'), "{error}");
    }
}

/// Under this cap, whatever is admitted is also quick.
fn capped(work: impl FnOnce()) {
    Budget::default().max_memory(1 << 26).run(work);
}

fn extreme_games() -> Vec<Queen> {
    let texts = "wythoff nim misere maharaja wythoff:a=N wythoff:a=N+misere st:s=N,t=N \
         st:s=N,t=N+leap:1,N gurvich:a=N,b=N gurvich:a=1,b=N+misere connell:k=N leap:N,N \
         leap:1,0 nim+ray:N,1 nim+ray:1,N ray:0,N+ray:0,999999999 gdwn:p=N,q=0";
    texts.split_whitespace().map(|text| queen(&text.replace('N', "1000000000"))).collect()
}

fn ask_everything<G: QueenGame + AsRef<[G]>>(game: &G) {
    for (size, other) in iproduct!(SIZES, SIZES) {
        survives(
            game.pairs(Selection::count(size).starting_at(other)).and_then(|pairs| pairs.table()),
        );
        survives(game.pairs(Selection::below(size).starting_at(other).all()));
        survives(game.grundy((size, other)).and_then(|grid| grid.summary()));
        survives(game.plies((size, other)));
        survives(periods_below(game, size, other));
    }
    for size in SIZES {
        survives(game.nth_pair(size));
        survives(game.iter_pairs(Selection::below(size)));
        survives(compare(game, game, size));
        survives(check_p_positions(game, size, [(0, 0), (i64::MAX, i64::MAX)]));
        survives(play::queen(game, size));
        let boards = [
            plot::board(game, size),
            plot::stages(game, size),
            plot::moves(game, size),
            plot::grundy(game, size),
        ];
        let lists = [
            plot::pairs(game, size),
            plot::differences(game, size),
            plot::ratio(game, size),
            plot::discrepancy(game, size),
        ];
        boards
            .into_iter()
            .chain(lists)
            .for_each(|figure| survives(figure.and_then(|figure| figure.svg())));
    }
    for (x, y) in iproduct!(NUMBERS, NUMBERS) {
        survives(game.legal_moves((x, y)));
        survives(game.outcome((x, y)));
        survives(game.take(Piles { red: x, blue: y }, y, x));
        survives(plot::queen(game, 3, (x, y)));
    }
}

#[test]
fn queens() {
    capped(|| extreme_games().iter().for_each(ask_everything));
    capped(|| ask_everything(&CustomQueen::new("", |_, _| true)));
    for (game, rows) in iproduct!(extreme_games(), [0, 1, u32::MAX as usize, usize::MAX]) {
        Budget::default().max_memory(1 << 20).run(|| survives(periods(&game, rows)));
    }
    let grid = queen("wythoff").grundy(2).unwrap();
    for (size, number) in iproduct!(SIZES, NUMBERS) {
        survives(grid.row(size).and(grid.diagonal(number)).and(grid.value((number, number))));
        survives(grid.rows(size..usize::MAX).and(grid.rows(usize::MAX - 1..size)));
    }
}

#[test]
fn sequences() {
    capped(|| {
        for (a, b, size) in iproduct!(NUMBERS, NUMBERS, [0, 1, 3, usize::MAX]) {
            let alpha = Quadratic::new(a, b, a.clamp(0, 1 << 40), b);
            survives(alpha.and_then(|alpha| {
                Numeration::ostrowski(&alpha).and(Beatty::new(alpha).terms_from(b, size))
            }));
            survives(MexPairs::new(a, b).map(|rows| rows.take(20).count()));
            survives(MexPairs::gurvich(a, b).map(|rows| rows.take(20).count()));
            survives(
                Numeration::wythoff(a)
                    .and_then(|system| system.digits(b).and(system.value(&[a, b]))),
            );
            survives(
                Substitution::new(&[(a, &[a, b]), (b, &[a])]).and_then(|rule| rule.word(size)),
            );
        }
        iproduct!(SIZES, SIZES).for_each(|(rows, columns)| survives(wythoff_array(rows, columns)));
    });
}

#[test]
fn guesses() {
    capped(|| {
        // With more cases, as in CI, every pair is tried.
        let stride = 4u32.div_ceil(crate::property::multiplied(1)) as usize;
        for (a, b) in iproduct!(NUMBERS, NUMBERS).step_by(stride) {
            let rising = (0..24).map(|n| a.saturating_add(b.saturating_mul(n) / 16)).collect();
            for values in [[a, b].repeat(12), rising] {
                let squares = values.iter().copied().zip(values.iter().copied().rev());
                survives(Pairs::from_squares("", 0, squares).and_then(|pairs| pairs.guess()));
                for offset in [-(1 << 61), 0, 1 << 61, i64::MAX] {
                    let Ok(terms) = Terms::new(offset, values.clone()) else { continue };
                    survives(check_complementary(&terms, &terms));
                    let guess = terms.guess().unwrap();
                    assert!(guess.to_string().contains("Search: "));
                    iproduct!(guess.conjectures(), [0, 1, usize::MAX])
                        .for_each(|(conjecture, count)| survives(conjecture.predict(count)));
                }
            }
        }
    });
}

#[test]
fn chopsticks_and_figures() {
    capped(|| {
        for (limit, hands) in iproduct!([0, 1, 2, 1 << 16, u32::MAX], [0, 1, 6, 7, usize::MAX]) {
            let rules = Chopsticks::default().dies(Dies::Above).limit(limit).hands(hands);
            survives(rules.summary());
            survives(play::chopsticks(&rules));
            survives(rules.solution().and_then(|solution| plot::chopsticks(&solution)?.svg()));
            survives(
                Position::new(&[limit; 6], &[u32::MAX; 6])
                    .and_then(|position| rules.legal_moves(&position)),
            );
        }
        let floats = [f64::NAN, f64::MIN, -1e299, -1.0, 0.0, 1e-320, 1e18, 1e299, f64::INFINITY];
        let figures = [
            plot::pairs(&queen("wythoff"), 9).unwrap(),
            plot::grundy(&queen("wythoff"), 9).unwrap(),
            plot::queen(&queen("wythoff"), 9, (3, 3)).unwrap(),
        ];
        for (figure, low, high) in iproduct!(&figures, floats, floats) {
            survives(
                figure
                    .clone()
                    .x_range(low, high)
                    .y_range(low, high)
                    .columns(usize::MAX)
                    .dpi(30)
                    .png(),
            );
        }
        survives(figures[0].clone().width("2000mm").unwrap().dpi(2400).png());
    });
}

#[test]
fn a_refusal_names_the_limit_and_a_size_that_fits() {
    let small = Budget::default().max_memory(1 << 20);
    let refusal = message(small.run(|| queen("wythoff").grundy(5000)));
    assert!(refusal.contains("memory limit of 1 MiB"), "{refusal}");
    let fitting: usize =
        refusal.split("; size ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!(small.run(|| queen("wythoff").grundy(fitting).is_ok()
        && queen("wythoff").grundy(fitting + 1).is_err()));
    assert_refused(queen("wythoff").grundy(100_000), "8 GiB");
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(256_000_001).unwrap();
    assert_refused(Terms::read(file.path()), "256 MB");
    assert_refused(Table::read_csv(file.path()), "256 MB");
}

#[test]
fn a_long_computation_reports_its_progress() {
    let done = Arc::new(AtomicU64::new(0));
    let heard = done.clone();
    let slow = CustomQueen::new("slow", |_, _| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        false
    });
    Budget::default()
        .on_progress(move |progress| heard.store(progress.done, Ordering::Relaxed))
        .run(|| slow.board(3))
        .unwrap();
    assert_eq!(done.load(Ordering::Relaxed), 2);
}
