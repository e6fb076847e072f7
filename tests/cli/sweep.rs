//! The sweep command when things go wrong for real: kills, full disks, crashes and two runs at
//! once.

use crate::signals;
use mexlab::prelude::*;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;

const MEXLAB: &str = env!("CARGO_BIN_EXE_mexlab");
const SMALL: &str =
    "mexlab sweep 'subtract:{a},{b}' --for a=1..6 --for b=1..9 --where 'a<b' --format csv";
/// Its last rule set takes all the time that it gets.
const STALLING: &str =
    "mexlab sweep 'octal:.{code}' --for code=77,07,137,6 --jobs 1 --format csv --log log";

fn shell(folder: &Path, script: &str) -> Command {
    let path = format!(
        "{}:{}",
        Path::new(MEXLAB).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let mut command = Command::new("bash");
    command.args(["-c", script]).current_dir(folder).env("PATH", path);
    signals::in_foreground(&mut command);
    command
}

fn run(folder: &Path, script: &str) -> Output {
    shell(folder, script).output().unwrap()
}

#[track_caller]
fn stdout(folder: &Path, script: &str) -> String {
    let output = run(folder, script);
    assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn assert_refused(output: Output, cause: &str) {
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(2) && message.contains(cause), "{message}");
}

fn log(folder: &Path) -> String {
    fs::read_to_string(folder.join("log")).unwrap_or_default()
}

fn wait_until(is_done: impl Fn() -> bool) {
    for _ in 0..6_000 {
        if is_done() {
            return;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    panic!("it did not happen");
}

fn stalled(folder: &Path) -> Child {
    let child = shell(folder, &format!("exec {STALLING} --seconds 600"))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    wait_until(|| log(folder).matches('\n').count() == 4);
    child
}

#[test]
fn a_killed_sweep_goes_on_and_a_second_run_is_refused() {
    for signal in ["KILL", "INT"] {
        let folder = tempfile::tempdir().unwrap();
        let mut first = stalled(folder.path());
        let before = log(folder.path());
        assert_refused(run(folder.path(), STALLING), "another sweep is writing");
        let worker = stdout(folder.path(), &format!("cat /proc/{}/task/*/children", first.id()));
        stdout(folder.path(), &format!("kill -{signal} {}", first.id()));
        assert!(!first.wait().unwrap().success());
        // A process that has ended has no command line, whether or not anyone has waited for it.
        wait_until(|| {
            fs::read(format!("/proc/{}/cmdline", worker.trim())).unwrap_or_default().is_empty()
        });
        assert_eq!(log(folder.path()), before);

        let table = stdout(folder.path(), &format!("{STALLING} --seconds 0.2"));
        assert!(
            table.starts_with("code,rules,kind,verdict,formula,states,same_as\n")
                && table.lines().count() == 5
        );
        assert!(log(folder.path()).starts_with(&before) && log(folder.path()).lines().count() == 5);
    }
}

#[test]
fn more_time_retries_only_what_is_unknown() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = stalled(folder.path());
    first.kill().and_then(|()| first.wait()).unwrap();
    for (seconds, lines) in [(0.2, 5), (0.2, 5), (0.1, 5), (0.3, 6)] {
        stdout(folder.path(), &format!("{STALLING} --seconds {seconds}"));
        assert_eq!(log(folder.path()).lines().count(), lines);
    }
    assert_eq!(log(folder.path()).matches("\"rules\":\"octal:.6\"").count(), 2);
}

#[test]
fn time_and_memory_that_no_try_had_together_are_worth_a_retry() {
    let folder = tempfile::tempdir().unwrap();
    for (seconds, memory, tries) in
        [(0.3, 100, 1), (0.1, 200, 2), (0.3, 200, 3), (0.2, 150, 3), (0.3, 200, 3)]
    {
        let limits = format!("--seconds {seconds} --max-memory {memory}MB");
        stdout(folder.path(), &format!("{STALLING} {limits}"));
        assert_eq!(log(folder.path()).matches("\"rules\":\"octal:.6\"").count(), tries, "{limits}");
    }
}

#[test]
fn a_sweep_reads_its_own_table_and_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let first = "mexlab sweep 'subtract:1,{a}' --for a=2..4 --log log --out first.txt";
    stdout(folder.path(), first);
    let again = run(folder.path(), "mexlab sweep --file first.txt --log again --format csv");
    let notes = String::from_utf8(again.stderr).unwrap();
    assert!(notes.starts_with("Read 3 rows of rules from first.txt.\n"), "{notes}");
    assert!(String::from_utf8(again.stdout).unwrap().contains("\n\"subtract:1,4\",periodic"));
}

#[test]
fn a_sweep_goes_on_after_the_disk_was_full() {
    let folder = tempfile::tempdir().unwrap();
    let expected = stdout(folder.path(), &format!("{SMALL} --log whole"));
    // The system cuts a write short at this limit, and refuses the next, as it does on a full disk.
    let full = run(folder.path(), &format!("trap '' XFSZ; ulimit -f 9; {SMALL} --log log"));
    assert_refused(full, "the results so far are kept");
    let kept = fs::read(folder.path().join("log")).unwrap();
    assert_eq!(kept.len(), 9 * 1024);
    assert_eq!(stdout(folder.path(), &format!("{SMALL} --log log")), expected);
    let whole_lines = kept.iter().rposition(|&byte| byte == b'\n').unwrap();
    assert!(log(folder.path()).as_bytes().starts_with(&kept[..whole_lines]));
    assert_eq!(log(folder.path()).lines().count(), expected.lines().count());
    assert_refused(
        run(folder.path(), &format!("{SMALL} --log log --out ./log")),
        "would replace the log",
    );
}

#[test]
#[ignore = "slow: it waits for a process that hangs"]
fn a_process_that_dies_or_hangs_costs_one_row() {
    let folder = tempfile::tempdir().unwrap();
    let worker = folder.path().join("worker");
    let script = format!(
        "#!/bin/bash\nwhile read -r line; do case $line in *subtract:2*) kill -SEGV $$;; \
         *subtract:3*) exec sleep 600;; esac\n{{ echo \"$line\"; sleep 1; }} | '{MEXLAB}' \
         \"$@\"; done\n"
    );
    fs::write(&worker, script).unwrap();
    fs::set_permissions(&worker, fs::Permissions::from_mode(0o755)).unwrap();
    // A file that a parallel test's child still has open for writing cannot be run.
    wait_until(|| Command::new(&worker).stdin(Stdio::null()).status().is_ok());
    let sweep = atlas::Sweep::new("subtract:{a}").with("a", 1..=4).unwrap().in_processes(&worker);
    let table = sweep.seconds(2.0).unwrap().run().unwrap().table().unwrap();
    let kinds = table.select(&["kind"]).unwrap().render(Format::Csv).unwrap();
    assert_eq!(kinds, "kind\nperiodic\ncrashed\nout of time\nperiodic\n");
    assert!(table.column("formula").unwrap()[1].to_string().contains("SIGSEGV"));
}

#[test]
#[ignore = "needs GNU parallel"]
fn the_manuals_line_for_gnu_parallel_gives_the_whole_sweep() {
    let folder = tempfile::tempdir().unwrap();
    let manual = include_str!("../../docs/sweeps.md");
    let line = manual.lines().find(|line| line.starts_with("parallel ")).unwrap();
    let printed = stdout(folder.path(), &format!("set -e; {line}; mexlab atlas parts/*.jsonl"));
    assert!(printed.contains("36 rule sets: 36 proved"), "{printed}");
    let whole = "mexlab sweep 'subtract:{a},{b}' --for a=1..6 b=7..12 --log whole --format csv";
    assert_eq!(
        fs::read_to_string(folder.path().join("atlas/atlas.csv")).unwrap(),
        stdout(folder.path(), whole)
    );

    let partial = run(folder.path(), "mexlab atlas parts/[124].jsonl");
    assert!(String::from_utf8_lossy(&partial.stderr).contains("Missing shards: 3/4."));
}

#[test]
fn a_sweep_under_nohup_outlives_its_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let mut sweep = shell(folder.path(), &format!("exec nohup {STALLING} --seconds 1"));
    let mut sweep = sweep.process_group(0).stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| log(folder.path()).matches('\n').count() >= 4);
    stdout(folder.path(), &format!("kill -HUP -- -{}", sweep.id()));
    assert!(sweep.wait().unwrap().success());
    assert!(log(folder.path()).lines().count() == 5 && !log(folder.path()).contains("crashed"));
}

#[test]
#[ignore = "slow: it waits nine seconds on the clock"]
fn the_time_that_a_sweep_is_suspended_does_not_count() {
    const SWEEP: &str = "mexlab sweep wythoff:a={a} --for a=1,12 --jobs 1 --seconds 3 --format csv";
    let folder = tempfile::tempdir().unwrap();
    let expected = stdout(folder.path(), &format!("{SWEEP} --log undisturbed"));
    assert_eq!(expected.matches(",proved,").count(), 2, "{expected}");

    let mut sweep = shell(folder.path(), &format!("exec {SWEEP} --log log"));
    let sweep = sweep.process_group(0).stdout(Stdio::piped()).spawn().unwrap();
    wait_until(|| log(folder.path()).matches('\n').count() >= 2);
    let group = sweep.id();
    stdout(folder.path(), &format!("kill -STOP -- -{group}; sleep 9; kill -CONT -- -{group}"));
    assert_eq!(String::from_utf8(sweep.wait_with_output().unwrap().stdout).unwrap(), expected);
}
