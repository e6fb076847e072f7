use crate::property::for_all;
use crate::support::*;
use mexlab::itertools::Itertools;
use mexlab::prelude::*;
use proptest::prelude::*;
use std::io::Write;

fn expected(offset: i64) -> Terms {
    Terms::new(offset, vec![1, -3, 4, 16]).unwrap()
}

#[test]
fn bare_terms_in_every_form() {
    for text in [
        "1\n-3\n4\n16\n",
        "1\r\n\r\n−3\r\n4.0\r\n\"16\"",
        "1\r-3\r4\r16\r",
        "# comment\nMy terms, 2026\n۱\n-٣\n۴\n١٦\n",
        "value\n1\n-3\n4\n16\n…\n",
        "1, -3, 4, 16",
        "1 -3 4 16 ...",
        "[1,-3,4,16,…]",
        "x = {1; -3;\n 4; 16}",
        "array([ 1, -3,\n  4, 16])",
        "[\n 1,\n -3,\n 4,\n 16\n]",
        "A title\n1, -3,\n4, 16…",
        "۱، -۳، ۴، ۱۶",
        "x = [1,\n-3, 4, 16]",
        "Terms (1 to 4)\n1\n-3\n4\n16",
        "A000000 ,1,-3,4,16,",
        " [1]  1 -3\n [3]  4 16\n",
        "1.000000000000000000e+00\n-3.000000000000000000e+00\n4E+00\n1.6E+01\n",
        "```text\n1\n-3\n4\n16\n```\n",
    ] {
        assert_eq!(
            text.parse::<Terms>().map_err(|error| error.to_string()),
            Ok(expected(1)),
            "{text:?}"
        );
    }
    assert_eq!(TermReader::new().offset(-2).parse("1 -3 4 16").unwrap(), expected(-2));
}

#[test]
fn indices_are_honoured() {
    for text in [
        "# b-file\n0 1\n1 -3\n2\t4\n3  16 # last\n",
        "Some terms\n0 1\n1 -3\n2 4\n3 16",
        "    x\n0   1\n1  -3\n2   4\n3  16",
        "N,a\n0,1\n1,-3\n2,4\n3,16",
    ] {
        assert_eq!(
            text.parse::<Terms>().map_err(|error| error.to_string()),
            Ok(expected(0)),
            "{text:?}"
        );
    }
    for text in [
        "n,x,y\n5,1,0\n6,-3,0\n7,4,0\n8,16,0\n",
        "Report 2026;;\n;;\n\"N\";\"X\";\"Y\"\n5;1,0;0\n;;\n6;-3;0\n7;4;0\n8;16;0",
        "rules\tx\tn\na,b\t1\t5\na,b\t-3\t6\na,b\t4\t7\na,b\t16\t8",
        "n   x  dx  dy\n5   1  -4  0\n6  -3  7  0\n7   4  12  0\n8  16",
        "n   x  y\n5   1  0\n6  -3  0\n7   4  0\n8  16  0",
    ] {
        assert_eq!(
            TermReader::new().column("x").parse(text).map_err(|error| error.to_string()),
            Ok(expected(5)),
            "{text:?}"
        );
    }
}

#[test]
fn encodings_do_not_matter() {
    let text = "1\r\n−3\r\n4\r\n16\r\n";
    let marked = format!("\u{feff}{text}");
    let utf16 =
        |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect_vec();
    let files = [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        [text.as_bytes(), b"# caf\xe9"].concat(),
        [b"Caf\xe9\nvalue\n", text.as_bytes()].concat(),
    ];
    for bytes in files {
        assert_eq!(TermReader::new().load_from(&bytes[..]).unwrap().terms(), &expected(1));
    }
    let unmarked = utf16(text, u16::to_le_bytes);
    assert_refused(TermReader::new().load_from(&unmarked[..]), "save it as UTF-8");
    for (bytes, line) in [
        (&b"\x961\n3\n4\n16"[..], 1),
        (b"1\n\x963\n4\n16", 2),
        (b"\x961, 3, 4, 16", 1),
        (b"1, -3, 4, 16, \x85", 1),
        (b"# x\nn,r\xe9sultat\n1,1\n2,3", 2),
    ] {
        let cause = format!("line {line}: a character is not in UTF-8; save the file as UTF-8");
        assert_refused(TermReader::new().load_from(bytes), &cause);
    }
    let with_note = &b"x,note\n1,caf\xe9\n-3,a\n4,b\n16,c"[..];
    assert_eq!(TermReader::new().column("x").load_from(with_note).unwrap().terms(), &expected(1));
    assert_refused(TermReader::new().load_from(&b"1, -3, 4, 16, 25, 36\0"[..]), "not text");
    assert_refused(TermReader::new().load_from(&b"PK\x03\x04\x14\x00"[..]), "not text");
}

#[test]
fn what_is_broken_or_ambiguous_names_its_line() {
    for (text, cause) in [
        ("1 1\n2 3\n4 6\n", "line 3: the index is 4 where 3"),
        ("1 1\n2\n3 4\n", "line 2"),
        ("n,x\n1,1\n2,\n3,4\n", "line 3: a cell is empty"),
        ("1\n1.2E+15\n", "line 2: `1.2E+15` is in scientific notation"),
        ("1\n2E+01\n", "scientific notation"),
        ("1\n1.25e+01\n", "scientific notation"),
        ("1\n9.007199254740992000e+15\n", "scientific notation"),
        ("n,x,y\n1,1,2\n", "line 1: there are several columns (n, x, y)"),
        ("1,1,2\n2,3,5\n3,4,7\n", "several columns"),
        ("1\n2.5\n", "line 2: `2.5` is not a whole number"),
        ("1\n2.000\n", "thousands"),
        ("1\nfoo\n3\n4\n", "line 2"),
        ("1\n#N/A\n3\n", "line 2"),
        ("610, 987, 1,597", "thousands"),
        ("1, , 3, 4", "a term is empty"),
        ("1, 2, …, 9", "follow a `…`"),
        ("[(1, 2), (3, 5)]", "lists or pairs"),
        ("n,x\n1,\"3\n", "line 2: a quote is never closed"),
        ("value\n1,234\n2,234\n3,234\n", "line 2: these may be numbers with a thousands separator"),
        ("1 007\n2 007\n3 007\n", "thousands"),
        ("1\u{202f}234\n2\u{202f}234\n3\u{202f}234\n", "thousands"),
        ("", "no numbers"),
    ] {
        assert_refused(text.parse::<Terms>(), cause);
    }
    assert_refused(
        TermReader::new().column("z").parse("n,x\n1,2\n"),
        "no column `z`; the columns are n, x",
    );
    assert_refused(TermReader::new().offset(5).parse("1 1\n2 3\n"), "offset given is 5");
    assert_refused(format!("1\n{}\n", "9".repeat(10_001)).parse::<Terms>(), "limit of 10000");
}

#[test]
fn a_copy_of_the_oeis_is_searched_plain_or_zipped() {
    let stripped = "# comment\nA000040 ,2,3,5,7,11,13,17,19,\nA000290 ,0,1,4,9,16,25,36,49,\nA999999 \
         ,1,4,9,16,25,36,50,\n";
    let folder = tempfile::tempdir().unwrap();
    let (plain, zipped) = (folder.path().join("stripped"), folder.path().join("stripped.gz"));
    std::fs::write(&plain, stripped.replace('\n', "\r\n")).unwrap();
    let mut encoder =
        flate2::write::GzEncoder::new(std::fs::File::create(&zipped).unwrap(), Default::default());
    encoder.write_all(stripped.as_bytes()).unwrap();
    encoder.finish().unwrap();
    let squares = Terms::from_iter((1..8).map(|n| n * n));
    for path in [&plain, &zipped] {
        assert_eq!(
            input::search_oeis(&squares, path)
                .unwrap()
                .iter()
                .map(|name| &name.number)
                .collect_vec(),
            ["A000290"]
        );
    }
    std::fs::write(&plain, "n,x\n").unwrap();
    assert_refused(input::search_oeis(&squares, &plain), "line 1");
}

#[test]
fn written_terms_read_back() {
    let cases = (prop::collection::vec(any::<i64>(), 3..30), -9..9i64, 0..3usize);
    for_all(500, cases, |(values, offset, form)| {
        let terms = Terms::new(offset, values).unwrap();
        prop_assert_eq!(
            terms
                .render([Format::Bfile, Format::Csv, Format::Text][form])
                .unwrap()
                .parse::<Terms>()
                .unwrap(),
            terms
        );
        Ok(())
    });
}

#[test]
fn any_text_is_read_or_refused_in_one_line() {
    let cases = ("([0-9]{1,4}|[-,;\t\n\r \"#.…=:nxA\\[\\]()]|\\PC){0,24}", any::<bool>());
    for_all(500, cases, |(text, named)| {
        let reader = if named { TermReader::new().column("x") } else { TermReader::new() };
        for error in
            [reader.parse(&text).err(), Table::parse_csv(&text).err()].into_iter().flatten()
        {
            prop_assert!(!error.to_string().contains(['\n', '\r']));
        }
        Ok(())
    });
}

#[test]
fn any_bytes_are_read_or_refused_in_one_line() {
    for_all(
        500,
        prop::collection::vec(prop_oneof![any::<u8>(), Just(0), Just(b'1')], 0..40),
        |bytes| {
            prop_assert!(
                TermReader::new()
                    .load_from(&bytes[..])
                    .err()
                    .is_none_or(|error| !error.to_string().contains('\n'))
            );
            Ok(())
        },
    );
}
