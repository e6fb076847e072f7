//! Runs the real Walnut 6.2, whose jar `WALNUT_JAR` names.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// Runs a home's `prove.txt`, and gives the name and the answer of each sentence in it.
pub fn decide(home: &Path) -> Vec<(String, bool)> {
    let jar = std::env::var_os("WALNUT_JAR").expect("WALNUT_JAR must name walnut-6.2.jar");
    let mut java = Command::new("java")
        .arg("-jar")
        .arg(std::path::absolute(jar).unwrap())
        .current_dir(home)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("Walnut needs Java");
    java.stdin.take().unwrap().write_all(b"load prove.txt;\nexit;\n").unwrap();
    let output = java.wait_with_output().unwrap();
    let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();

    assert!(!log.contains("Invalid command"), "{log}");
    let commands = std::fs::read_to_string(home.join("Command Files/prove.txt")).unwrap();
    let names = commands.lines().filter_map(|line| line.strip_prefix("eval ")?.split(' ').next());
    let answer = |name: &str| {
        let text =
            std::fs::read_to_string(home.join(format!("Result/{name}.txt"))).unwrap_or_default();
        text.trim().parse().unwrap_or_else(|_| panic!("Walnut gave no answer to {name}:\n{log}"))
    };
    names.map(|name| (name.to_owned(), answer(name))).collect()
}
