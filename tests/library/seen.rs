//! A file reads as its owner sees it, or is refused with the reason.

use crate::support::*;
use mexlab::input::{TableReader, TableReading};
use mexlab::itertools::Itertools;
use mexlab::prelude::*;

fn terms(text: &str, column: &str) -> mexlab::Result<Vec<i64>> {
    Ok(TermReader::new().column(column).parse(text)?.values()?.to_vec())
}

pub fn on_file<T>(bytes: impl AsRef<[u8]>, read: impl FnOnce(&std::path::Path) -> T) -> T {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), bytes).unwrap();
    read(file.path())
}

pub fn cells(table: &Table, column: &str) -> Vec<String> {
    table.column(column).unwrap().iter().map(ToString::to_string).collect()
}

fn rules(bytes: impl AsRef<[u8]>) -> mexlab::Result<TableReading> {
    on_file(bytes, |path| TableReader::new().load_rules(path))
}

/// The cell in the first row of a table and in its last, where it might pass for a title or a
/// footer, and alone in its row.
fn in_html(cell: &str) -> [String; 3] {
    [
        format!("<table><tr><th>n<th>x<tr><td>1<td>{cell}<tr><td>2<td>5<tr><td>3<td>5</table>"),
        format!("<table><tr><th>n<th>x<tr><td>1<td>5<tr><td>2<td>5<tr><td>3<td>{cell}</table>"),
        format!("<table><tr><th>x<tr><td>{cell}<tr><td>5<tr><td>5</table>"),
    ]
}

fn in_latex(cell: &str) -> [String; 3] {
    [
        format!("n & x \\\\ 1 & {cell} \\\\ 2 & 5 \\\\ 3 & 5"),
        format!("n & x \\\\ 1 & 5 \\\\ 2 & 5 \\\\ 3 & {cell}"),
        format!("x \\\\ {cell} \\\\ 5 \\\\ 5"),
    ]
    .map(|rows| format!("\\begin{{tabular}}{{rr}}{rows}\\end{{tabular}}"))
}

fn in_markdown(cell: &str) -> String {
    format!("| n | x |\n|--|--|\n| 1 | {cell} |\n| 2 | 5 |\n| 3 | 5 |")
}

#[test]
fn what_is_not_shown_never_joins_a_number() {
    let html = [
        "<span style='DISPLAY: none'>07</span>12",
        "12<span hidden><b>7</b>7</span>",
        "<del>7</del>12",
        "<span style='text-decoration:line-through'>7</span> 12",
        "<math><semantics> <mn>12</mn> <annotation>12</annotation></semantics></math>",
        "<span><math><mn>12</mn></math></span><span class=katex-html><span>12</span></span>",
        "12<!-- <td>7 --><script>'<td>7'</script>",
        "<b>1</b>2",
        "<a href=#>&#49;2</a>&ensp;",
    ];
    let latex = [
        r"\hphantom{7}12",
        r"12\tnote{7}",
        r"12\footnote{see 7}",
        r"12\footnotemark[7]",
        r"\sout{7} 12",
        r"\cellcolor[gray]{0.7}12",
        r"\textcolor[HTML]{777777}{\textbf{12}}",
        r"\rule{0pt}{7pt}$\mathbf{12}$\;",
    ];
    let html = html.into_iter().flat_map(in_html);
    let latex = latex.into_iter().flat_map(in_latex);
    for text in html.chain(latex).chain(["~~7~~ 12", "**12**", "12*"].map(in_markdown)) {
        let found = terms(&text, "x").unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(found.into_iter().sorted().collect_vec(), [5, 5, 12], "{text}");
    }
}

#[test]
fn markup_that_may_change_a_number_is_named() {
    for (cell, cause) in [
        ("<span class=key>07</span>12", "`<span>`"),
        ("12<a href=#note>7</a>", "`<a>`"),
        ("<math><msqrt><mn>4</mn></msqrt></math>", "`<msqrt>`"),
        ("<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "`<mfrac>`"),
        ("12<sup>[7]</sup>", "`12^[7]`"),
    ] {
        for text in in_html(cell) {
            assert_refused(terms(&text, "x"), cause);
        }
    }
    for (cell, cause) in [
        (r"12\textsuperscript{7}", "`textsuperscript`"),
        (r"\mine{red}{12}", "`mine`"),
        (r"$\frac12$", "`frac`"),
        (r"\phantom712", "`phantom`"),
    ] {
        for text in in_latex(cell) {
            assert_refused(terms(&text, "x"), cause);
            assert_refused(input::parse_table(&text), cause);
        }
    }
    for cell in ["2*3", "2**3", "`2``3`"] {
        assert_refused(terms(&in_markdown(cell), "x"), "is not a whole number");
    }
}

#[test]
fn spans_and_several_rows_of_names_work() {
    let html = "<table><tr><th colspan=4>Pairs<tr><th rowspan=2>a<th rowspan=2>n<th colspan=2>pile\
                <tr><th>x<th>y<tr><td rowspan=2>7<td>1<td>1<td>2<tr><td>2<td>3<td>5\
                <tr><td>8<td>3<td colspan=2>4</table>";
    let latex = r"\begin{tabular}{rrrr} \multirow{2}{*}{a} & n & \multicolumn{2}{c}{pile} \\
                  & & x & y \\ \multirow[t]{2}*{7} & 1 & 1 & 2 \\ & 2 & 3 & 5 \\
                  8 & 3 & \multicolumn{2}{c}{4} \\ \end{tabular}";
    let pandas = ",,x,y\na,n,,\n7,1,1,2\n7,2,3,5\n8,3,4,4\n";
    let expected = Table::parse_csv("a,n,x,y\n7,1,1,2\n7,2,3,5\n8,3,4,4").unwrap();
    for text in [html, latex, pandas] {
        assert_eq!(input::parse_table(text).unwrap(), expected, "{text}");
        assert_eq!(terms(text, "y").unwrap(), [2, 5, 4], "{text}");
        assert_eq!(terms(text, "a").unwrap(), [7, 7, 8], "{text}");
    }
    let groups = "<table><tr><td><td colspan=2>a = 1<td colspan=2>a = 2<tr><td>n<td>x<td>y<td>x<td>y\
                  <tr><td>1<td>1<td>2<td>1<td>3<tr><td>2<td>3<td>5<td>2<td>6</table>";
    assert_eq!(terms(groups, "a = 2 y").unwrap(), [3, 6]);
    assert_refused(terms(groups, "y"), "a = 1 x, a = 1 y, a = 2 x, a = 2 y");
    assert_eq!(terms("n,x\n(row),(counters)\n1,1\n2,3\n", "x").unwrap(), [1, 3]);
}

#[test]
fn hidden_rows_get_a_remark_and_hidden_tables_are_not_read() {
    let text = "<div hidden><table><tr><td>7<tr><td>7<tr><td>7</table></div>\n\
                <table><tr><td>1\n<tr hidden><td>3\n<tr><td>4</table>";
    let reading = TermReader::new().load_text(text).unwrap();
    assert_eq!(reading.terms().values().unwrap(), [1, 3, 4]);
    assert!(reading.to_string().contains("Hidden rows are read too, in line 3."), "{reading}");
}

#[test]
fn an_empty_row_gets_a_remark_unless_an_index_shows_that_nothing_is_missing() {
    let remarks = |text: &str| TermReader::new().column("x").load_text(text).unwrap().to_string();
    assert!(remarks("x\n\n3\n4\n6\n").contains("left out, the first in line 2."));
    assert!(remarks("x,y\n1,2\n,\n4,7\n6,10\n").contains("left out, the first in line 3."));
    assert!(!remarks("n,x\n1,1\n,\n2,3\n3,4\n").contains("left out"));
    assert!(!remarks("x,y\n1,2\n3,5\n4,7\n,\n").contains("left out"));
}

#[test]
fn a_cell_that_is_not_shown_keeps_its_column_unless_it_takes_no_room() {
    let page = |style: &str| {
        format!(
            "<table><tr><th>x<th>y<th>z<tr><td>1<td>2<td>2<tr><td style='{style}'>7<td>3<td>5</table>"
        )
    };
    assert_eq!(terms(&page("display:none"), "x").unwrap(), [1, 3]);
    for style in ["visibility:hidden", "text-decoration:line-through"] {
        assert_refused(terms(&page(style), "x"), "a cell is empty");
    }
    let rows = "<table><tr><th>x<th>y<tr><td>1<td>2<tr style='text-decoration:line-through'><td>7\
                <td>7<tbody hidden><tr><td>3<td>5</table>";
    let reading = TermReader::new().load_text(rows).unwrap();
    assert_eq!(reading.terms().values().unwrap(), [1, 3]);
    assert!(reading.to_string().contains("Hidden rows are read too"), "{reading}");
}

#[test]
fn a_missing_value_in_a_single_column_shifts_no_index() {
    for text in [
        "a\n1\n3\n\"\"\n6\n8\n",
        "a\n1\n3\n\n6\n8\n",
        "a\n1\n3\n\"\"\n6x\n",
        "0\n1\n3\n\"\"\n6\n8\n",
        "<table><tr><td>0\n<tr><td>1\n<tr><td>3\n<tr><td>\n<tr><td>6</table>",
        "| a |\n|--|\n| 3 |\n|   |\n| 6 |\n| 8 |",
    ] {
        assert_refused(text.parse::<Terms>(), "line 4: a term is empty");
    }
    for text in ["a\r\r\n1\r\r\n3\r\r\n4\r\r\n", "Title\n\n1\n3\n% note\n4\n\n", "1\n3\n\n4"] {
        assert_eq!(terms(text, "1").unwrap(), [1, 3, 4], "{text:?}");
    }
}

fn column_of(cells: &[&str], separator: &str) -> String {
    let rows = cells.iter().zip(1..).map(|(cell, n)| format!("{n}{separator}{cell}\n"));
    format!("n{separator}v\n{}", String::from_iter(rows))
}

#[test]
fn what_may_group_thousands_is_refused_alike_as_terms_and_as_a_table() {
    for (numbers, separator) in [
        (&["950", "1.020", "12.500"][..], ";"),
        (&["950", "1.020", "12.500"], ","),
        (&["950", "1.021", "12.501"], "\t"),
        (&["950", "1,021", "NA"], "\t"),
        (&["950", "1,021", "12,501"], ";"),
        (&["1.618", "2.618"], ";"),
        (&["1.000", "2.000"], ","),
        (&["950", "1.234.567"], ","),
        (&["950", "1'020"], ","),
        (&["950", "\"1,020\""], ","),
    ] {
        let text = column_of(numbers, separator);
        let table = on_file(&text, |path| TableReader::new().needing(&["v"]).load(path));
        assert_eq!(message(terms(&text, "v")), message(table));
        assert_refused(terms(&text, "v"), "thousands separator");
        // With no use in view, it may be text. It is never a number.
        for table in [input::parse_table(&text), Table::parse_csv(&text)].into_iter().flatten() {
            assert!(
                matches!(table.column("v").unwrap()[1], mexlab::table::Cell::Text(_)),
                "{text}"
            );
        }
    }
}

#[test]
fn a_damaged_first_row_is_no_title() {
    for text in ["value\nabout 1\n3\n4\n", "x,y\nabout 1,2\n3,5\n4,7\n"] {
        assert_refused(TermReader::new().load_text(text), "line 2: ");
    }
}

#[test]
fn decimals_are_read_where_the_mark_is_clear() {
    for (numbers, separator, expected) in [
        (&["2,0", "1,67", "-1,618"][..], ";", &[2.0, 1.67, -1.618][..]),
        (&["2,000", "1,667"], ";", &[2.0, 1.667]),
        (&["0.5", "1.618"], ";", &[0.5, 1.618]),
        (&["2", "1.667"], ",", &[2.0, 1.667]),
        (&["2.000", "1.750"], "\t", &[2.0, 1.75]),
    ] {
        let table = input::parse_table(&column_of(numbers, separator)).unwrap();
        assert_eq!(
            table.select(&["v"]).unwrap(),
            Table::new().with("v", expected.to_vec()).unwrap()
        );
    }
}

#[test]
fn a_word_of_digits_is_read_digit_by_digit() {
    let word = "010010100100101001010010010100100101001010010010100101001001010";
    let digits = word.bytes().map(|digit| i64::from(digit - b'0')).collect_vec();
    for text in [word.to_owned(), format!("{}\n{}\n", &word[..40], &word[40..])] {
        let reading = TermReader::new().load_text(&text).unwrap();
        assert_eq!(reading.terms().values().unwrap(), digits);
        assert!(reading.to_string().contains("Each digit is read as a term."));
    }
    let large = format!("1{0}\n2{0}\n", "0".repeat(30));
    assert_eq!(large.parse::<Terms>().unwrap().len(), 2);
}

#[test]
fn pairs_need_no_column_where_the_reading_says_which_it_took() {
    for text in
        ["x,y\n1,2\n3,5\n4,7", "n,y,x,dx\n1,2,1,2\n2,5,3,1\n3,7,4,", "[(1, 2), (3, 5), (4, 7)]"]
    {
        let reading = TermReader::new().load_text(text).unwrap();
        assert_eq!(reading.pairs().unwrap().y().values().unwrap(), [2, 5, 7]);
        assert!(reading.to_string().starts_with("Read 3 terms, the x of pairs"), "{reading}");
    }
    assert_refused(TermReader::new().load_text("p,q\n1,2\n3,5"), "several columns (p, q)");
}

#[test]
fn a_table_needs_no_numbers() {
    let table = Table::new().with("name", ["Kayles", "the queen"]).unwrap();
    let table = table.with("note", [None, Some("st:s=2,t=2")]).unwrap();
    for format in [Format::Csv, Format::Json, Format::Markdown, Format::Latex, Format::Html] {
        let text = table.render(format).unwrap();
        assert_eq!(input::parse_table(&text).unwrap(), table, "{text}");
    }
    let late_number = input::parse_table("name,year\nKayles,\nNim,unknown\nDawson,1935").unwrap();
    assert_eq!(cells(&late_number, "name"), ["Kayles", "Nim", "Dawson"]);
}

#[test]
fn rule_sets_come_back_from_every_format() {
    let list = ["subtract:1,3,4", "wythoff", "move(|i - j| = 2 & i < 9)", "chopsticks --limit 4"];
    let alone = Table::new().with("RULES", list).unwrap();
    let named = alone.clone().with("name", [None, Some("a queen"), None, Some("rules")]).unwrap();
    let numbered = Table::new().with("a", 1..5).unwrap().with("Rules", list).unwrap();
    let swept = atlas::Sweep::of_list(&list[..2]).unwrap().run().unwrap().table().unwrap();
    for table in [alone, named, numbered, swept] {
        for format in
            [Format::Text, Format::Csv, Format::Json, Format::Markdown, Format::Latex, Format::Html]
        {
            let text = table.render(format).unwrap();
            let read = rules(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!(cells(&read.table, "rules"), list[..table.row_count()], "{text}");
        }
    }
}

#[test]
fn a_list_of_rule_sets_says_what_it_skipped() {
    let read = rules("My games\nname,rules\nKayles,octal:.77\nnone,\nqueen,wythoff\n").unwrap();
    assert_eq!(cells(&read.table, "rules"), ["octal:.77", "wythoff"]);
    let skipped = "Skipped line 1: My games. Skipped rows with no rules: 1, from line 4 on.";
    assert!(read.account.ends_with(skipped), "{}", read.account);
    assert_refused(rules("name,game\nKayles,octal:.77\n"), "the columns are name, game");
    assert_refused(rules("| a | game |\n|--|--|\n| 1 | nim |"), "the columns are a, game");
    let joined = rules("nim\nrules\nwythoff\n").unwrap();
    assert_eq!(cells(&joined.table, "rules"), ["nim", "wythoff"]);
    assert_eq!(rules(b"nim # caf\xe9\nwythoff").unwrap().table.row_count(), 2);
    assert_refused(rules(b"nim\nend(x \x96 y = 1)"), "line 2: a character is not in UTF-8");
}

#[test]
fn a_stray_byte_harms_a_table_only_in_a_column_that_is_needed() {
    let bytes = b"n,x,note\n1,1,a\n2,3,caf\xe9\n";
    assert_refused(on_file(bytes, |path| input::read_table(path)), "line 3: a character is not");
    assert_refused(on_file(bytes, |path| Table::read_csv(path)), "line 3: a character is not");
    let read = on_file(bytes, |path| TableReader::new().needing(&["n", "x"]).load(path)).unwrap();
    assert_eq!(read.table.names(), ["n", "x"]);
    assert!(read.account.contains("Skipped the column `note` at line 3"), "{}", read.account);
    let sign = on_file("n,note\n1,\u{fffd}\n", |path| Table::read_csv(path)).unwrap();
    assert_eq!(cells(&sign, "note"), ["\u{fffd}"]);
}

#[test]
fn a_short_page_cannot_ask_for_more_than_the_memory_limit() {
    let rows = "<tr><td>1".repeat(5_000);
    let page = format!("<table><tr><td>1<td rowspan=5000 colspan=1000>1{rows}</table>");
    let read = Budget::default().max_memory(8 << 20).run(|| input::parse_table(&page));
    assert!(matches!(read, Err(mexlab::Error::OutOfMemory(_))));
}
