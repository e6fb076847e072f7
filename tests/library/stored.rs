//! Files that the first release wrote read back whole. `make`, beside them, says how they were made.

use mexlab::prelude::*;
use std::path::PathBuf;

const FORMATS: [&str; 6] = ["csv", "json", "md", "tex", "html", "txt"];

fn written(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/releases/0.1.0/written").join(name)
}

/// The names and the cells, without the settings that only some formats keep.
fn cells(table: &Table) -> String {
    table.render(Format::Csv).unwrap()
}

#[test]
fn tables_read_back_in_each_format() {
    let pairs = Queen::maharaja().pairs(12).unwrap().table().unwrap();
    let rules = Chopsticks::default().limit(3);
    for (name, expected) in
        [("pairs", pairs), ("chopsticks", rules.solution().unwrap().table().unwrap())]
    {
        for format in FORMATS {
            let read = input::read_table(written(&format!("{name}.{format}"))).unwrap();
            assert_eq!(cells(&read), cells(&expected), "{name}.{format}");
        }
    }
}

#[test]
fn each_csv_is_written_again_byte_for_byte() {
    for name in ["pairs", "chopsticks", "guess", "periods", "huge", "two-games"] {
        let path = written(&format!("{name}.csv"));
        let text = std::fs::read_to_string(&path).unwrap();
        assert_eq!(cells(&Table::read_csv(path).unwrap()), text, "{name}");
    }
}

#[test]
fn a_b_file_reads_back() {
    let terms = Terms::read(written("b000201.txt")).unwrap();
    assert_eq!(terms.offset(), 1);
    assert_eq!(terms.values().unwrap(), [1, 3, 4, 6, 8, 9, 11, 12, 14, 16, 17, 19]);
}

#[test]
fn a_stored_certificate_of_each_kind_verifies() {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/data/certificates-2");
    let mut all = String::new();
    for file in std::fs::read_dir(folder).unwrap() {
        let path = file.unwrap().path();
        let proof = proof::Certificate::read(&path).unwrap().verify().unwrap();
        assert!(proof.verdict().is_proved(), "{}: {proof}", path.display());
        all += &std::fs::read_to_string(path).unwrap();
    }
    let sets = ["rows", "letters", "floor", "band"];
    let statements = ["text", "same_as", "row", "squares", "all", "periods", "count", "beam"];
    for key in sets.into_iter().chain(statements) {
        assert!(all.contains(&format!("\"{key}\"")), "no stored certificate has {key}");
    }
}
