//! Workbooks read as Excel shows them.

use crate::seen::{cells, on_file};
use crate::support::*;
use mexlab::input::{Reading, TableReader};
use mexlab::prelude::*;
use std::io::Write;

/// The styles of cells, by their places: plain, a built-in date, a date of one's own, struck out,
/// and a number with words.
const STYLES: &str = r#"<styleSheet>
    <numFmts><numFmt numFmtId="164" formatCode="[$-407]d\.m\.yyyy"/>
    <numFmt numFmtId="165" formatCode="[Red]0 &quot;days&quot;"/></numFmts>
    <fonts><font><strike val="0"/></font><font><strike/></font></fonts>
    <cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="164"/><xf fontId="1"/><xf numFmtId="165"/></cellXfs>
    </styleSheet>"#;

/// Each sheet is the attributes of its tab, and its XML.
fn workbook(sheets: &[(&str, &str)], settings: &str, separator: &str) -> Vec<u8> {
    let mut parts = vec![("xl/styles.xml".to_owned(), STYLES.to_owned())];
    let mut tabs = String::new();
    let mut links = String::new();
    for (id, (attributes, content)) in sheets.iter().enumerate() {
        tabs += &format!(r#"<sheet {attributes} id="{id}"/>"#);
        links += &format!(r#"<Relationship Id="{id}" Target="{id}.xml"/>"#);
        parts.push((format!("xl/{id}.xml"), format!("<worksheet>{content}</worksheet>")));
    }
    parts.push(("xl/workbook.xml".into(), format!("<workbook>{tabs}{settings}</workbook>")));
    parts.push(("xl/_rels/workbook.xml.rels".into(), format!("<all>{links}</all>")));

    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for (path, xml) in &parts {
        let (mut entry, config) = archive.new_file(path).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(xml.as_bytes()).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    // The writer would turn backslashes into slashes.
    let mut bytes = archive.finish().unwrap();
    for start in 0..bytes.len() {
        if bytes[start..].starts_with(b"xl/") {
            bytes[start + 2] = separator.as_bytes()[0];
        }
    }
    bytes
}

fn one_sheet(content: &str) -> Vec<u8> {
    workbook(&[(r#"name="S""#, content)], "", "/")
}

fn cell(content: &str) -> String {
    match content.parse::<f64>() {
        _ if content.starts_with('<') => content.into(),
        Ok(_) => format!("<c><v>{content}</v></c>"),
        Err(_) => format!(r#"<c t="inlineStr"><is><t>{content}</t></is></c>"#),
    }
}

fn rows<const WIDTH: usize>(rows: &[[&str; WIDTH]]) -> String {
    rows.iter().map(|row| format!("<row>{}</row>", row.map(cell).concat())).collect()
}

fn load(bytes: &[u8]) -> mexlab::Result<Reading> {
    TermReader::new().column("x").load_from(bytes)
}

fn terms(bytes: &[u8]) -> Vec<i64> {
    load(bytes).unwrap().terms().values().unwrap().to_vec()
}

#[test]
fn the_first_visible_sheet_with_data_is_read_and_named() {
    let sheets = [
        (r#"name="draft" state="hidden""#, &rows(&[["x"], ["7"], ["7"]])[..]),
        (r#"name="cover""#, &rows(&[["Our games"], ["by us"]])),
        (r#"name="Pairs""#, &rows(&[["x"], ["1"], ["3"]])),
    ];
    let bytes = workbook(&sheets, "", "\\");
    assert_eq!(terms(&bytes), [1, 3]);
    let account = "The sheet is `Pairs`; --sheet chooses among `draft` (hidden), `cover`, `Pairs`";
    assert!(load(&bytes).unwrap().to_string().ends_with(account));
    let chosen = |sheet| TermReader::new().sheet(sheet).load_from(&bytes[..]);
    for sheet in ["DRAFT", "1"] {
        assert_eq!(chosen(sheet).unwrap().terms().values().unwrap(), [7, 7]);
    }
    assert_refused(chosen("pears"), "no sheet `pears`; the sheets are `draft` (hidden)");
    assert_refused(load(&workbook(&sheets[..1], "", "/")), "no visible sheet holds data");
    assert_refused(TermReader::new().sheet("1").load_from(&b"1, 3"[..]), "has no sheets");
}

#[test]
fn numbers_are_as_excel_shows_them() {
    let runs = r#"<c t="inlineStr"><is><r><rPr><strike/></rPr><t>7</t></r><r><t>4</t></r>
                  <rPh><t>7</t></rPh></is></c>"#;
    let with_words = r#"<c s="4"><v>6</v></c>"#;
    let formula = "<c><f>A2-A2</f><v>0</v></c>";
    let column = [["x"], ["1.0E7"], ["2.9999999999999996"], [runs], [with_words], [formula]];
    assert_eq!(terms(&one_sheet(&rows(&column))), [10_000_000, 3, 4, 6, 0]);
    let ratios = one_sheet(&rows(&[["x"], ["2"], ["1.667"]]));
    let table = on_file(ratios, |path| input::read_table(path)).unwrap();
    assert_eq!(cells(&table, "x"), ["2.0", "1.667"]);
}

#[test]
fn a_cell_that_shows_no_number_is_an_error_where_it_is_used() {
    let raised = r#"<c t="inlineStr"><is><r><t>1</t></r>
                    <r><rPr><vertAlign val="superscript"/></rPr><t>2</t></r></is></c>"#;
    for (content, cause) in [
        (r#"<c s="1"><v>45658</v></c>"#, "line 2: this cell is a date"),
        (r#"<c s="2"><v>45658</v></c>"#, "line 2: this cell is a date"),
        (r#"<c t="d"><v>2025-01-01</v></c>"#, "line 2: this cell is a date"),
        ("<c><f>A2</f><v/></c>", "line 2: this formula was never calculated"),
        ("<c><f>A2</f><v>0</v></c>", "line 2: this formula was never calculated"),
        (r#"<c s="3"><v>7</v></c>"#, "line 2: a cell is empty"),
        (raised, "line 2: `1^2`"),
        ("1234567890123456", "may have lost digits"),
    ] {
        let sheet = rows(&[["y", "x"], ["2", content], ["5", "3"], ["7", "4"]]);
        let bytes = workbook(&[(r#"name="S""#, &sheet)], r#"<calcPr fullCalcOnLoad="1"/>"#, "/");
        assert_refused(load(&bytes), cause);
        assert_refused(TermReader::new().load_from(&bytes[..]), cause);
        let other = TermReader::new().column("y").load_from(&bytes[..]).unwrap();
        assert_eq!(other.terms().values().unwrap(), [2, 5, 7]);
        if cause.contains("this") {
            assert_refused(on_file(&bytes, |path| input::read_table(path)), cause);
        }
    }
}

#[test]
fn merged_hidden_and_missing_rows() {
    let merged = rows(&[["n", "x"], ["1", "4"], ["2", ""], ["3", "6"]]);
    assert_eq!(terms(&one_sheet(&(merged + r#"<mergeCell ref="B2:B3"/>"#))), [4, 4, 6]);
    let top = rows(&[["x"], ["1"], ["3"]]);
    let hidden = one_sheet(&format!(r#"{top}<row hidden="1">{}</row>"#, cell("4")));
    assert_eq!(terms(&hidden), [1, 3, 4]);
    assert!(load(&hidden).unwrap().to_string().contains("Hidden rows are read too, in line 4."));
    let gap = one_sheet(&format!(r#"{top}<row r="5">{}</row>"#, cell("6")));
    assert_refused(load(&gap), "line 4: a term is empty");
}

#[test]
fn rule_sets_need_no_numbers_and_no_header() {
    let list = [["rules"], ["wythoff"], ["subtract:1,3,4"]];
    for sheet in [rows(&list), rows(&list[1..])] {
        let read = on_file(one_sheet(&sheet), |path| TableReader::new().load_rules(path)).unwrap();
        assert_eq!(cells(&read.table, "rules"), ["wythoff", "subtract:1,3,4"]);
    }
}

#[test]
fn a_cell_in_the_far_corner_cannot_fill_the_memory() {
    let corner = r#"<row r="9000"><c r="XFD9000"><v>1</v></c></row>"#;
    let bytes = one_sheet(&(rows(&[["x"], ["1"]]) + corner));
    let read = Budget::default().max_memory(8 << 20).run(|| load(&bytes));
    assert!(matches!(read, Err(mexlab::Error::OutOfMemory(_))));
}
