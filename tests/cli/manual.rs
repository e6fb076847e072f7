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
fn the_commands_in_the_manual_run() {
    let (root, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    for page in [
        "README.md",
        "docs/rules.md",
        "docs/heaps.md",
        "docs/commands.md",
        "docs/conjectures.md",
        "docs/proofs.md",
        "docs/figures.md",
        "docs/play.md",
        "docs/sweeps.md",
    ] {
        let text = std::fs::read_to_string(root.join(page)).unwrap();
        let blocks = text
            .split("```sh\n")
            .skip(1)
            .flat_map(|block| block.split("```").next().unwrap().lines());
        let lines: Vec<&str> = blocks
            .filter(|line| line.starts_with("mexlab ") || line.starts_with("echo "))
            .collect();
        assert!(!lines.is_empty(), "{page}");
        for line in lines {
            let script = format!("mexlab() {{ \"$0\" \"$@\"; }}; {line}");
            let output = Command::new("bash")
                .args(["-c", &script, env!("CARGO_BIN_EXE_mexlab")])
                .current_dir(&folder)
                .output()
                .unwrap();
            assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        }
    }
}
