//! What each command prints and writes, and its exit code.

use super::*;

#[test]
fn each_table_has_its_columns() {
    for (line, expected) in [
        (
            "pairs wythoff --count 3 --from 1 --differences",
            "n,x,y,diff,dx,dy\n1,1,2,1,2,3\n2,3,5,2,1,2\n3,4,7,3,,\n",
        ),
        ("pairs wythoff --below 3 --all", "n,x,y\n0,0,0\n1,1,2\n2,2,1\n"),
        (
            "pairs wythoff st:s=2,t=2 --count 1 --from 1",
            "rules,n,x,y\nwythoff,1,1,2\n\"st:s=2,t=2\",1,1,4\n",
        ),
        ("grundy wythoff --size 2x3", "x,y,value\n0,0,0\n0,1,1\n0,2,2\n1,0,1\n1,1,2\n1,2,0\n"),
        ("grundy nim --size 4 --summary", "size,max,sum\n4,3,24\n"),
        ("grundy wythoff --size 3 --value 0", "x,y\n0,0\n1,2\n2,1\n"),
        ("grundy wythoff --size 3x5 --diagonal 1", "n,value\n0,1\n1,0\n2,5\n"),
        ("move wythoff 5 5", "x,y\n0,0\n3,5\n5,3\n"),
        ("move wythoff 3 5", "x,y\n"),
        ("move maharaja 2 1000000000000", "x,y\n2,6\n"),
        ("move wythoff 1 100000000000000000000000000", "x,y\n1,2\n"),
        ("compare nim wythoff --below 2", "x,y,first,second\n1,1,loss,win\n"),
        (
            "periods wythoff --rows 2",
            "row,preperiod,period,saltus,verdict\n0,0,1,1,proved\n1,0,3,3,proved\n",
        ),
        (
            "chopsticks",
            "outcome,plies,positions,wins,losses,draws,reachable,longest\n\
             loss,26,225,144,67,14,191,33\n",
        ),
        ("chopsticks --line --from 0,4/0,1", "ply,first,second,plies\n0,0 4,0 1,1\n1,0 4,0 0,0\n"),
        (
            "pairs wythoff+leap:1,3+leap:3,1 --from 10000000000000000000 --count 1",
            "n,x,y\n10000000000000000000,16180339887498948482,26180339887498948482\n",
        ),
        ("move nim+leap:1,2 1 100000000000000000000000000", "x,y\n1,1\n"),
        ("heap octal:.77 --count 5", "n,value\n0,0\n1,1\n2,2\n3,3\n4,1\n"),
        ("heap octal:.77 --count 5 --summary", "count,max,sum\n5,3,7\n"),
        ("heap octal:.77 --period", "preperiod,period,saltus,verdict\n71,12,0,proved\n"),
        ("move octal:.77 5", "pile,size,taken,larger,smaller\n1,5,1,2,2\n"),
        ("move piles:3+nim 3 4 5", "x,y,z\n1,4,5\n"),
        ("positions subtract:1,2 --below 7", "x\n0\n3\n6\n"),
        ("positions wythoff --below 3 --value 1", "x,y\n0,1\n1,0\n2,2\n"),
        ("pairs wythoff --count 2 --value 1", "n,x,y\n0,0,1\n1,2,2\n"),
        ("positions piles:4+sorted+nim --below 2", "x1,x2,x3,x4\n0,0,0,0\n0,0,1,1\n1,1,1,1\n"),
        ("outcomes left(subtract:1)+right(subtract:2) --below 3", "x,outcome\n0,P\n1,L\n2,N\n"),
        ("move left(wythoff)+right(nim) 1 1 --player left", "x,y\n0,0\n"),
        ("positions piles:1+remember(i)+move(i<=m) --below 5 --remembered 1", "x\n0\n2\n4\n"),
        ("positions wythoff --below 3", "x,y\n0,0\n1,2\n2,1\n"),
        ("positions piles:3+sorted+nim --below 2", "x,y,z\n0,0,0\n0,1,1\n"),
        ("grundy piles:3+sorted+nim --size 2", "x,y,z,value\n0,0,0,0\n0,0,1,1\n0,1,1,0\n1,1,1,1\n"),
        ("guess --rules subtract:1,2 --count 100 --extend 2", "n,value\n100,1\n101,2\n"),
        ("guess --rules wythoff --count 100 --extend 2", "n,value\n100,161\n101,163\n"),
    ] {
        assert_eq!(stdout(&format!("{line} --format csv")), expected, "{line}");
    }
    assert!(
        stdout("chopsticks --positions --format csv")
            .starts_with("mover,other,outcome,plies\n0 0,0 0,loss,0\n")
    );
    assert_eq!(stdout("pairs wythoff --count 2 --format bfile --column y"), "0 0\n1 2\n");
    assert_eq!(
        stdout("pairs nim maharaja --count 1"),
        "rules     n  x  y\nnim       0  0  0\nmaharaja  0  0  0\n"
    );
    assert_eq!(stdout("grundy wythoff --size 2"), "y\\x  0  1\n  1  1  2\n  0  0  1\n");
}

#[test]
fn one_row_needs_no_whole_table() {
    // A004484 is row 3.
    let row = stdout("grundy wythoff --size 100000 --row 3 --max-memory 20MB --format csv");
    assert!(
        row.starts_with("n,value\n0,3\n1,4\n2,5\n3,6\n4,2\n5,0\n")
            && row.lines().count() == 100_001
    );
}

#[test]
fn a_search_for_a_period_says_how_far_it_looked() {
    let open = run("heap octal:.6 --period --below 3000 --format csv", "");
    assert_eq!((open.code, &open.out[..]), (1, "preperiod,period,saltus,verdict\n,,,unknown\n"));
    assert!(open.err.contains("the first 3,000 values"), "{}", open.err);
}

#[test]
fn move_remarks_on_a_pass_and_on_a_block() {
    let passing = run("move wythoff+pass 1 2 --format csv", "");
    assert!(passing.out == "x,y\n1,2\n" && passing.err.contains("the pass"));
    let blocked = run("move wythoff+block:k=2 0 1 --format csv", "");
    assert!(blocked.out == "x,y\n0,0\n" && blocked.err.contains("can forbid all"));
    assert_eq!(run("move wythoff+block:k=2 0 2", "").err, "");
}

#[test]
fn guess_reads_standard_input_and_exits_1_without_a_formula() {
    let found = run("guess - --offset 0 --format csv", "0 1 4 9 16 25 36 49 64 81 100 121");
    assert!(
        found.out.starts_with(
            "kind,formula,latex,verdict,checked\npolynomial,aₙ = n²,a_n = n^{2},checked,12\n"
        ),
        "{}",
        found.out
    );
    assert!(
        found.code == 0
            && found.err.contains("n = 0 to 11")
            && found.err.contains("oeis.org/search")
    );
    let primes = run("guess -", "2 3 5 7 11 13 17 19 23 29 31 37");
    assert!(
        primes.code == 1 && primes.out.starts_with("Read 12 terms, from n = 1 (assumed): 2, 3, 5,")
    );
    assert_eq!(primes.out.lines().nth(1), Some("No formula found."));
}

#[test]
fn the_last_line_of_a_guess_is_a_command_that_proves_it() {
    for rules in [
        "wythoff:a=2+misere",
        "wythoff+end(x+y<=4)",
        "wythoff+block:k=2",
        "wythoff+only(max(i,j)<=5)",
        "nim+move((i-j)%3=0)",
        "nim+misere",
    ] {
        let report = stdout(&format!("guess --rules {rules}"));
        let advice = report
            .lines()
            .last()
            .unwrap()
            .strip_prefix("To prove it: mexlab prove ")
            .expect(&report);
        let quoted: Vec<&str> =
            advice.split('\'').map(str::trim).filter(|part| !part.is_empty()).collect();
        let mut proving = command(Path::new("."), "prove --format csv");
        proving.args(&quoted);
        let proved = finish(proving, "");
        assert!(
            proved.code == 0 && proved.out.contains("\nproved,"),
            "{advice}: {}{}",
            proved.out,
            proved.err
        );
    }
    assert_eq!(run("guess --rules nim+move((i-j)%3=0) --extend 3", "").code, 1);
    assert!(
        run("guess --rules wythoff+move(i*j=6) --count 100", "").out.contains("only linear rules")
    );
}

#[test]
fn pasted_pairs_reach_a_figure() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("own.txt"), "Queen(2,1)\n{{1, 2}, {3, 5}, {4, 7}}").unwrap();
    std::fs::write(folder.path().join("own.csv"), "x,y\n1,2\n3,5\n4,7\n").unwrap();
    let figure = |file: &str| {
        let ran =
            finish(command(folder.path(), &format!("plot pairs --data {file} --out own.tex")), "");
        assert_eq!(ran.code, 0, "{}", ran.err);
        std::fs::read_to_string(folder.path().join("own.tex")).unwrap().replace(file, "")
    };
    assert_eq!(
        figure("own.txt").matches("circle").count(),
        figure("own.csv").matches("circle").count()
    );
    assert_eq!(figure("own.txt").lines().count(), figure("own.csv").lines().count());
}

#[test]
fn prove_and_verify_exit_by_their_verdict_and_write_each_file() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| finish(command(folder.path(), line), "");
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let files =
        "--certificate p.json --walnut w --automaton a.dot --substitution s.csv --figure a.svg";
    let proved = run(&format!("prove wythoff --format csv {files}"));
    assert!(proved.code == 0, "{}", proved.err);
    assert!(
        proved.out.starts_with("verdict,numeration,states,statement,witness\nproved,\"1,1\",7,")
    );
    assert!(
        read("w/Command Files/prove.txt").contains("eval") && read("a.dot").contains("digraph")
    );
    assert!(read("s.csv").starts_with("letter,image,code\n") && read("a.svg").contains("<svg"));
    let verified = run("verify p.json");
    assert!(verified.code == 0 && verified.out.contains("7 states"), "{}", verified.out);

    let refuted = run("prove wythoff:a=3 --claim X(n)=floor(13n/10) --format csv");
    assert_eq!(refuted.out.lines().nth(1), Some("refuted,\"3,1\",11,X(n) = floor(13n/10),n=43"));
    let unknown = run("prove gdwn:p=1,q=2 --seconds 0.5 --format csv --certificate none.json");
    assert!(unknown.out.contains("\nunknown,,,") && !folder.path().join("none.json").exists());
    std::fs::write(
        folder.path().join("other.json"),
        read("p.json").replace("\"wythoff\"", "\"nim\""),
    )
    .unwrap();
    std::fs::write(folder.path().join("cut.json"), &read("p.json")[..300]).unwrap();
    let codes =
        [refuted.code, unknown.code, run("verify other.json").code, run("verify cut.json").code];
    assert_eq!(codes, [1, 1, 1, 2]);
}

#[test]
fn bad_input_gets_one_line_and_exit_2() {
    for (line, cause) in [
        ("pairs wythoff:a=0 --count 5", "a must be from 1"),
        ("pairs wythof --count 5", "did you mean `wythoff`"),
        ("pairs wythoff --count -5", "whole number"),
        ("pairs wythoff", "--count"),
        ("pairs wythoff leap:1,0 --count 5", "--below"),
        ("pairs wythoff --count 18446744073709551615", "64 bits"),
        ("pairs wythoff --count 5 --format bfile", "--column"),
        ("pairs wythoff --count 5 --out t.xyz", "no table format"),
        ("pairs wythoff --count 5 --transpose", "latex"),
        ("move wythoff -1 2", "no coordinate"),
        ("grundy wythoff --size 0", "at least 1"),
        ("grundy wythoff --size 1000000", "would fit"),
        ("grundy wythoff --size 1000 --max-memory 1MB", "memory limit"),
        ("chopsticks --limit 4000000000", "would fit"),
        ("chopsticks --from 9,9/1,1", "overfills"),
        ("periods wythoff --rows 100000", "would fit"),
        ("guess missing.txt", "cannot read missing.txt"),
        ("plot board --out b.gif", "no figure format"),
        ("plot compare wythoff --out b.svg", "two rule sets"),
        ("plot chopsticks-sweep --limit 4000000000 --out b.svg", "would fit"),
        ("plot board --misere --out b.svg", "wythoff+misere"),
        ("play queen --limit 4 --out p.html", "for Chopsticks"),
        ("play chopsticks --from 1,1/1,2 --out p.html", "no RULES, --size or --from"),
        ("play queen --out p.pdf", "end in .html"),
        ("plot chopsticks-sweep --from 1,1/1,2 --out b.svg", "usual start"),
        ("pairs wythoff+terminal:3 --count 5", "end(…)"),
        ("pairs maharaja --count 10000000 --max-memory 2MB", "memory limit"),
        ("grundy wythoff+block:k=2 --size 5", "no Grundy values"),
        ("grundy wythoff --size 5 --row 5", "x from 0 to 4"),
        ("plot grundy --data pairs.csv --out b.svg", "needs rules"),
        ("plot pairs --data missing.csv --out b.svg", "cannot read missing.csv"),
        ("prove nim+move(i*j=6)", "`i*j`"),
        ("prove wythoff --claim X(n)=", "the claim"),
        ("prove wythoff --seconds 0", "positive number"),
        ("verify missing.json", "cannot read missing.json"),
        ("heap octal:.78 --count 5", "no octal digit"),
        ("heap octal:.77+misere --period", "do not add"),
        ("heap octal:.6 --count 1000000000000", "would fit"),
        ("heap wythoff --period", "two piles"),
        ("heap octal:.77", "--count"),
        ("pairs octal:.77 --count 5", "mexlab positions"),
        ("positions piles:3+nim --below 10000000", "would fit"),
        ("move piles:3+nim 1 2", "needs 3 numbers"),
        ("grundy piles:3+nim --size 4 --row 1", "are for two piles"),
        ("plot slices --out b.svg", "needs rules"),
        ("plot board --at 1 --out b.svg", "slices"),
        ("pears", "pairs"),
    ] {
        let ran = run(line, "");
        assert!(
            ran.code == 2
                && ran.out.is_empty()
                && ran.err.lines().count() == 1
                && ran.err.contains(cause),
            "{line}: {}",
            ran.err
        );
    }
}

#[test]
fn a_chopsticks_page_starts_with_the_switches_given() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        finish(command(folder.path(), "play chopsticks --transfer none --out p.html"), "").code,
        0
    );
    let page = std::fs::read_to_string(folder.path().join("p.html")).unwrap();
    assert!(page.contains(r#""selected":["plain","at","none"]"#));
}

#[test]
fn article_checks_its_claims_and_data_is_current() {
    let folder = tempfile::Builder::new().prefix("mexlab été ").tempdir().unwrap();
    let ran = finish(command(folder.path(), "article"), "");
    assert!(
        ran.code == 0
            && ran.out.contains("computed: loss in 26 plies")
            && !ran.out.contains("FAILS")
    );
    let tables = |folder: &Path| {
        let files = std::fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .filter(|path| path.extension().is_some_and(|extension| extension == "csv"));
        files
            .map(|path| {
                (path.file_name().unwrap().to_owned(), std::fs::read_to_string(path).unwrap())
            })
            .collect::<std::collections::BTreeMap<_, _>>()
    };
    let fresh = tables(&folder.path().join("out"));
    assert_eq!(
        fresh[std::ffi::OsStr::new("wythoff-pairs.csv")],
        "n,x,y\n1,1,2\n2,3,5\n3,4,7\n4,6,10\n5,8,13\n6,9,15\n"
    );
    assert_eq!(
        fresh,
        tables(&Path::new(env!("CARGO_MANIFEST_DIR")).join("data")),
        "copy the CSV files of `mexlab article` to data/"
    );

    let blocked = finish(command(folder.path(), "article --out out/paper.tex/below"), "");
    assert!(
        blocked.code == 2
            && blocked.err.starts_with("error: cannot write")
            && blocked.err.lines().count() == 1
    );
}

#[test]
fn flags_shape_a_table() {
    let line = "pairs wythoff wythoff:a=2 --from 1 --count 2 --side-by-side --select y --math --head \
         y=$y_n$ --align y=center --number-format y=.1f --format latex";
    assert!(stdout(line).contains(
        "{rcc}\n\\toprule\n & \\multicolumn{1}{c}{$a = 1$} & \\multicolumn{1}{c}{$a = 2$} \
         \\\\\n\\cmidrule(lr){2-2}\\cmidrule(lr){3-3}\n$n$ & $y_n$ & $y_n$ \\\\\n\\midrule\n1 & \
         2.0 & 3.0 \\\\\n2 & 5.0 & 6.0"
    ));
    for (flags, cause) in [
        ("--width 85mm", "--width is for --format latex"),
        ("--head x=a --format csv", "exact data"),
        ("--side-by-side", "several rule sets"),
        ("--head z=a", "no column `z`"),
    ] {
        let ran = run(&format!("pairs wythoff --count 3 {flags}"), "");
        assert!(ran.code == 2 && ran.err.contains(cause), "{flags}: {}", ran.err);
    }
}

#[test]
fn a_figures_numbers_may_be_expressions() {
    let drawn = |flags: &str| stdout(&format!("plot pairs --out - {flags}"));
    let exact = drawn("--line 1+sqrt(2),0 --x-range 0..10phi");
    assert_eq!(exact, drawn("--line 2.414213562,0 --x-range 0..16.18033989"));
    assert!(
        run("plot pairs --out - --line 1+root(2),0", "").err.contains("`1+root(2)` is no number")
    );
}

#[test]
fn flags_shape_a_figure_and_idle_ones_get_a_remark() {
    let ran = run(
        "plot pairs wythoff wythoff:a=2 --panels --share x,y --theme serif --math --panel-title \
         b=mine --point 8,13=$F_7$ --x-ticks 0,8=eight --legend top-left --out -",
        "",
    );
    assert_eq!((ran.code, &*ran.err), (0, ""));
    assert!([">mine<", ">F₇<", ">eight<"].iter().all(|text| ran.out.contains(text)));
    for (flags, remark) in [
        ("board --all", "--all"),
        ("board --dpi 600", "dpi"),
        ("board --panels", "--panels"),
        ("board --marker-size 3", "no marks"),
        ("pairs --light", "light"),
        ("pairs --math", "--math"),
        ("pairs --x-range 500..600", "the data run from 0 to 95"),
    ] {
        let ran = run(&format!("plot {flags} --out -"), "");
        assert!(
            ran.code == 0 && ran.err.starts_with("note: ") && ran.err.contains(remark),
            "{flags}: {}",
            ran.err
        );
    }
    let ran = run("plot pairs --font Times --out -", "");
    assert!(ran.code == 2 && ran.err.contains("unknown font family `Times`"));

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("t.csv"),
        "p,q,kind,r\n1,1,floor,1\n1,2,mex,1\n1,1,beams,2\n",
    )
    .unwrap();
    let ran = finish(
        command(folder.path(), "plot map --data t.csv --x p --y q --value kind --by r --out -"),
        "",
    );
    assert!(
        ran.code == 0 && [">r = 2<", ">beams<", ">mex<"].iter().all(|text| ran.out.contains(text)),
        "{}",
        ran.err
    );
}
