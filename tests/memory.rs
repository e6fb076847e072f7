//! The memory limit against the bytes that are really allocated. The count is of the whole process,
//! so this file has one test.

#[expect(dead_code, reason = "a failure is not shrunk here, since each case is slow")]
#[path = "common/property.rs"]
mod property;
#[path = "common/random_rules.rs"]
mod random_rules;

use mexlab::prelude::*;
use peak_alloc::PeakAlloc;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use random_rules::{named_term, rule_text};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// The rules themselves, their plan and the text of an error are not counted.
const UNCOUNTED: u64 = 128 << 10;
const ROOMY: u64 = 1 << 24;

fn peak_under(limit: u64, work: &dyn Fn() -> mexlab::Result<()>) -> (mexlab::Result<()>, u64) {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    let outcome = Budget::default().max_memory(limit).run(work);
    (outcome, HEAP.peak_usage().saturating_sub(before) as u64)
}

/// Gives how often the work was refused for want of memory.
fn keeps_to_every_limit(what: &str, work: &dyn Fn() -> mexlab::Result<()>) -> usize {
    let (outcome, needed) = peak_under(ROOMY, work);
    assert!(needed <= ROOMY + UNCOUNTED, "{what} takes {needed} bytes");
    if outcome.is_err() {
        return 0;
    }
    let mut refusals = 0;
    for limit in [4 * needed, needed, needed / 2, needed / 8] {
        let (outcome, peak) = peak_under(limit, work);
        assert!(peak <= limit + UNCOUNTED, "{what} takes {peak} bytes under a limit of {limit}");
        if let Err(error) = outcome {
            assert!(limit < 4 * needed, "{what} needs {needed} bytes, but: {error}");
            assert!(matches!(error, mexlab::Error::OutOfMemory(_)), "{what}: {error}");
            refusals += 1;
        }
    }
    refusals
}

fn ask(game: &Queen, count: usize, bound: usize, table: usize) -> usize {
    let side = bound as i64;
    let questions: [(&str, &dyn Fn() -> mexlab::Result<()>); 6] = [
        ("a stream", &|| game.iter_pairs(count).map(|rows| assert_eq!(rows.count(), count))),
        ("a list", &|| game.pairs_below(bound).map(drop)),
        ("a board", &|| game.board(bound).map(drop)),
        ("winning moves", &|| game.winning_moves((side, side + 7)).map(drop)),
        ("a table", &|| game.grundy(table).map(drop)),
        ("a strip", &|| game.grundy((3, 20 * table)).map(drop)),
    ];
    questions
        .iter()
        .map(|(question, work)| keeps_to_every_limit(&format!("{question} of {game}"), work))
        .sum()
}

fn sample(strategy: impl Strategy<Value = String>) -> Vec<Queen> {
    let count = property::multiplied(4);
    let mut runner = TestRunner::deterministic();
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current().parse().unwrap()).collect()
}

fn proofs_with_huge_constants_keep_to_the_limit() {
    for rules in ["wythoff+move(i=2^60000)", "wythoff+end(x+y=3^20000)"] {
        let prover = proof::Prover::new(&Queen::new(rules).unwrap()).seconds(2.0).unwrap();
        let (outcome, peak) = peak_under(ROOMY, &|| prover.prove().map(drop));
        assert!(outcome.is_ok() && peak <= ROOMY + ROOMY / 8, "{rules} takes {peak} bytes");
    }
}

fn inputs_and_turned_tables_keep_to_the_limit() {
    let pairs = Queen::wythoff(1).unwrap().pairs(10_000).unwrap();
    let table = pairs.table().unwrap();
    let xs = || pairs.iter().map(|pair| pair.x.to_string());
    let lists = [", ", " ", "\n"].map(|separator| xs().collect::<Vec<_>>().join(separator));
    let formats = [Format::Csv, Format::Json, Format::Markdown, Format::Latex, Format::Html];
    let tables = formats.map(|format| table.render(format).unwrap());
    let plain = lists.iter().map(|text| (text, TermReader::new()));
    for (text, reader) in plain.chain(tables.iter().map(|it| (it, TermReader::new().column("x")))) {
        let read = || reader.load_from(text.as_bytes()).map(drop);
        read().unwrap();
        keeps_within_limits(&text[..30], &read);
        keeps_within_limits(&text[..30], &|| input::parse_table(text).map(drop));
    }
    let turned = table.select(&["n", "x"]).unwrap().transposed().width("150mm").unwrap();
    keeps_within_limits("a turned table", &|| turned.render(Format::Latex).map(drop));
}

/// For work that can only estimate its need, and so may be refused early.
fn keeps_within_limits(what: &str, work: &dyn Fn() -> mexlab::Result<()>) {
    let (_, needed) = peak_under(u64::MAX, work);
    for limit in [needed * 9 / 10, needed / 2, needed / 8] {
        let (_, peak) = peak_under(limit, work);
        assert!(peak <= limit + UNCOUNTED, "{what} takes {peak} bytes under a limit of {limit}");
    }
}

#[test]
fn the_peak_keeps_to_the_limit_and_a_quarter_of_it_is_never_refused() {
    // The pool of threads is made once, and is no part of any computation.
    Queen::nim().grundy(200).unwrap();
    let large_term = (1..60u32, 1..300u32, 0..6usize).prop_map(|(a, b, kind)| {
        let forms = ["gdwn:A,B", "leap:B,A", "ray:B,A", "st:A,B", "gurvich:B,A", "connell:B"];
        forms[kind].replace('A', &a.to_string()).replace('B', &b.to_string())
    });
    let shapes = (
        named_term(),
        prop_oneof![named_term(), large_term],
        prop::sample::select(&["", "", "+misere"][..]),
    )
        .prop_map(|(first, second, ending)| format!("{first}+{second}{ending}"));

    let of_shapes: usize = sample(shapes).iter().map(|game| ask(game, 10_000, 1_000, 300)).sum();
    let of_conditions: usize = sample(rule_text()).iter().map(|game| ask(game, 200, 100, 30)).sum();
    let fewest = property::multiplied(15) as usize;
    assert!(
        of_shapes > fewest && of_conditions > fewest / 2,
        "only {of_shapes} and {of_conditions} refusals"
    );

    for (rules, count) in
        [("maharaja", 500_000), ("gdwn:34,55", 100_000), ("gurvich:1,9", 1_000_000)]
    {
        assert!(ask(&rules.parse().unwrap(), count, count / 10, 600) > 0);
    }
    for rules in ["wythoff+pass", "wythoff+block:k=2(i=j)", "wythoff+move(x<=y and j<i)+mirror"] {
        assert!(ask(&rules.parse().unwrap(), 10_000, 20_000, 100) > 0);
    }
    let steep: Queen = "gdwn:p=500,q=501".parse().unwrap();
    let (outcome, peak) = peak_under(20_000_000, &|| steep.grundy(2000).map(drop));
    assert!(outcome.is_ok() && peak <= 20_000_000);

    // A proof that meets the limit is no error, but unknown. Its catalogue of numerations is not
    // counted.
    const CATALOGUE: u64 = 256 << 10;
    let hard =
        "forall a, b: P(a, b) implies exists c, d: P(c, d) and 17a + 23b + x = 29c + 31d + 5y";
    for (rules, claim) in [("wythoff+pass", "x=x"), ("maharaja", "x=x"), ("wythoff+leap:2,3", hard)]
    {
        let prover = proof::Prover::new(&Queen::new(rules).unwrap()).steps(1 << 27).unwrap();
        for limit in [1 << 19, 1 << 22, ROOMY] {
            let (outcome, peak) = peak_under(limit, &|| prover.claim(claim).map(drop));
            assert!(
                outcome.is_ok() && peak <= limit + UNCOUNTED + CATALOGUE,
                "{rules} takes {peak} bytes of {limit}"
            );
        }
    }

    for limit in [1 << 19, 1 << 22, ROOMY] {
        let (outcome, peak) = peak_under(limit, &|| Queen::maharaja().bounds().map(drop));
        assert!(outcome.is_ok() || limit < ROOMY, "{outcome:?}");
        assert!(peak <= limit + UNCOUNTED + CATALOGUE, "bounds take {peak} bytes of {limit}");
    }

    proofs_with_huge_constants_keep_to_the_limit();
    inputs_and_turned_tables_keep_to_the_limit();

    let closure =
        CustomQueen::new("queen", |_, step| step.i == 0 || step.j == 0 || step.i == step.j);
    assert!(keeps_to_every_limit("a closure", &|| closure.pairs_below(3_000).map(drop)) > 0);
    let (rules, hands) = (Chopsticks::default().limit(2_000_000_000), [1, 1_000_000_000]);
    let position = Position::new(&hands, &hands).unwrap();
    let (outcome, peak) = peak_under(ROOMY, &|| rules.solve(position).map(drop));
    assert!(matches!(outcome, Err(mexlab::Error::OutOfMemory(_))) && peak < UNCOUNTED);
}
