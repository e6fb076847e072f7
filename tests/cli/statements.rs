//! What the command states is true, and says all that a reader needs to know of it.

use super::*;

#[track_caller]
fn assert_bad_input(line: &str, cause: &str) {
    assert_refused(tempfile::tempdir().unwrap().path(), line, cause);
}

#[test]
fn a_range_does_not_swallow_the_rest_of_a_claim() {
    for claim in
        ["X(n) = floor(n*phi) for n ≥ 1 and Y(n) = X(n) + 5n", "exists n: X(n) = 1 for n ≥ 5"]
    {
        let ran = run(&format!("prove wythoff --claim '{claim}'"), "");
        assert!(ran.code == 1 && ran.out.contains("Refuted"), "{claim}: {}", ran.out);
    }
}

#[test]
fn a_row_is_a_row_whatever_its_index_is_called() {
    for claim in ["y_m = x_m + m", "x_1 = 1", "Y_n = X_n + n"] {
        stdout(&format!("prove wythoff --claim '{claim}'"));
    }
    assert_bad_input("prove wythoff --claim 'Yn = Xn + n'", "a variable of its own");
}

#[test]
fn a_term_that_allows_no_move_is_never_silent() {
    assert_bad_input("prove wythoff --add 'move(i = 1 and j = -1)'", "to(…)");
    assert_bad_input("pairs 'nim+move(i = j or i = 1 and j = -1)' --count 3", "to(…)");
    for line in [
        "prove wythoff --add 'move(i = 1 and i = 2)'",
        "pairs 'nim+move(i = 1 and i = 2)' --count 3",
        "heap 'subtract:1+move(i > x)' --count 3",
        "positions 'piles:3+nim+move(k = 1 and k = 2)' --below 3",
    ] {
        assert!(run(line, "").err.contains("allows no move"), "{line}");
    }
}

#[test]
fn rules_that_lose_their_symmetry_late_are_listed_whole() {
    let listed = stdout("pairs 'nim+move(x=44 and j=2)' --below 50 --format csv");
    assert!(listed.contains(",45,44"), "{listed}");
    assert!(run("pairs 'nim+move(x=44 and j=2)' --count 3", "").err.contains("+mirror"));
    let far = stdout("pairs 'nim+move(x=40)' --from 1000000000000 --count 2 --format csv");
    assert_eq!(far.lines().count(), 3, "{far}");
}

#[test]
fn a_list_is_painted_with_its_mirror_image_only_on_request() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    succeed(folder, "pairs 'nim+end(x=0 and y<=2)' --all --below 10 --out list.csv");
    let rows = std::fs::read_to_string(folder.join("list.csv")).unwrap();
    let cells = |line: &str| line.split(',').map(String::from).collect::<Vec<_>>();
    let rows: Vec<_> = rows.lines().skip(1).map(cells).collect();
    let mirrored: String = rows.iter().map(|row| format!("{},{}\n", row[2], row[1])).collect();
    let own: String = rows.iter().map(|row| format!("{},{}\n", row[1], row[2])).collect();

    let board = |squares: &str, options: &str| {
        std::fs::write(folder.join("list.csv"), format!("x,y\n{squares}")).unwrap();
        let svg =
            succeed(folder, &format!("plot board --data list.csv --size 10 --out - {options}"));
        let mut lines: Vec<_> = svg.out.split(['M', '"']).map(String::from).collect();
        lines.sort();
        lines.dedup();
        lines
    };
    let both = board(&format!("{own}{mirrored}"), "");
    assert_ne!(board(&own, ""), both);
    assert_eq!(board(&own, "--all"), both);
}

#[test]
fn a_space_does_not_join_two_numbers() {
    assert_bad_input("heap 'subtract:1 3 4' --count 8", "1 3 4");
    assert_bad_input("pairs 'wythoff:a=1 2' --count 8", "1 2");
    assert_bad_input("pairs 'nim+move(i = 1 2)' --count 8", "1 2");
    assert_bad_input("heap 'octal:.7 7' --count 8", "7 7");
}

#[test]
fn a_range_keeps_its_leading_zeros() {
    let table =
        stdout("sweep 'octal:.{code}' --for code=04..05 --seconds 0.2 --log l --format csv");
    assert!(table.contains("octal:.04,") && table.contains("octal:.05,"), "{table}");
}

#[test]
fn games_that_differ_only_in_the_order_of_their_piles_get_a_true_witness() {
    let rules = "piles:3+move(i=0 and j=0 and k=1)";
    let ran = run(&format!("prove '{rules}' --same-as '{rules}+sorted' --format csv"), "");
    let witness = ran.err.split(['=', ',', ':', ' ']).filter_map(|word| word.trim().parse().ok());
    let piles: Vec<u32> = witness.take(3).collect();
    assert_eq!(piles.len(), 3, "{}", ran.err);
    // Only z can shrink. With `sorted`, the largest pile does, until none is left.
    assert_ne!(piles[2] % 2, piles.iter().sum::<u32>() % 2, "{}", ran.err);
}

#[test]
fn rule_sets_that_agree_on_small_piles_are_not_counted_as_one() {
    let summary = run("sweep 'subtract:{a}' --for a=1,2,1100,1200 --log l", "").err;
    assert!(summary.contains("4 differ"), "{summary}");
    let nim = stdout("sweep 'piles:1+nim' --log l --format csv");
    assert!(nim.contains("finite") && !nim.contains("periodic"), "{nim}");
}

#[test]
fn a_recurrence_that_starts_late_shows_its_range() {
    let report = stdout("prove nim+block:k=3");
    let recurrence = report.lines().find(|line| line.contains("yₙ₊₂ = yₙ + 1")).unwrap();
    assert!(recurrence.contains("for n ≥ "), "{report}");
    let terms: String = (0..60).map(|n| format!("{}\n", [9, 1, 2][1 + n % 2])).collect();
    let guessed = run("guess -", &format!("9\n7\n{terms}")).out;
    assert!(guessed.contains("aₙ₊₂ = aₙ for n ≥ 3"), "{guessed}");
}

#[test]
fn a_verification_that_runs_out_of_time_blames_the_time() {
    let folder = tempfile::tempdir().unwrap();
    succeed(folder.path(), "prove wythoff:a=5 --certificate c.json");
    let ran = run_in(folder.path(), "verify c.json --seconds 0.000001");
    let said = ran.out + &ran.err;
    assert!(ran.code == 1 && said.contains("not finished") && !said.contains("fails"), "{said}");
}

#[test]
fn rows_that_the_edge_of_a_board_spoils_are_reported() {
    let folder = tempfile::tempdir().unwrap();
    succeed(folder.path(), "grundy wythoff --size 3000 --value 1 --out g1.csv");
    let report = succeed(folder.path(), "guess g1.csv --column x").out;
    assert!(report.contains("The last 440 rows are left out"), "{report}");
    let figure = succeed(folder.path(), "plot discrepancy --data g1.csv --out d.svg");
    assert!(figure.err.contains("the last 440 rows"), "{}", figure.err);
}

#[test]
fn a_period_is_not_trusted_before_the_rules_have_had_their_say() {
    let table = stdout("heap 'subtract:1,2+only(x/400<400 or i!=1)' --period --format csv");
    assert!(table.ends_with("\n159999,4,0,proved\n"), "{table}");
}

#[test]
fn the_paper_states_the_rules_that_it_solves_and_cites_its_sources() {
    let paper = include_str!("../../src/article/paper.tex").replace('\n', " ");
    assert!(paper.contains("merely swapping the two hands is no move"));
    assert_eq!(paper.matches("<<plies>>").count(), paper.matches("<<plies>> plies").count());
    for key in ["queen", "fingers"] {
        assert!(paper.contains(&format!("\\cite{{{key}}}")));
        assert!(paper.contains(&format!("\\bibitem{{{key}}}")));
    }
}

#[test]
fn a_division_by_zero_allows_no_move_and_is_proved_so() {
    assert!(stdout("prove 'move(i/0=1)' --seconds 20").contains("Proved"));
}

#[test]
fn a_column_that_never_ends_is_refused_however_sparse_it_is() {
    let line = "pairs 'wythoff+only(max(i,j)<=100000)' --count 10 --max-memory 200MB";
    assert_bad_input(line, "--below");
}

#[test]
fn several_claims_get_a_row_each_one_certificate_and_one_manuscript() {
    let folder = tempfile::tempdir().unwrap();
    let file = "# Gaps\r\nlet gap(n) = X(n + 1) - X(n)\r\n\r\ngap(n) <= 2 # true\r\ngap(n) = 1\r\n";
    std::fs::write(folder.path().join("claims.txt"), file).unwrap();
    let claims = "--claim 'Y(n) >= n' --claim 'P(1, 2)' --claims claims.txt";
    let files = "--certificate p.json --theorem p.tex --format csv";
    let ran = run_in(folder.path(), &format!("prove wythoff {claims} {files}"));
    assert_eq!(ran.code, 1, "{}", ran.err);
    let verified = run_in(folder.path(), "verify p.json --format csv");
    for table in [ran.out, verified.out] {
        let are_proved = table.lines().skip(1).take(4).map(|row| row.contains("proved"));
        assert_eq!(Vec::from_iter(are_proved), [true, true, true, false], "{table}");
    }
    let latex = std::fs::read_to_string(folder.path().join("p.tex")).unwrap();
    assert_eq!(latex.matches("It is false that").count(), 1, "{latex}");

    std::fs::write(folder.path().join("claims.txt"), "# One\nP(1, 2)\nP(x, y) and\n").unwrap();
    assert_refused(folder.path(), "prove wythoff --claims claims.txt", "line 3");
    let overwrite = "prove wythoff --claims claims.txt --theorem claims.txt --force";
    assert_refused(folder.path(), overwrite, "the file of claims");
}

#[test]
fn a_sweep_decides_a_claim_with_its_parameters_filled_in() {
    let claim = "Y(n) = X(n) + {a} * n and Y(n) < 4n + 1";
    let table = stdout(&format!(
        "sweep wythoff:a={{a}} --for a=1..3 --claim '{claim}' --log log --format csv"
    ));
    let rows = Vec::from_iter(table.lines());
    assert!(rows[0].contains(",claim,witness"), "{table}");
    assert!(rows[1..3].iter().all(|row| !row.contains("refuted")), "{table}");
    // For a = 3 the pairs start (0, 0), (1, 4), (2, 8), (3, 12), (5, 17).
    assert!(rows[3].contains(",refuted,n=4"), "{table}");
}

#[test]
fn bounds_are_a_table_a_certificate_and_a_figure() {
    let folder = tempfile::tempdir().unwrap();
    let table = succeed(folder.path(), "bounds maharaja --certificate b.json --format csv").out;
    let rows = Vec::from_iter(table.lines().map(|row| Vec::from_iter(row.split(','))));
    assert_eq!(rows[0], ["quantity", "lower", "upper", "least_seen", "greatest_seen", "verdict"]);
    let numbers = rows[1][1..5].iter().map(|cell| cell.parse::<f64>().unwrap());
    assert_eq!(Vec::from_iter(numbers), [-4.0, 3.0, -4.0, 3.0]);
    assert!(succeed(folder.path(), "verify b.json").out.contains("Proved: −4 ≤ yₙ − xₙ − n ≤ 3"));
    assert!(stdout("plot discrepancy maharaja --band --out -").contains("proved bounds"));

    let unknown = run("bounds gdwn:p=1,q=2 --format csv", "");
    assert!(unknown.code == 1 && unknown.out.contains("lag,,,,,unknown"), "{}", unknown.out);
}
