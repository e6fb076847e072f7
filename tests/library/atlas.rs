use crate::support::*;
use mexlab::atlas::{Atlas, Sweep};
use mexlab::itertools::Itertools;
use mexlab::prelude::*;

fn column(table: &impl Tabular, name: &str) -> Vec<String> {
    table.table().unwrap().column(name).unwrap().iter().map(ToString::to_string).collect()
}

/// The limit is far above what these rule sets need, so that a slow machine gets the same rows.
fn listed(rule_sets: &[&str]) -> Atlas {
    Sweep::of_list(rule_sets).unwrap().seconds(300.0).unwrap().run().unwrap()
}

fn subtraction() -> Sweep {
    Sweep::new("subtract:{a},{b}").with("a", 1..=4).unwrap().with("b", 1..=4).unwrap()
}

#[test]
fn each_kind_has_its_verdict_and_formula() {
    let cases = [
        ("wythoff:a=2", "formula", "proved", "xₙ = ⌊n√2⌋"),
        ("wythoff+leap:1,3+mirror", "known", "proved", "those of wythoff."),
        ("wythoff+leap:2,3+mirror", "automaton", "proved", "−1 ≤ y − ⌊φx⌋ ≤ 2"),
        ("wythoff+end(x+y<=4)", "formula", "proved", "n − 4"),
        ("wythoff+only(max(i,j)<=5)", "periodic", "proved", "period 6 in x"),
        ("nim+move((i-j)%3=0)", "finite", "proved", "exactly (0, 0), (1, 2), (2, 1)"),
        ("wythoff+move(i*j=3)", "known", "checked", "those of wythoff."),
        ("wythoff+move(i*j=2)", "known", "checked", "those of maharaja."),
        ("wythoff+move(i*j=2 or i*j=15)", "beams", "unknown", "y ≈ 1.6"),
        ("wythoff+move(i*j=6 and j=3)", "beams", "unknown", "y ≈ 0.618"),
        ("octal:.77", "periodic", "proved", "G(n + 12) = G(n) for n ≥ 71"),
        ("piles:3+nim", "automaton", "proved", ""),
        ("chopsticks", "loss", "proved", "loss in 26 plies"),
        ("wythoff:a=0", "refused", "unknown", "a must be from 1"),
        ("chopsticks --limit 100000", "refused", "unknown", "memory limit of 2 GiB"),
    ];
    let found = listed(&cases.map(|case| case.0));
    let [kinds, verdicts, formulas] =
        ["kind", "verdict", "formula"].map(|name| column(&found, name));
    for (row, (rules, kind, verdict, formula)) in cases.into_iter().enumerate() {
        assert_eq!(
            (&kinds[row][..], &verdicts[row][..]),
            (kind, verdict),
            "{rules}: {}",
            formulas[row]
        );
        assert!(formulas[row].contains(formula), "{rules}: {}", formulas[row]);
    }
    assert_eq!(column(&found, "states")[1..3], ["7", "307"]);
    for row in 0..6 {
        assert!(found.certificate(row).unwrap().verify().unwrap().verdict().is_proved(), "{row}");
    }
    assert_refused(found.certificate(6), "no automaton is proved");
    assert_refused(found.certificate(99), "no row 99");
}

#[test]
fn same_as_is_proved_or_marked() {
    let cases = [
        ("wythoff", ""),
        ("nim+ray:1,1", "wythoff"),
        ("wythoff+leap:1,3", "wythoff"),
        ("wythoff+move(i*j=3)", "wythoff (checked)"),
        ("wythoff+move(j*i=3)+nim", "wythoff (checked)"),
        // It agrees with Wythoff's game on any small board, and is not linear.
        ("wythoff+move(i*j=2 and x>10^7)", ""),
        ("subtract:1", ""),
        ("subtract:1,3,5", "subtract:1"),
        ("subtract:1,100000000+only(x*i>0)", ""),
        ("octal:.07", ""),
        ("octal:.070", "octal:.07"),
        ("wythof", ""),
        ("wythof", ""),
    ];
    assert_eq!(column(&listed(&cases.map(|case| case.0)), "same_as"), cases.map(|case| case.1));
}

#[test]
#[ignore = "slow: a search runs to its limit of time"]
fn games_that_part_beyond_the_sample_are_not_the_same() {
    // Both lose exactly at the even piles far beyond 4,096, until the second may take 2.
    let late = Sweep::of_list(["subtract:1", "subtract:1+move(i=2 and x/100>1000)"]).unwrap();
    let found = late.seconds(5.0).unwrap().run().unwrap();
    assert!(column(&found, "formula")[1].starts_with("G(n + 3) = G(n)"));
    assert_eq!(column(&found, "verdict"), ["proved", "proved"]);
    assert_eq!(column(&found, "same_as"), ["", ""]);
}

#[test]
fn same_as_agrees_with_the_twins_positions() {
    let sweep = Sweep::new("subtract:{a},{b},{c}")
        .with_text("a=1..3")
        .unwrap()
        .with_text("b=2..5")
        .unwrap();
    let found = sweep.with("c", 3..=9).unwrap().only("a < b").only("b < c").run().unwrap();
    let rules = column(&found, "rules");
    let losses = |rules: &String| {
        let values = heaps::naive::grundy(&rules.parse().unwrap(), 400).unwrap();
        values.into_values().map(|value| value == 0).collect_vec()
    };
    let all = rules.iter().map(losses).collect_vec();
    let first = |row: usize| all[..row].iter().position(|other| *other == all[row]);
    let expected =
        (0..all.len()).map(|row| first(row).map_or("", |first| &rules[first])).collect_vec();
    assert_eq!(column(&found, "same_as"), expected);
    let distinct = format!("proved, {} differ", all.iter().unique().count());
    assert!(found.to_string().contains(&distinct), "{found}");
}

#[test]
fn only_other_spellings_are_solved_once() {
    let folder = tempfile::tempdir().unwrap();
    let twins_of = |rule_sets: &[&str]| {
        let log = tempfile::NamedTempFile::new_in(&folder).unwrap();
        Sweep::of_list(rule_sets).unwrap().seconds(0.05).unwrap().log(log.path()).run().unwrap();
        std::fs::read_to_string(log.path()).unwrap().matches("twin_of").count()
    };
    assert_eq!(
        twins_of(&["maharaja", "Leap:2,1 + wythoff + mirror", "nim+ray:1,1+leap:1,2+leap:2,1"]),
        2
    );
    assert_eq!(twins_of(&["subtract:1,4", "subtract:4+subtract:1", "piles:1+subtract:4,1,1"]), 2);
    assert_eq!(
        twins_of(&["chopsticks --addition modular", "chopsticks --dies above --addition modular"]),
        1
    );
    let unlike = [
        "nim+leap:1,2",
        "nim+leap:2,1",
        "nim+leap:1,2+misere",
        "nim+leap:1,2+pass",
        "nim+leap:1,2+only(x>j)+mirror",
        "nim+leap:1,2+leap:2,1+only(x>j)",
        "piles:1+nim",
        "piles:3+nim",
        "nim",
        "chopsticks",
        "chopsticks --dies above",
    ];
    assert_eq!(twins_of(&unlike), 0);
}

#[test]
fn a_lack_of_time_or_memory_costs_one_row() {
    let slow = Sweep::of_list(["chopsticks --limit 150", "octal:.007"]).unwrap();
    let found = slow.seconds(0.001).unwrap().run().unwrap();
    assert_eq!(column(&found, "kind"), ["out of time", "out of time"]);
    let large =
        Sweep::of_list(["chopsticks --limit 90", "chopsticks"]).unwrap().max_memory(1 << 20);
    assert_eq!(column(&large.run().unwrap(), "kind"), ["refused", "loss"]);
}

#[test]
#[ignore = "slow: a search runs to its limit of time"]
fn a_search_that_ends_in_vain_has_found_nothing() {
    let open = Sweep::of_list(["octal:.6"]).unwrap().seconds(3.0).unwrap().run().unwrap();
    assert_eq!([column(&open, "kind"), column(&open, "verdict")], [["nothing found"], ["unknown"]]);
}

#[test]
fn shards_are_even_and_join_to_the_whole() {
    let folder = tempfile::tempdir().unwrap();
    let sweep = Sweep::new("subtract:1,{b}").with("b", 2..=24).unwrap();
    let logs = (1..=5).map(|number| folder.path().join(format!("{number}.jsonl"))).collect_vec();
    let sizes = logs.iter().zip(1..).map(|(log, number)| {
        sweep.clone().shard(number, 5).unwrap().log(log).run().unwrap().row_count()
    });
    assert_eq!(sizes.sorted().collect_vec(), [4, 4, 5, 5, 5]);
    let joined = Atlas::open(logs.iter().rev()).unwrap();
    assert_eq!(
        (joined.table().unwrap(), joined.notes()),
        (sweep.run().unwrap().table().unwrap(), vec![])
    );
    let partial = Atlas::open([&logs[0], &logs[2], &logs[4], &logs[0]]).unwrap();
    assert!(partial.notes()[0].ends_with("Missing shards: 2/5, 4/5."), "{:?}", partial.notes());
    assert_refused(sweep.shard(2, 5).unwrap().log(&logs[0]).run(), "another sweep, of shard 1/5");

    // Logs that were joined end to end read alike.
    let all = folder.path().join("all.jsonl");
    std::fs::write(&all, logs.iter().map(|log| std::fs::read_to_string(log).unwrap()).join(""))
        .unwrap();
    assert_eq!(Atlas::open([all]).unwrap().table().unwrap(), joined.table().unwrap());
}

#[test]
fn a_log_that_is_cut_anywhere_goes_on() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let sweep = subtraction().log(log.path());
    let expected = sweep.run().unwrap().table().unwrap();
    let whole = std::fs::read(log.path()).unwrap();
    let line_ends =
        whole.iter().positions(|&byte| byte == b'\n').take(4).flat_map(|end| [end, end + 1]);
    for length in (0..whole.len()).step_by(whole.len() / 9).chain(line_ends).chain([7]) {
        std::fs::write(log.path(), &whole[..length]).unwrap();
        let found = sweep.run().unwrap();
        assert_eq!((found.table().unwrap(), found.notes()), (expected.clone(), vec![]), "{length}");
        assert_eq!(std::fs::read_to_string(log.path()).unwrap().lines().count(), 17, "{length}");
    }

    let text = String::from_utf8(whole).unwrap();
    let resaved = format!("\u{feff}{}\r\n\r\n", text.replace('\n', "\r\n"));
    std::fs::write(log.path(), &resaved).unwrap();
    assert_eq!(sweep.run().unwrap().table().unwrap(), expected);
    assert_eq!(std::fs::read_to_string(log.path()).unwrap(), resaved);

    // A power cut can leave zeros in the middle.
    std::fs::write(log.path(), text.replacen("{\"index\":3,", "\0\0\0", 1)).unwrap();
    let mended = sweep.run().unwrap();
    assert!(mended.table().unwrap() == expected && mended.notes()[0].contains("cannot be read"));
}

#[test]
fn other_files_are_refused_and_left_alone() {
    let log = tempfile::NamedTempFile::new().unwrap();
    Sweep::new("subtract:{a}").with("a", 1..=2).unwrap().log(log.path()).run().unwrap();
    let other = std::fs::read_to_string(log.path()).unwrap();
    for (text, cause) in [
        (&other[..], "another sweep, of 2 rule sets from `subtract:{a} for a=1,2`"),
        (&other.replacen("\"version\":1", "\"version\":2", 1), "version 2"),
        ("my notes", "no log"),
        ("n,x\n1,2\n", "no log"),
        ("{\"format\":\"mexlab certificate\"}\n", "no log"),
    ] {
        std::fs::write(log.path(), text).unwrap();
        assert_refused(subtraction().log(log.path()).run(), cause);
        assert_eq!(std::fs::read_to_string(log.path()).unwrap(), text);
    }
    assert_refused(Atlas::open([log.path()]), "no log");
    assert_refused(subtraction().log("/dev/null").run(), "ordinary file");
}

#[test]
fn bad_families_name_their_cause() {
    let run = |template: &str, parameter: &str, condition: &str| {
        Sweep::new(template).with_text(parameter).and_then(|sweep| sweep.only(condition).run())
    };
    for (template, parameter, condition, cause) in [
        ("subtract:{q}", "p=1..3", "p>0", "{q}, which is no parameter"),
        ("subtract:{p", "p=1..3", "p>0", "not closed"),
        ("subtract:1", "p=1..3", "p>0", "does not use"),
        ("subtrct:{p}", "p=1..3", "p>0", "did you mean"),
        ("subtract:{p}", "p=3..1", "p>0", "no range"),
        ("subtract:{p}", "p=", "p>0", "1 to 1000000 values"),
        ("subtract:{p}", "p=1..9000000000000000000", "p>0", "1 to 1000000 values"),
        ("subtract:{p}", "1..3", "p>0", "gives no values"),
        ("subtract:{kind}", "kind=1", "1>0", "another name"),
        ("subtract:{p}", "p=1..3", "p>3", "no values"),
        ("subtract:{size}", "size=1..3", "s>1", "use size"),
        ("octal:.{p}", "p=07,137", "p>1", "whole numbers"),
    ] {
        assert_refused(run(template, parameter, condition), cause);
    }
    assert_refused(subtraction().with("A", [1]), "given twice");
    assert_refused(subtraction().shard(0, 2), "1 ≤ K ≤ N");
    assert_refused(subtraction().seconds(f64::NAN), "positive");
    assert_eq!(
        column(&run("subtract:{size}", "size=1,5..7,5", "2size != 12").unwrap(), "size"),
        ["1", "5", "7"]
    );
}

#[test]
fn a_file_of_rule_sets_reads_however_it_was_saved() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for text in [
        "subtract:1,2\noctal:.77\n",
        "\u{feff}# mine\r\n subtract:1,2 # short\r\n\r\noctal:.77",
        "rules\r\"subtract:1,2\"\roctal:.77\r",
        "n,Rules,remark\n1,\"subtract:1,2\",a\n2,octal:.77,b\n",
        "rules;n\nsubtract:1,2;1\noctal:.77;2\n",
    ] {
        std::fs::write(file.path(), text).unwrap();
        let found = Sweep::of_file(file.path()).unwrap().run().unwrap();
        assert_eq!(column(&found, "rules"), ["subtract:1,2", "octal:.77"], "{text}");
    }
    std::fs::write(file.path(), "# nothing\n").unwrap();
    assert_refused(Sweep::of_file(file.path()), "no rule set");
}

#[test]
fn the_stored_log_of_version_1_opens() {
    let stored =
        Atlas::open([concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/sweep-1.jsonl")]).unwrap();
    assert_eq!(column(&stored, "kind"), ["refused", "formula", "formula", "formula"]);
    assert_eq!(column(&stored, "same_as"), ["", "", "", "wythoff"]);
    assert!(stored.certificate(2).unwrap().verify().unwrap().verdict().is_proved());

    // Today's digests must match the stored ones, or old rows would seem to differ from new ones.
    let log = tempfile::NamedTempFile::new().unwrap();
    Sweep::of_list(["wythoff+leap:1,3", "wythoff+move(i*j=3)"])
        .unwrap()
        .log(log.path())
        .run()
        .unwrap();
    let both = Atlas::open([
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/sweep-1.jsonl").as_ref(),
        log.path(),
    ]);
    assert_eq!(column(&both.unwrap(), "same_as")[4..], ["wythoff", "wythoff (checked)"]);
}

#[test]
fn the_stored_log_of_a_template_opens_and_is_resumed() {
    let stored = include_bytes!("../data/sweep-1-template.jsonl");
    let log = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&log, stored).unwrap();
    let opened = Atlas::open([log.path()]).unwrap();
    assert_eq!(column(&opened, "b"), ["1", "1", "2", "2", "1", "1", "2", "2"]);
    assert_eq!(column(&opened, "same_as")[4..6], ["subtract:1,2", "subtract:1,2+misere"]);

    let family = Sweep::new("subtract:{a},{b}{play}").with("a", [1, 2]).unwrap();
    let family = family.with("b", [1, 2]).unwrap().with("play", ["", "+misere"]).unwrap();
    let resumed = family.log(log.path()).run().unwrap();
    assert_eq!(resumed.table().unwrap(), opened.table().unwrap());
    assert_eq!(std::fs::read(&log).unwrap(), stored);
}

fn shipped(name: &str) -> Table {
    Table::read_csv(format!("{}/data/atlas/{name}.csv", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The rules, the verdict, the states and `same_as` of each shipped row.
fn shipped_rows() -> Vec<Vec<[String; 4]>> {
    let script = include_str!("../../data/atlas/make");
    let names = script.lines().filter_map(|line| line.strip_prefix("sweep ")?.split(' ').next());
    let rows = |table: Table| {
        let columns = ["rules", "verdict", "states", "same_as"].map(|name| column(&table, name));
        (0..table.row_count())
            .map(|row| columns.each_ref().map(|column| column[row].clone()))
            .collect()
    };
    names.map(shipped).map(rows).collect()
}

#[test]
fn shipped_leaps_keep_wythoffs_positions_by_the_published_rule() {
    // A leap changes the game exactly when it joins two P-positions. Up to 12, 48 of the 66 do not.
    let (table, board) = (shipped("leaps"), queen("wythoff").board(400).unwrap());
    let joins = |p: i64, q: i64| {
        board.pink().iter().any(|from| board.pink().contains(&(from.x + p, from.y + q).into()))
    };
    let [p, q] = ["p", "q"].map(|name| table.terms(name).unwrap().values().unwrap().to_vec());
    let keeps =
        column(&table, "formula").into_iter().map(|formula| formula.ends_with("those of wythoff."));
    let kept = keeps
        .enumerate()
        .inspect(|&(row, keeps)| assert_eq!(keeps, !joins(p[row], q[row]), "{row}"));
    assert_eq!(kept.filter(|&(row, keeps)| keeps && q[row] <= 12).count(), 48);
}

#[test]
#[ignore = "slow"]
fn a_seeded_sample_of_the_shipped_rows_is_proved_again() {
    const PER_FAMILY: usize = 3;
    let (mut seed, mut sample) = (1907, Vec::new());
    for rows in shipped_rows() {
        let proved = rows.into_iter().filter(|row| row[1] == "proved").collect_vec();
        for _ in 0..PER_FAMILY.min(proved.len()) {
            seed = seed * 48_271 % 2_147_483_647;
            sample.push(proved[seed % proved.len()].clone());
        }
    }
    assert!(sample.len() > 30);
    for [rules, _, states, same_as] in &sample {
        let other =
            Some(&same_as[..]).filter(|other| !other.is_empty() && !other.ends_with("(checked)"));
        let found = listed(&other.into_iter().chain([&rules[..]]).collect_vec());
        let last = |name| column(&found, name).pop().unwrap();
        assert_eq!(
            (&last("verdict")[..], &last("same_as")[..]),
            ("proved", other.unwrap_or("")),
            "{rules}"
        );
        if !states.is_empty() {
            assert_eq!(&last("states"), states, "{rules}");
            assert!(
                found
                    .certificate(found.row_count() - 1)
                    .unwrap()
                    .verify()
                    .unwrap()
                    .verdict()
                    .is_proved()
            );
        }
    }
}

#[test]
fn a_value_never_runs_together_with_its_neighbour() {
    let run = |template: &str, claim: &str| {
        Sweep::new(template).with("k", [-1, 2]).unwrap().claim(claim).run()
    };
    for claim in ["n >= 2{k}", "n >= {k}2", "n{k} >= 0", "x{k} >= 0", "n >= {k}{k}"] {
        assert_refused(run("wythoff", claim), "like 2*{k}");
    }
    assert_refused(run("wythoff+end(x+y<=2{k})", "n >= 0"), "like 2*{k}");
    assert_refused(run("wythoff+end(x+y<=2{ k })", "n >= 0"), "like 2*{k}");
    assert_refused(run("piles:1+nim", "x{k} >= 0"), "like 2*{k}");
    for values in ["k=01..02", "k=1,y"] {
        let sweep = Sweep::new("wythoff+end(x+y<=2{k})").with_text(values).unwrap();
        assert_refused(sweep.run(), "like 2*{k}");
    }
    assert_refused(run("wythoff", "n >= {k}^2"), "({k})^2");
    let octal = Sweep::new("octal:.3{k}").with("k", [3]).unwrap().run().unwrap();
    assert_eq!(column(&octal, "rules"), ["octal:.33"]);
}

#[test]
fn the_summary_and_the_log_speak_of_the_claim() {
    let folder = tempfile::tempdir().unwrap();
    let family =
        Sweep::new("wythoff:a={a}").with("a", 1..=2).unwrap().log(folder.path().join("log"));
    let found = family.clone().claim("Y(n) = X(n) + n").run().unwrap();
    let summary = found.to_string();
    assert!(summary.starts_with("The claim is proved for 1, refuted for 1 and unknown for 0."));
    assert_refused(family.claim("n >= 0").run(), "this family with the claim `Y(n) = X(n) + n`");
}

#[test]
fn the_table_of_a_sweep_keeps_to_a_page() {
    let latex = listed(&["st:s=2,t=1", "wythoff+leap:2,3+mirror"]).render(Format::Latex).unwrap();
    assert!(latex.contains("p{") && latex.matches("\\begin{tabular}").count() > 1, "{latex}");
}

#[test]
fn the_formulas_of_a_sweep_are_mathematics_in_latex() {
    let found = listed(&["wythoff:a=2", "subtract:1,2", "wythoff+leap:1,3+mirror"]);
    let table = found.table().unwrap().select(&["formula"]).unwrap().width("400mm").unwrap();
    let latex = table.render(Format::Latex).unwrap().replace(' ', "");
    for expected in [r"$x_{n}=\lfloorn\sqrt{2}\rfloor", "$G(n+3)=G(n)$", "ThePpositions"] {
        assert!(latex.replace('-', "").contains(expected), "{expected} is not in {latex}");
    }
}
