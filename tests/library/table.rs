use crate::property::for_all;
use crate::support::*;
use mexlab::itertools::Itertools;
use mexlab::prelude::*;
use proptest::prelude::*;

fn sample() -> Table {
    let table = Table::new()
        .with("n", [1, 2])
        .unwrap()
        .with("big", [Some(BigInt::from(-10).pow(21)), None])
        .unwrap();
    table.with("text", [AWKWARD, "φₙ"]).unwrap()
}

fn rendered(table: &Table, format: Format) -> String {
    table.render(format).unwrap()
}

#[test]
fn a_users_text_stays_text_in_every_format() {
    let table = sample();
    assert_eq!(
        rendered(&table, Format::Csv),
        "n,big,text\n1,-1000000000000000000000,\"'=<b>&_%$x$\\ \"\"q\"\", #|{}~^\"\n2,,φₙ\n"
    );
    let json = rendered(&table, Format::Json);
    let parsed: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert!(
        parsed[0]["text"] == AWKWARD
            && parsed[1]["big"].is_null()
            && json.contains("-1000000000000000000000,")
    );
    assert!(rendered(&table, Format::Html).contains("=&lt;b&gt;&amp;_%<span>$</span>x"));
    assert!(
        rendered(&table, Format::Markdown).contains(r#"=&lt;b&gt;&amp;\_%\$x\$\\ "q", #\|{}\~^"#)
    );
    assert!(
        rendered(&table, Format::Latex)
            .contains(r"=\textless{}b\textgreater{}\&\_\%\$x\$\textbackslash{}")
    );
    assert!(rendered(&table, Format::Text).contains(AWKWARD));
}

#[test]
fn latex_prints_the_articles_table_and_its_origin() {
    let pairs = queen("wythoff").pairs(Selection::count(3).starting_at(1)).unwrap();
    let table = pairs
        .table()
        .unwrap()
        .select(&["n", "x", "y"])
        .unwrap()
        .caption("50% pink")
        .label("tab:p")
        .transposed();
    let latex = rendered(&table, Format::Latex);
    assert!(latex.starts_with(concat!(
        "% mexlab ",
        env!("CARGO_PKG_VERSION"),
        "; wythoff: 3 P-positions from n = 1\n"
    )));
    assert!(latex.contains("\\caption{50\\% pink}\n\\label{tab:p}"));
    assert!(latex.contains(
        "$n$ & 1 & 2 & 3 \\\\\n\\midrule\n$x$ & 1 & 3 & 4 \\\\\n$y$ & 2 & 5 & 7 \\\\\n\\bottomrule"
    ));
    assert_refused(table.label("a}b").render(Format::Latex), "label");
}

#[test]
fn joined_tables_record_each_source_once() {
    let mut joined = Table::new();
    for source in ["", "wythoff:a=10", "wythoff:a=1", "wythoff:a=10"] {
        joined.append(Table::new().with("n", [1]).unwrap().source(source)).unwrap();
    }
    let comment = concat!("% mexlab ", env!("CARGO_PKG_VERSION"), "; wythoff:a=10; wythoff:a=1\n");
    assert!(joined.render(Format::Latex).unwrap().starts_with(comment));
}

#[test]
fn a_bfile_holds_one_column() {
    let table = queen("wythoff").pairs(3).unwrap().table().unwrap();
    assert_eq!(rendered(&table.select(&["n", "dy"]).unwrap(), Format::Bfile), "0 2\n1 3\n");
    assert_refused(table.render(Format::Bfile), "one column");
}

#[test]
fn batches_join_without_a_seam() {
    let game = queen("wythoff:a=2");
    for (count, format) in
        [(0, Format::Json), (8192, Format::Json), (8193, Format::Markdown), (70_000, Format::Csv)]
    {
        let mut streamed = Vec::new();
        mexlab::table::write(&mut streamed, format, game.iter_pairs(count).unwrap().batches(true))
            .unwrap();
        assert!(
            String::from_utf8(streamed).unwrap()
                == game.pairs(count).unwrap().render(format).unwrap(),
            "{count}"
        );
    }
}

#[test]
fn integers_of_every_length_are_written_as_rust_writes_them() {
    let numbers = (0..19)
        .flat_map(|power| [-1, 0, 1].map(|near| 10i64.pow(power) + near))
        .chain((0..100_000_000).step_by(9973))
        .collect_vec();
    let table = Table::new().with("v", numbers.clone()).unwrap();
    assert!(rendered(&table, Format::Csv) == format!("v\n{}\n", numbers.iter().join("\n")));
}

#[test]
fn a_failed_write_keeps_the_old_file_and_leaves_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dossier é/b000201.txt");
    queen("wythoff").pairs(2).unwrap().x().save(&path).unwrap();
    assert_refused(sample().save(&path), "one column");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "0 0\n1 1\n");
    assert_eq!(std::fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    assert_refused(sample().save(folder.path().join("table.xlsx")), ".csv");
}

#[test]
fn a_table_that_a_spreadsheet_saved_again_reads_the_same() {
    let clean = Table::parse_csv("n,name\n1,a b\n2,c\n").unwrap();
    assert_eq!(clean, Table::new().with("n", [1, 2]).unwrap().with("name", ["a b", "c"]).unwrap());
    for text in [
        "Title;\r\n\r\nn;name\r\n1;a b\r\n\r\n2;c\r\n",
        "\"n\",\"name\"\n\"1\",\"a b\"\n\"2\",\"c\"",
        "# note\nn\tname\n۱\ta b\n۲\tc\n",
    ] {
        assert_eq!(Table::parse_csv(text).unwrap(), clean, "{text:?}");
    }
    assert_refused(Table::parse_csv("a,b\n1,2\n3,4,5\n"), "line 3");
}

fn any_text() -> impl Strategy<Value = String> {
    "(1|2\\.5|true|NaN|sep=|[-=+@'\",;|#\t\r\n a]|\\PC){0,4}"
}

#[test]
fn a_table_saved_as_csv_reads_back_equal() {
    let cases = (
        prop::collection::vec(
            (
                any::<Option<i64>>(),
                any::<Option<i128>>(),
                any::<Option<f64>>(),
                any::<Option<bool>>(),
                prop::option::of(any_text()),
            ),
            0..5,
        ),
        any_text(),
        any::<bool>(),
    );
    for_all(500, cases, |(rows, name, alone)| {
        let mut table = Table::new().with(&name, rows.iter().map(|row| row.4.clone())).unwrap();
        if !alone {
            table = table
                .with("small", rows.iter().map(|row| row.0))
                .unwrap()
                .with("large", rows.iter().map(|row| row.1))
                .unwrap();
            table = table
                .with("float", rows.iter().map(|row| row.2))
                .unwrap()
                .with("truth", rows.iter().map(|row| row.3))
                .unwrap();
        }
        let csv = rendered(&table, Format::Csv);
        prop_assert_eq!(Table::parse_csv(&csv).unwrap(), table, "{:?}", csv);
        Ok(())
    });
}

#[test]
fn long_columns_of_integers_are_written_as_rust_prints_them() {
    // Whole blocks of short numbers take a path of their own, and one odd cell must leave it.
    let short = (0..10_000).flat_map(|group| [group, group * 10_000 + 9_999 - group]).map(Some);
    let odd = [None, Some(-1), Some(100_000_000), Some((1 << 32) + 7), Some(i64::MIN)];
    let among_short = odd.into_iter().flat_map(|cell| [cell].into_iter().chain([Some(7); 130]));
    let cells: Vec<Option<i64>> = short.chain(among_short).collect();
    for names in [&["a"][..], &["a", "b", "c"], &["a", "b", "c", "d"]] {
        let mut table = Table::new();
        for name in names {
            table = table.with(name, cells.clone()).unwrap();
        }
        let line = |cell: &Option<i64>| {
            vec![cell.map_or(String::new(), |value| value.to_string()); names.len()].join(",")
        };
        assert!(rendered(&table, Format::Csv).lines().skip(1).eq(cells.iter().map(line)));
    }
}
