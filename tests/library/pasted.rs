//! Lists and tables as people paste them, and as other programs print them.

use crate::property::for_all;
use crate::support::*;
use mexlab::conjecture::Kind;
use mexlab::itertools::{Itertools, iproduct};
use mexlab::prelude::*;
use proptest::prelude::*;
use std::path::Path;

const FORMATS: [Format; 6] =
    [Format::Text, Format::Csv, Format::Json, Format::Markdown, Format::Latex, Format::Html];

/// A000201 for n = 1 to 40.
fn lower() -> Terms {
    (1..=40i64).map(|n| (n + (5 * n * n).isqrt()) / 2).collect()
}

fn upper() -> Terms {
    lower().values().unwrap().iter().zip(1..).map(|(x, n)| x + n).collect()
}

fn reader(column: &str) -> TermReader {
    if column.is_empty() { TermReader::new() } else { TermReader::new().column(column) }
}

#[track_caller]
fn assert_reads(text: &str, column: &str, expected: &Terms) {
    assert_eq!(
        reader(column).parse(text).map_err(|error| error.to_string()).as_ref(),
        Ok(expected),
        "{text}"
    );
}

#[test]
fn each_sample_has_its_reading() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/pasted");
    let listing = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let samples =
        listing.lines().skip(1).map(|line| line.split('\t').collect_tuple().unwrap()).collect_vec();
    assert_eq!(samples.len() + 1, std::fs::read_dir(&folder).unwrap().count());
    for (file, column, _) in samples {
        let path = folder.join(file);
        let reading = reader(column).load(&path).unwrap_or_else(|error| panic!("{file}: {error}"));
        assert_eq!(reading.terms(), &lower(), "{file}");
        if column.is_empty() {
            continue;
        }
        assert_refused(Terms::read(&path), "several columns (");
        assert_eq!(reading.pairs().map(Pairs::y), Some(upper()), "{file}");
        assert!(
            reading.guess().unwrap().conjectures().iter().any(|form| form.kind() == Kind::Mex),
            "{file}"
        );
        let table = input::read_table(&path).unwrap_or_else(|error| panic!("{file}: {error}"));
        assert_eq!(table.terms("y").map_err(|error| error.to_string()), Ok(upper()), "{file}");
    }
}

#[test]
fn a_title_with_numbers_is_skipped_and_named() {
    let titles = [
        "Queen(2,1)",
        "Table 1: P-positions for a = 1",
        "40 terms",
        "2026-12-25",
        "Wythoff (1907), first 40 terms",
        "n = 1..40",
        "// 40 terms, a = 1",
        "wythoff+leap:1,7+leap:7,1+end(x+y<=4)",
        "1. Results",
    ];
    let rows = |form: fn(i64, i64) -> String| {
        lower().values().unwrap().iter().zip(1..).map(|(&x, n)| form(n, x)).join("")
    };
    let bodies = [
        (rows(|_, x| format!("{x}, ")), ""),
        (rows(|_, x| format!("{x}\n")), ""),
        (rows(|n, x| format!("{n} {x}\n")), ""),
        (rows(|n, x| format!("({x}, {})\n", x + n)), "1"),
        (format!("n,x,y\n{}", rows(|n, x| format!("{n},{x},0\n"))), "x"),
    ];
    for (title, (body, column)) in iproduct!(titles, &bodies) {
        let text = format!("{title}\n{body}");
        assert_reads(&text, column, &lower());
        let report = reader(column).load_text(&text).unwrap().to_string();
        // Above a single column, a title may pass for its name.
        let accounts = [format!("\nSkipped line 1: {title}"), format!(" of `{title}`")];
        assert!(accounts.iter().any(|account| report.contains(account)), "{report}");
    }
}

#[test]
fn a_name_or_a_title_never_swallows_a_term() {
    for text in [
        "x = {0\t1\t4\t9\t16\t25}",
        "A000290 0\t1\t4\t9\t16\t25",
        "a: {0 1 4\n 9 16 25}",
        "Report 2026;;\n0;1;4;9;\n16;25",
        "\"0\", \"1\", \"4\", \"9\", \"16\", \"25\". # squares",
    ] {
        assert_reads(text, "", &vec![0, 1, 4, 9, 16, 25].into());
    }
    assert_reads("x,note,\n0,# 1,a\n1,ok,b\n4,a=1,c", "x", &vec![0, 1, 4].into());
}

#[test]
fn markup_in_a_cell_leaves_a_csv_a_csv() {
    assert_reads("x,note\n0,<td>\n1,a | b\n4,<table>", "x", &vec![0, 1, 4].into());
}

#[test]
fn an_entry_of_the_oeis_keeps_its_offset() {
    let expected = Terms::new(0, vec![0, 1, -2, 4, 5]).unwrap();
    for text in [
        "%I A000000 #7\n%S A000000 0,1,-2,\n%T A000000 4,5\n%C A000000 1,2,3,4,5,6,7\n%O \
         A000000 0,3",
        "%S 0,1,2,4,5\n%V 0,1,-2,4,5\n%O 0,3",
        "A000000 A name\n17\n0, 1, -2,\n4, 5 (list; graph)\nOFFSET\n0,3\nCOMMENTS\n1, 2, 3, 4, \
         5, 6",
        r#"{"results": [{"data": "0,1,-2,4,5", "offset": "0,3"}]}"#,
    ] {
        assert_reads(text, "", &expected);
        assert_refused(TermReader::new().offset(1).parse(text), "offset is 0");
    }
}

#[test]
fn what_is_ambiguous_has_a_remedy_that_works() {
    let wrapped = "1 3 4 6 8\n9 11 12 14 16\n17 19 21 22 24\n25 27 29 30 32";
    assert_refused(wrapped.parse::<Terms>(), "put it on one line");
    assert_eq!(
        wrapped.replace('\n', " ").parse::<Terms>().unwrap(),
        lower().values().unwrap()[..20].to_vec().into()
    );
    for text in ["[1, 2; 3, 5]", "1,2 3,5", "1 2\n3 5", "1 2, 3 5", "[1 2\n3 5]"] {
        assert_refused(text.parse::<Terms>(), "--column");
        assert_reads(text, "2", &vec![2, 5].into());
        assert_reads(text, "diff", &vec![1, 2].into());
    }
    let interrupted = "1\n3\nchecked by hand\n4\n6";
    assert_refused(
        interrupted.parse::<Terms>(),
        "line 3: `checked` stands between rows of data; start the line with #",
    );
    assert_reads(&interrupted.replace("checked", "# checked"), "", &vec![1, 3, 4, 6].into());
}

#[test]
fn nothing_is_flattened_or_dropped_in_silence() {
    for (text, cause) in [
        ("[1, 2; 3, 5; 4]", "rows of unequal length"),
        ("1,2 3,5 4,7 6", "rows of unequal length"),
        ("[(1, 2), (3, 5), (4, 7, 9)]", "row 3 has 3 terms"),
        ("[1, 3, (4, 7), 6]", "single terms stand among lists"),
        ("array([1, 3, 4, ..., 61, 63, 64])", "follow a `…`"),
        ("0 1\n1 3\n.. ..\n39 64", "line 3: terms follow a `…`"),
        ("[1, 3, None, 6]", "`None` is not a whole number"),
        ("1, 3, 4,\nl6, 17", "line 2: `l6`"),
        ("x = [1, 3, 4, 6]\ny = [2, 5, 7]", "several columns (x, y)"),
        ("[(1, 2), (3, 5)]\nAnd:\n[(1, 3), (2, 6)]", "line 3: a second set of data"),
        ("a(1) = 1\na(2) = 3\na(4) = 6", "line 3: the index is 4"),
        ("a(1) = 1\na(2) = 3 4\na(3) = 4\na(4) = 6\na(5) = 8", "line 2"),
        ("x & 1 & 3 & 1\\,234 \\\\", "thousands"),
        ("x & 1 & 3 & $\\sqrt{4}$ \\\\", "is not a whole number"),
        ("<table><tr><td>1<tr><td>10<sup>2</sup><tr><td>3</table>", "`10^2`"),
        ("|x|\n|-|\n|1|\n|3|\n\ntext\n|z|\n|-|\n|2|\n|5|", "a second table"),
        ("The first is 1 and then comes 3 and so on", "stand among words"),
        ("# 1, 3, 4", "outside comments"),
    ] {
        assert_refused(text.parse::<Terms>(), cause);
    }
    assert_refused(reader("x").parse("n,1,2,3\nx,,3,4"), "a term is empty");
    assert_refused("[".repeat(10_000).parse::<Terms>(), "nested too deeply");
}

#[test]
fn every_format_reads_back() {
    let pairs =
        queen("wythoff").pairs(Selection::count(40).starting_at(1)).unwrap().table().unwrap();
    let long = queen("wythoff").pairs(20_000).unwrap();
    let mixed = Table::new()
        .with("n", [1, 2, 3])
        .unwrap()
        .with("text", [AWKWARD, "φₙ is ≤ 2", "st:s=2,t=2"])
        .unwrap();
    let mixed = mixed.with("big", [Some(BigInt::from(-10).pow(21)), None, Some(7.into())]).unwrap();
    let mixed = mixed
        .with("share", [0.5, -1.25, 3.0])
        .unwrap()
        .with("is_odd", [true, false, true])
        .unwrap();
    let keyed = pairs.clone().keyed("rules", "st:s=2,t=2").unwrap();
    for format in FORMATS {
        for table in [&pairs, &mixed, &keyed, &pairs.select(&["x"]).unwrap()] {
            let text = table.clone().caption("Rows 1 to 40").render(format).unwrap();
            assert_eq!(
                input::parse_table(&text).map_err(|error| error.to_string()).as_ref(),
                Ok(table),
                "{text}"
            );
        }
        for (table, column) in iproduct!([&pairs, &keyed], ["x", "dy"]) {
            assert_reads(&table.render(format).unwrap(), column, &pairs.terms(column).unwrap());
        }
        assert_reads(&lower().render(format).unwrap(), "", &lower());
        let mut bytes = Vec::new();
        mexlab::table::write(&mut bytes, format, long.batches()).unwrap();
        assert!(
            input::parse_table(str::from_utf8(&bytes).unwrap()).unwrap() == long.table().unwrap(),
            "{format}"
        );
    }
    let transposed = pairs.clone().transposed().render(Format::Latex).unwrap();
    assert_eq!(input::parse_table(&transposed).unwrap(), pairs);
    assert_reads(&transposed, "y", &upper());
    assert_eq!(
        input::parse_table(&lower().render(Format::Bfile).unwrap()).unwrap(),
        lower().table().unwrap()
    );
}

#[test]
fn any_markup_is_read_or_refused_in_one_line() {
    let cases = (
        r#"([0-9]{1,3}|[-,;\t\n "'#%&|$=:nx\[\](){}\\é]|\\\\|\\begin\{tabular\}|\\multicolumn|</?t[dr]>|<|->|\[1\] |\[1,\] |Column 1\n|OFFSET|%S |\.\.\.){0,30}"#,
        prop::sample::select(&["", "x", "1", "diff"][..]),
    );
    for_all(750, cases, |(text, column)| {
        for error in [reader(column).parse(&text).err(), input::parse_table(&text).err()]
            .into_iter()
            .flatten()
        {
            prop_assert!(!error.to_string().contains(['\n', '\r']));
        }
        Ok(())
    });
}

#[test]
fn a_list_reads_alike_wherever_it_is_wrapped() {
    let cases = (
        prop::collection::vec(-99..99i64, 6..40),
        1..15usize,
        prop::sample::select(&[("[", "]"), ("x = {", "};"), ("array([", "], dtype=int8)")][..]),
    );
    for_all(750, cases, |(values, width, (open, close))| {
        let text = format!(
            "{open}{}{close}",
            values.chunks(width).map(|line| line.iter().join(", ")).join(",\n ")
        );
        prop_assert_eq!(
            text.parse::<Terms>().map_err(|error| error.to_string()),
            Ok(values.into()),
            "{}",
            text
        );
        Ok(())
    });
}
