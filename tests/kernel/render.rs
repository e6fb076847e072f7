//! `mexlab render` and `mexlab lab`, with the real kernel.

use crate::error_line;
use crate::sandbox::{Job, Sandbox, signal, stderr, succeed, wait_until};
use serde_json::{Value, json};
use std::fs;
use std::process::Command;

#[test]
#[ignore = "needs the kernel"]
fn a_failed_cell_is_named_and_nothing_is_written() {
    let sandbox = Sandbox::shared();
    let cases = [
        ("compile.ipynb", "let x: i32 = \"text\";", "mismatched types"),
        (
            "panic.ipynb",
            ":opt 2\n// A comment.\n#![allow(unused)]\nVec::<u8>::new()[0]",
            "panicked: index out of bounds",
        ),
        ("question.ipynb", "\"x\".parse::<i32>()?;", "invalid digit"),
    ];
    for (name, cell, _) in cases {
        sandbox.notebook(name, &["let fine = 1;", cell, "fine"]);
    }
    let output = sandbox.mexlab(&["render"]).args(cases.map(|case| case.0)).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    for (name, _, reason) in cases {
        assert!(
            stderr(&output).contains(&format!("error: {name}, cell 2: {reason}")),
            "{}",
            stderr(&output)
        );
    }
    assert_eq!(fs::read_dir(sandbox.folder.join("out")).unwrap().count(), 0);

    let malformed = json!({"cells": [{"cell_type": "code", "source": 7}], "nbformat": 4});
    fs::write(sandbox.folder.join("odd.ipynb"), malformed.to_string()).unwrap();
    assert!(error_line(&mut sandbox.mexlab(&["render", "odd.ipynb"]), 2).contains("odd.ipynb"));
}

#[test]
#[ignore = "needs the kernel"]
fn a_cell_that_never_ends_meets_the_time_limit_and_spares_the_others() {
    let sandbox = Sandbox::shared();
    sandbox.notebook("endless.ipynb", &["while std::hint::black_box(true) {}"]);
    sandbox.notebook("empty.ipynb", &[]);
    fs::create_dir(sandbox.folder.join("out")).unwrap();
    fs::write(sandbox.folder.join("out/index.html"), "mine").unwrap();
    let mut render =
        sandbox.mexlab(&["render", "endless.ipynb", "empty.ipynb", "--cell-seconds=2", "--jobs=2"]);
    let output = render.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        stderr(&output).contains("error: endless.ipynb, cell 1: no end after 2 s"),
        "{}",
        stderr(&output)
    );
    assert!(!sandbox.read("out/empty.html").contains("index.html"));
    assert_eq!(sandbox.read("out/index.html"), "mine");
}

#[test]
#[ignore = "needs the kernel"]
fn stored_outputs_are_refreshed_in_place_and_checked() {
    let sandbox = Sandbox::shared();
    let board = r#"println!("EVCXR_BEGIN_CONTENT text/html\n<iframe srcdoc=\"&lt;p&gt;board\"></iframe>\nEVCXR_END_CONTENT");"#;
    let printing = "println!(\"one\");\r\nprintln!(\"two\");\r\n6 * 7";
    sandbox.notebook("é 1.ipynb", &[printing, "", board]);
    // As a Windows editor and a plain evcxr kernel would have saved it.
    let mut notebook: Value = serde_json::from_str(&sandbox.read("é 1.ipynb")).unwrap();
    notebook["metadata"]["kernelspec"] =
        json!({"name": "rust", "display_name": "Rust", "language": "rust"});
    let path = sandbox.folder.join("é 1.ipynb");
    fs::write(&path, format!("\u{feff}{notebook:#}").replace('\n', "\r\n")).unwrap();

    succeed(&mut sandbox.mexlab(&["render", "é 1.ipynb", "--out", ".", "--force"]));
    let stored = sandbox.read("é 1.ipynb");
    let cells = &serde_json::from_str::<Value>(&stored).unwrap()["cells"];
    assert_eq!(cells[0]["outputs"][0]["text"], json!(["one\n", "two\n"]));
    assert_eq!(cells[0]["outputs"][1]["data"]["text/plain"], json!(["42"]));
    assert_eq!([&cells[0]["execution_count"], &cells[2]["execution_count"]], [1, 2]);
    assert!(sandbox.read("é 1.html").contains("<iframe srcdoc="));

    succeed(&mut sandbox.mexlab(&["render", "é 1.ipynb", "--check"]));
    assert_eq!(sandbox.read("out/é 1.ipynb"), stored);
    fs::write(&path, stored.replace("\"42\"", "\"41\"")).unwrap();
    let line = error_line(&mut sandbox.mexlab(&["render", "é 1.ipynb", "--check"]), 1);
    assert!(line.contains("cell 1") && line.contains("'41'") && line.contains("'42'"), "{line}");
}

#[test]
#[ignore = "needs the kernel"]
fn a_page_shows_formulas_code_and_links_as_they_were_meant_and_tags_count() {
    let sandbox = Sandbox::shared();
    let cells = [r#"std::fs::write("saved file.csv", "")?;"#, r#"panic!("meant");"#, "skipped"];
    sandbox.notebook("a.ipynb", &cells);
    let mut notebook: Value = serde_json::from_str(&sandbox.read("a.ipynb")).unwrap();
    notebook["cells"][1]["metadata"]["tags"] = json!(["raises-exception"]);
    notebook["cells"][2]["metadata"]["tags"] = json!(["skip-execution"]);
    let text = [
        r"$$\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}$$",
        r"$\mex(S)$ and $\begin{tikzcd} a \\ b \end{tikzcd}$",
        "| Call |\n| --- |\n| `f(\\|x\\| x)` |",
        "[saved](saved%20file.csv) [lost](lost.csv)",
    ];
    let text = json!({ "cell_type": "markdown", "metadata": {}, "source": text.join("\n\n") });
    notebook["cells"].as_array_mut().unwrap().push(text);
    fs::write(sandbox.folder.join("a.ipynb"), notebook.to_string()).unwrap();

    let warnings = stderr(&succeed(&mut sandbox.mexlab(&["render", "a.ipynb"])));
    for part in [r"\mex is not known", "tikzcd is not known", "lost.csv, which is not there"] {
        assert!(warnings.contains(part), "{warnings}");
    }
    let page = sandbox.read("out/a.html");
    assert_eq!(page.matches("<mtr").count(), 2);
    for part in
        [r"<code>\mex(S)</code>", "f(|x| x)", r#"href="../saved%20file.csv""#, "panicked: meant"]
    {
        assert!(page.contains(part), "{part}\n{page}");
    }
    assert!(!page.contains(">&amp;<") && !page.contains("lost.csv"), "{page}");
}

#[test]
#[ignore = "needs the kernel"]
fn an_interrupt_or_a_full_disk_keeps_the_old_file() {
    let sandbox = Sandbox::shared();
    sandbox.notebook(
        "slow.ipynb",
        &["std::fs::write(\"started\", \"\")?; while std::hint::black_box(true) {}"],
    );
    let out = sandbox.folder.join("out");
    fs::create_dir(&out).unwrap();
    fs::write(out.join("slow.html"), "old").unwrap();

    let mut render = Job::start(&mut sandbox.mexlab(&["render", "slow.ipynb", "--force"]));
    wait_until("the cell runs", || sandbox.folder.join("started").exists());
    signal("INT", &render.0.id().to_string());
    assert_eq!(render.0.wait().unwrap().code(), Some(130));

    // A limit on the size of files fails a write half-way, as a full disk does.
    let overflow = "import pathlib, render, resource; resource.setrlimit(resource.RLIMIT_FSIZE, (999, \
         999)); render.write(pathlib.Path('slow.html'), 'new' * 999, pathlib.Path('ledger'))";
    let mut python = Command::new(sandbox.home.join("python/venv/bin/python"));
    python.args(["-B", "-c", overflow]).env("PYTHONPATH", sandbox.home.join("python/scripts"));
    assert!(stderr(&python.current_dir(&out).output().unwrap()).contains("cannot write slow.html"));

    assert_eq!(sandbox.read("out/slow.html"), "old");
    assert_eq!(fs::read_dir(&out).unwrap().count(), 1);
}

#[test]
#[ignore = "needs the kernel"]
fn lab_adds_missing_notebooks_and_keeps_changed_ones() {
    let sandbox = Sandbox::shared();
    sandbox.visit_lab();
    let notebooks = fs::read_dir(sandbox.folder.join("notebooks")).unwrap();
    let notebooks: Vec<_> = notebooks.map(|entry| entry.unwrap().path()).collect();
    fs::write(&notebooks[0], "changed").unwrap();
    fs::remove_file(&notebooks[1]).unwrap();
    sandbox.visit_lab();
    assert_eq!(fs::read_to_string(&notebooks[0]).unwrap(), "changed");
    assert!(notebooks[1].exists());
}

#[test]
#[ignore = "needs the kernel, pdflatex and poppler-utils"]
fn the_paper_of_the_figure_notebook_compiles_with_no_overfull_box() {
    let sandbox = Sandbox::shared();
    fs::write(
        sandbox.folder.join("figure.ipynb"),
        include_str!("../../notebooks/06-paper-figure.ipynb"),
    )
    .unwrap();
    succeed(&mut sandbox.mexlab(&["render", "figure.ipynb", "--out", "pages"]));
    let out = sandbox.folder.join("out");
    let run = |program: &str, args: &[&str]| {
        let output = Command::new(program).args(args).current_dir(&out).output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout).into_owned();
        assert!(output.status.success() && !printed.contains("Overfull"), "{printed}");
        printed
    };
    let with_pdf = fs::read_to_string(out.join("paper.tex")).unwrap();
    let with_tikz = with_pdf
        .replace("graphicx", "tikz")
        .replace(r"\includegraphics{maharaja.pdf}", r"\input{maharaja}");
    for paper in [with_pdf, with_tikz] {
        fs::write(out.join("paper.tex"), paper).unwrap();
        for _ in 0..2 {
            run("pdflatex", &["-halt-on-error", "-interaction=nonstopmode", "paper"]);
        }
        let text = run("pdftotext", &["paper.pdf", "-"]);
        // (4, 5) is a P-position of Maharaja Nim, and 5 − 4φ = −1.472.
        assert!(
            text.contains("distance from the line")
                && text.contains("1.472")
                && !text.contains("??"),
            "{text}"
        );
    }
}
