//! Bad input and missing tools. Nothing here needs a set-up.

use crate::error_line;
use crate::sandbox::{Sandbox, stderr, succeed};
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

/// `mexlab setup` on a machine that has only these programs.
fn setup_with(sandbox: &Sandbox, programs: &[&str]) -> Command {
    let sysroot = succeed(Command::new("rustc").args(["--print", "sysroot"])).stdout;
    let mut folders = vec![PathBuf::from(String::from_utf8(sysroot).unwrap().trim()).join("bin")];
    folders.extend(std::env::split_paths(&std::env::var_os("PATH").unwrap()));
    let bin = sandbox.root.path().join("bin");
    fs::create_dir(&bin).unwrap();
    for program in programs {
        let found = folders.iter().map(|folder| folder.join(program)).find(|path| path.exists());
        symlink(found.unwrap(), bin.join(program)).unwrap();
    }
    let mut command = sandbox.mexlab(&["setup"]);
    command.env("PATH", bin).env("CARGO_HOME", sandbox.root.path());
    command
}

#[test]
fn a_missing_tool_is_named_with_the_way_to_get_it() {
    let cases: [(&[&str], _, _); 3] = [
        (&[], "needs Rust", "rustup"),
        (&["rustc", "cargo"], "needs a C linker", "build-essential"),
        (&["rustc", "cargo", "cc", "ld"], "need Python 3", "python3-venv"),
    ];
    for (programs, tool, remedy) in cases {
        let line = error_line(&mut setup_with(&Sandbox::empty(), programs), 1);
        assert!(line.contains(tool) && line.contains(remedy), "{line}");
    }
}

#[test]
fn the_doctor_reports_a_missing_set_up_and_builds_nothing() {
    let sandbox = Sandbox::empty();
    assert!(error_line(&mut sandbox.mexlab(&["doctor"]), 1).contains("run `mexlab setup`"));
    assert!(
        error_line(&mut sandbox.mexlab(&["setup", "--polars-features", "a\"b"]), 2)
            .contains("parquet,json")
    );
    assert!(!sandbox.home.exists());
}

#[test]
fn an_unreadable_notebook_is_refused_before_any_set_up() {
    let sandbox = Sandbox::empty();
    let python =
        r#"{"cells": [], "nbformat": 4, "metadata": {"kernelspec": {"language": "python"}}}"#;
    let cases =
        [("", "JSON"), ("{\"cells\": [", "line 1"), ("[]", "format 4"), (python, "\"python\"")];
    for (contents, problem) in cases {
        fs::write(sandbox.folder.join("bad.ipynb"), contents).unwrap();
        let line = error_line(&mut sandbox.mexlab(&["render", "bad.ipynb"]), 2);
        assert!(line.contains("bad.ipynb") && line.contains(problem), "{line}");
    }
    assert!(
        error_line(&mut sandbox.mexlab(&["render", "absent.ipynb"]), 2).contains("absent.ipynb")
    );

    fs::create_dir(sandbox.folder.join("other")).unwrap();
    sandbox.notebook("a.ipynb", &[]);
    sandbox.notebook("other/a.ipynb", &[]);
    assert!(
        error_line(&mut sandbox.mexlab(&["render", "a.ipynb", "other/a.ipynb"]), 2)
            .contains("overwrite")
    );
    assert!(!sandbox.home.exists());
}

#[test]
fn a_folder_that_cannot_be_written_is_refused() {
    let sandbox = Sandbox::empty();
    fs::write(sandbox.folder.join("file"), "").unwrap();
    for args in [&["render", "--out", "file/out"][..], &["lab", "file"]] {
        assert!(error_line(&mut sandbox.mexlab(args), 2).contains("cannot write to file"));
    }
    let mut setup = sandbox.mexlab(&["setup"]);
    assert!(error_line(setup.env("MEXLAB_HOME", "file/home"), 2).contains("cannot write to"));
    assert!(error_line(setup.env("MEXLAB_HOME", "a:b"), 2).contains("MEXLAB_HOME"));
}

#[test]
fn the_cache_never_takes_or_clears_a_users_files() {
    let sandbox = Sandbox::empty();
    let thesis = sandbox.home.join("source/thesis.tex");
    fs::create_dir_all(thesis.parent().unwrap()).unwrap();
    fs::write(&thesis, "mine").unwrap();
    assert!(error_line(&mut sandbox.mexlab(&["setup"]), 2).contains("not made by mexlab"));
    succeed(&mut sandbox.mexlab(&["cache", "--clear"]));
    assert!(thesis.exists());

    // A set-up that stops at once has made its folders, beside one of the user's.
    fs::rename(sandbox.home.join("source"), sandbox.home.join("papers")).unwrap();
    error_line(&mut setup_with(&sandbox, &[]), 1);
    fs::write(sandbox.home.join("build/large"), vec![0; 3_000_000]).unwrap();
    let shown = String::from_utf8(succeed(&mut sandbox.mexlab(&["cache"])).stdout).unwrap();
    assert_eq!(shown, format!("{}\n3 MB\n", sandbox.home.display()));
    succeed(&mut sandbox.mexlab(&["cache", "--clear"]));
    let mut left: Vec<_> =
        fs::read_dir(&sandbox.home).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    left.sort();
    assert_eq!(left, ["mexlab.lock", "papers"]);
}

#[test]
#[ignore = "makes a Python environment"]
fn a_newer_rust_that_cannot_build_the_kernel_gives_way_to_the_tested_one() {
    let path = std::env::var("PATH").unwrap();
    for (complaint, falls_back) in [("could not compile `a`", true), ("failed to download", false)]
    {
        let sandbox = Sandbox::empty();
        let bin = sandbox.root.path().join("bin");
        fs::create_dir(&bin).unwrap();
        for (name, script) in [
            ("rustc", format!("PATH='{path}' rustc \"$@\" | sed 's/^release: .*/release: 9.0.0/'")),
            ("cargo", format!("[ \"$1\" = -V ] || {{ echo 'error: {complaint}' >&2; exit 1; }}")),
            ("rustup", "echo \"$@\" >> \"$TMPDIR/asked\"; [ \"$1\" != which ]".into()),
        ] {
            fs::write(bin.join(name), format!("#!/bin/sh\n{script}\n")).unwrap();
            fs::set_permissions(bin.join(name), fs::Permissions::from_mode(0o755)).unwrap();
        }
        // Another front end starts the kernel so, after `rustup update`.
        fs::write(sandbox.folder.join("connection.json"), "{}").unwrap();
        let mut start = sandbox.mexlab(&["kernel", "connection.json"]);
        start.env("PATH", format!("{}:{path}", bin.display())).process_group(0);
        let said = stderr(&start.output().unwrap());
        let asked = fs::read_to_string(sandbox.root.path().join("asked")).unwrap();
        assert_eq!(said.contains("does not build with Rust 9.0.0"), falls_back, "{said}");
        assert_eq!(asked.contains("toolchain install 1.95.0"), falls_back, "{asked}");
    }
}
