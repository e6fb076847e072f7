//! A command that the system stops, or refuses what it needs.

use super::*;

fn with_old_file(mishap: impl FnOnce(&Path)) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("t.csv"), "old").unwrap();
    mishap(folder.path());
    assert_eq!(std::fs::read_to_string(folder.path().join("t.csv")).unwrap(), "old");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

fn under(limit: &str, folder: &Path, line: &str) -> Ran {
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &format!("{limit}; exec \"$0\" {line}"), env!("CARGO_BIN_EXE_mexlab")])
        .current_dir(folder);
    shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    finish(shell, "")
}

#[test]
fn ctrl_c_keeps_the_old_file() {
    with_old_file(|folder| {
        let mut long_run = command(folder, "pairs wythoff --count 200000000 --out t.csv");
        let mut child = signals::in_foreground(&mut long_run).spawn().unwrap();
        while std::fs::read_dir(folder).unwrap().count() < 2 && child.try_wait().unwrap().is_none()
        {
            std::thread::yield_now();
        }
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
    });
}

#[test]
fn a_write_that_runs_out_of_room_keeps_the_old_file() {
    with_old_file(|folder| {
        let ran =
            under("trap '' XFSZ; ulimit -f 8", folder, "pairs wythoff --count 100000 --out t.csv");
        assert!(ran.code == 2 && ran.err.starts_with("error: cannot write t.csv"), "{}", ran.err);
    });
}

#[cfg(target_os = "linux")]
#[test]
fn memory_that_the_system_withholds_is_an_error() {
    let ran = under("ulimit -v 1000000", Path::new("."), "grundy wythoff --size 30000 --summary");
    assert!(ran.code == 2 && ran.err.contains("does not grant"), "{}", ran.err);
}
