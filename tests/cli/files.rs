//! A file is replaced only if the user named it, or if it is as mexlab wrote it.

use super::*;
use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;

const SMALL_SWEEP: &str = "sweep subtract:{a} --for a=1..2 --log small.jsonl";
const HEAT_MAP: &str = "plot grundy --size 300 --out fig.tex";

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_file() {
            files.insert(path.clone(), fs::read(path).unwrap());
        } else if !path.is_symlink() {
            files.extend(contents(&path));
        }
    }
    files
}

#[track_caller]
fn assert_refused_and_untouched(folder: &Path, line: &str, cause: &str) {
    let before = contents(folder);
    assert_refused(folder, line, cause);
    assert!(contents(folder) == before, "`{line}` wrote something");
}

fn guards(line: &str, name: &str) {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let file = folder.join(name);
    succeed(folder, SMALL_SWEEP);
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(&file, "my own").unwrap();
    assert_refused_and_untouched(folder, line, &format!("{name} is in the way"));

    succeed(folder, &format!("{line} --force"));
    assert_ne!(fs::read(&file).unwrap(), b"my own");
    succeed(folder, line);
    fs::write(&file, "edited").unwrap();
    assert_refused_and_untouched(folder, line, "was changed after mexlab wrote it");
    assert_refused(folder, line, "--force");
}

#[test]
fn an_article_spares_the_users_paper() {
    guards("article --out paper", "paper/paper.tex");
}

#[test]
fn an_atlas_spares_the_users_pages() {
    guards("atlas small.jsonl --out site", "site/index.html");
    guards("atlas small.jsonl --out site", "site/games/1-2.html");
    guards("atlas small.jsonl --out site", "site/map-1.pdf");
}

#[test]
fn an_export_to_walnut_spares_the_users_commands() {
    guards("prove wythoff --walnut home", "home/Command Files/prove.txt");
}

#[test]
fn a_tikz_figure_spares_a_picture_beside_it() {
    guards(HEAT_MAP, "fig-raster1.png");
}

#[test]
fn rendering_spares_a_notebook_in_the_folder_of_its_results() {
    let folder = tempfile::tempdir().unwrap();
    let notebook = r#"{"cells": [], "nbformat": 4, "metadata": {}}"#;
    fs::write(folder.path().join("mine.ipynb"), notebook).unwrap();
    let line = "render mine.ipynb --out .";
    assert_refused_and_untouched(folder.path(), line, "mine.ipynb is in the way");
}

#[test]
fn stale_files_go_unless_they_were_edited() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    succeed(folder, SMALL_SWEEP);
    succeed(folder, "sweep subtract:{a} --for a=1..4 --log large.jsonl");
    succeed(folder, "atlas large.jsonl");
    fs::write(folder.join("atlas/games/1-4.html"), "edited").unwrap();
    succeed(folder, "atlas small.jsonl");
    let pages = [1, 2, 3, 4].map(|page| folder.join(format!("atlas/games/1-{page}.html")).exists());
    assert_eq!(pages, [true, true, false, true]);

    let folder = tempfile::tempdir().unwrap();
    succeed(folder.path(), HEAT_MAP);
    succeed(folder.path(), "plot grundy --size 5 --out fig.tex");
    assert_eq!(
        Vec::from_iter(contents(folder.path()).into_keys()),
        [folder.path().join("fig.tex")]
    );
}

#[test]
fn a_ledger_from_elsewhere_deletes_nothing_outside_its_folder() {
    const DIGEST_OF_NOTHING: &str =
        "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855";
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir(folder.join("home")).unwrap();
    for name in ["outside", "home/inside"] {
        fs::write(folder.join(name), "").unwrap();
    }
    let ledger = format!("{DIGEST_OF_NOTHING}  ../outside\n{DIGEST_OF_NOTHING}  inside\n");
    fs::write(folder.join("home/.mexlab.walnut.sha256"), ledger).unwrap();
    succeed(folder, "prove nim --walnut home");
    assert!(folder.join("outside").exists() && !folder.join("home/inside").exists());
}

#[test]
fn no_output_is_an_input_or_another_output_by_any_path() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    succeed(folder, "pairs wythoff --count 40 --out b.csv");
    succeed(folder, "prove nim --certificate c.json");
    fs::write(folder.join("rules.txt"), "nim\n").unwrap();
    fs::hard_link(folder.join("b.csv"), folder.join("hard.csv")).unwrap();
    symlink("b.csv", folder.join("soft.csv")).unwrap();
    symlink("new.json", folder.join("dangling.json")).unwrap();
    symlink(".", folder.join("here")).unwrap();
    for line in [
        "guess b.csv --column x --extend 3 --out b.csv",
        "guess soft.csv --column x --out ./b.csv",
        "guess b.csv --column x --out hard.csv",
        "guess b.csv --column x --out sub/../here/soft.csv",
        "guess --rules nim --oeis rules.txt --out rules.txt",
        "plot pairs --data b.csv --format svg --out b.csv --force",
        "verify c.json --out c.json",
        "sweep --file rules.txt --log l --out rules.txt",
        "sweep --file rules.txt --log rules.txt",
        "sweep nim --log new.json --out dangling.json",
        "sweep nim --log sub/../new.json --out new.json",
        "sweep nim --log here/new.json --out new.json",
        "prove nim --certificate new.json --out new.json",
        "prove nim --automaton t.csv --substitution here/t.csv",
        "prove nim --walnut h --automaton 'h/Automata Library/p.txt' --force",
        "prove nim --walnut h --certificate h",
    ] {
        assert_refused_and_untouched(folder, line, "would replace");
    }

    let mut piped = command(folder, "guess - --column x --out b.csv");
    let piped = piped.stdin(fs::File::open(folder.join("b.csv")).unwrap()).output().unwrap();
    assert!(String::from_utf8_lossy(&piped.stderr).contains("would replace the data"));
    succeed(folder, "prove nim --certificate - --out - --automaton /dev/null --walnut .");

    succeed(folder, "sweep nim --log site/atlas.csv");
    assert_refused_and_untouched(folder, "atlas site/atlas.csv --out site --force", "is an input");
}

#[test]
fn the_draft_of_a_private_file_is_private() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("secret");
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
    let mut modes = Vec::new();
    let look_around = |_: &mut dyn Write| {
        for entry in fs::read_dir(folder.path())? {
            modes.push(entry?.metadata()?.permissions().mode() & 0o777);
        }
        Ok(())
    };
    mexlab::file::write(&file, look_around).unwrap();
    assert_eq!(modes, [0o600, 0o600]);
}

#[test]
fn a_figure_says_in_one_line_what_it_read_and_skipped() {
    let folder = tempfile::tempdir().unwrap();
    let data = b"Ratios\nn;ratio;note\n1;2,0;a\n2;1,67;caf\xe9\n";
    std::fs::write(folder.path().join("r.csv"), data).unwrap();
    let ran = succeed(folder.path(), "plot line --data r.csv --x n --y ratio --out r.svg");
    let start =
        "Read 2 rows of n, ratio from r.csv. Skipped line 1: Ratios. Skipped the column `note`";
    assert!(ran.err.starts_with(start) && ran.err.lines().count() == 1, "{}", ran.err);
    assert_refused(folder.path(), "plot line --data r.csv --x n --y note --out r.svg", "line 4");
}
