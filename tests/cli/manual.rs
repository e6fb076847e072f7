//! The examples in the help and in the manual.

use super::*;

#[test]
fn every_command_has_an_example_and_the_examples_run() {
    let (help, folder) = (stdout("--help"), tempfile::tempdir().unwrap());
    let commands = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    for name in commands.filter(|&name| name != "help") {
        let help = stdout(&format!("{name} --help"));
        let example = help
            .split("Example:\n  mexlab ")
            .nth(1)
            .unwrap_or_else(|| panic!("{name} has no example"));
        if !["setup", "lab", "render", "doctor", "cache"].contains(&name) {
            let ran = finish(command(folder.path(), example.lines().next().unwrap()), "");
            assert_eq!(ran.code, 0, "{name}: {}", ran.err);
        }
    }
    assert!(stdout("completions zsh").contains("#compdef mexlab"));
}

#[cfg(unix)]
#[test]
fn every_example_of_the_manual_runs_here_or_in_another_test() {
    let all = examples::examples();
    assert!(all.len() > 30, "the examples were not found");
    for page in all.chunk_by(|one, next| one.page == next.page) {
        // An example may use the files of earlier ones on its page.
        let folder = tempfile::tempdir().unwrap();
        for example in page {
            match (example.language.as_str(), example.page.as_str()) {
                ("text", _) => assert!(!example.code.starts_with("mexlab "), "{}", example.code),
                ("rust", page) if example.code.contains("fn main") => assert_is_doctested(page),
                // These need more than the command: see install.rs, kernel/guides.rs and sweep.rs.
                ("rust" | "rust,no_run", _) => {}
                ("sh" | "python", "docs/python.md") | ("sh", "docs/kernel.md") => {}
                ("sh", "docs/sweeps.md") if example.code.starts_with("parallel ") => {}
                ("sh" | "bash", _) => run_script(&example.code, folder.path()),
                (language, page) => panic!("nothing runs the {language} example of {page}"),
            }
        }
    }
}

#[cfg(unix)]
fn assert_is_doctested(page: &str) {
    let included = format!("include_str!(\"../{page}\")");
    assert!(include_str!("../../src/lib.rs").contains(&included), "src/lib.rs lacks {page}");
}

#[cfg(unix)]
fn run_script(code: &str, folder: &Path) {
    let script = format!("set -e; mexlab() {{ \"$0\" \"$@\"; }}\n{code}");
    let mut bash = Command::new("bash");
    bash.args(["-c", &script, env!("CARGO_BIN_EXE_mexlab")]).current_dir(folder);
    // What Slurm would set for the example of a job.
    bash.env("SLURM_CPUS_PER_TASK", "2").env("SLURM_ARRAY_TASK_ID", "1");
    let output = bash.output().unwrap();
    assert!(output.status.success(), "{code}\n{}", String::from_utf8_lossy(&output.stderr));
}

/// The API pages hide the lines that begin with `#`, and a reader pastes the rest into a cell.
#[test]
fn no_example_of_the_api_needs_a_hidden_line() {
    const HARMLESS: [&str; 4] = [
        "use mexlab::prelude::*;",
        "Ok::<(), mexlab::Error>(())",
        "let folder = tempfile::tempdir()?;",
        "std::env::set_current_dir(&folder)?;",
    ];
    let mut examples = 0;
    for file in walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src")) {
        let path = file.unwrap().into_path();
        let source = std::fs::read_to_string(&path).unwrap_or_default();
        let lines = source.lines().map(str::trim_start);
        let comments = lines.filter_map(|it| it.strip_prefix("/// ").or(it.strip_prefix("//! ")));
        for example in Vec::from_iter(comments).join("\n").split("```").skip(1).step_by(2) {
            examples += 1;
            for line in example.lines() {
                let is_fine = match line.strip_prefix("# ") {
                    Some(hidden) => HARMLESS.contains(&hidden),
                    None => !line.contains("folder.path()") && !line.contains("&folder"),
                };
                assert!(is_fine, "{}: {line}", path.display());
            }
        }
    }
    assert!(examples > 40);
}

#[test]
fn help_has_no_broken_line_and_offers_nothing_that_is_refused() {
    assert!(crate::stdout("sweep --help").contains("'chopsticks --limit {p}'"));
    assert!(!crate::stdout("play --help").contains("--from"));
}
