use mexlab::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1907), failure_persistence: None, ..Config::default() }
}

pub fn queen(text: &str) -> Queen {
    text.parse().unwrap()
}

pub fn message<T>(result: mexlab::Result<T>) -> String {
    result.err().expect("an error").to_string()
}

#[track_caller]
pub fn assert_refused<T>(result: mexlab::Result<T>, cause: &str) {
    let message = result.err().unwrap_or_else(|| panic!("no error has `{cause}`")).to_string();
    assert!(message.contains(cause) && !message.contains('\n'), "`{message}` lacks `{cause}`");
}

pub fn squares(pairs: &Pairs) -> Vec<Square> {
    pairs.iter().map(|&pair| pair.into()).collect()
}

pub fn any_rules() -> impl Strategy<Value = Queen> {
    let step = || (0..5i64, 0..5i64).prop_filter("a move", |&step| step != (0, 0));
    let term = prop_oneof![
        2 => Just("nim".to_owned()),
        3 => (1..5).prop_map(|a| format!("wythoff:a={a}")),
        1 => (5..90).prop_map(|a| format!("wythoff:a={a}")),
        2 => (1..4, 1..6).prop_map(|(s, t)| format!("st:s={s},t={t}")),
        2 => (1..5, 1..5).prop_map(|(a, b)| format!("gurvich:a={a},b={b}")),
        2 => (1..6).prop_map(|k| format!("connell:k={k}")),
        4 => step().prop_map(|(i, j)| format!("leap:{i},{j}")),
        2 => step().prop_map(|(i, j)| format!("leap:{i},{j}+leap:{j},{i}")),
        1 => (0..70, 1..70).prop_map(|(i, j)| format!("leap:{i},{j}+leap:{j},{i}")),
        4 => step().prop_map(|(i, j)| format!("ray:{i},{j}")),
        1 => Just("maharaja".to_owned()),
        1 => step().prop_map(|(p, q)| format!("gdwn:p={p},q={q}")),
        2 => Just("misere".to_owned()),
    ];
    prop::collection::vec(term, 1..4).prop_map(|terms| queen(&terms.join("+")))
}

/// Text that means something in HTML, LaTeX, Markdown, CSV or a spreadsheet.
pub const AWKWARD: &str = "=<b>&_%$x$\\ \"q\", #|{}~^";

/// One of each kind of figure, by name.
pub fn gallery() -> Vec<(&'static str, Figure)> {
    let games = [queen("wythoff"), queen("wythoff:a=2"), queen("maharaja")];
    let (rules, pairs) = (Chopsticks::default(), games[0].pairs(20).unwrap());
    let solution = rules.solution().unwrap();
    let three_piles = heaps::ThreePiles::new("piles:3+sorted+nim").unwrap().positions(12).unwrap();
    let figures = [
        ("board", plot::board(&games, 12)),
        ("queen", plot::queen(&games[1], 12, (7, 9))),
        ("stages", plot::stages(&games[0], 10)),
        ("moves", plot::moves(&games[2], 7)),
        ("pairs", plot::pairs(&games, 80)),
        ("differences", plot::differences(&games, 30)),
        ("ratio", plot::ratio(&games, 80)),
        ("discrepancy", plot::discrepancy(&games, 80)),
        ("compare", plot::compare(&games[0], &games[2], 30)),
        ("numbers", plot::grundy(&games[0], 12)),
        ("heat", plot::grundy(&games[0], 300)),
        ("chopsticks", plot::chopsticks(&solution)),
        ("games", plot::optimal_games(&solution, &rules.start().unwrap())),
        ("sweep", plot::chopsticks_sweep(&chopsticks::sweep(rules.variants()).unwrap())),
        ("scatter", plot::scatter(&pairs, "x", "y", "dx")),
        ("line", plot::line(&pairs, "n", "y", None)),
        ("step", plot::step(&pairs, "n", "dx", None)),
        ("automaton", plot::automaton(&games[0].prove().unwrap().automaton().unwrap())),
        ("gaps", plot::gaps(&games, 60, "y")),
        ("map", plot::map(&games[0].grundy(9).unwrap(), "x", "y", "value")),
        ("categories", plot::map(&games[0].board(9).unwrap(), "x", "y", "outcome")),
        ("bars", plot::bars(&pairs, "n", "y", None)),
        ("histograms", plot::panels_by(&pairs, "dx", |rows| plot::histogram(rows, "y", None))),
        ("heap", plot::heap(&heaps::OnePile::new("octal:.77").unwrap().grundy(100).unwrap())),
        ("slices", plot::slices(&three_piles, 0..3)),
        ("projections", plot::projections(&three_piles)),
        ("many", plot::pairs(&games[2], 50_000)),
    ];
    figures.into_iter().map(|(name, figure)| (name, figure.unwrap())).collect()
}

/// The width and the pixels of an RGB PNG.
pub fn pixels(png: &[u8]) -> (usize, Vec<[u8; 3]>) {
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut bytes).unwrap().width as usize, bytes.as_chunks().0.to_vec())
}
