//! Output to pipes and to open streams.

use super::*;

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = command(Path::new("."), "pairs wythoff --count 1000000000000").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[cfg(unix)]
#[test]
fn an_open_stream_is_written_through_and_keeps_its_lines() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"echo old > log; row="$0 pairs wythoff --count 1 --format csv --out"
        $row /dev/stdout >> log; $row - >> log; $row /dev/stderr 2>> log; $row /dev/fd/3 3>> log
        ln -s /dev/stdout link; { echo first; $row link; echo last; } > block
        ln -s new/target.csv dangling; $row dangling"#;
    let mut shell = Command::new("sh");
    assert!(
        shell
            .args(["-ec", script, env!("CARGO_BIN_EXE_mexlab")])
            .current_dir(&folder)
            .status()
            .unwrap()
            .success()
    );
    let (read, table) =
        (|name| std::fs::read_to_string(folder.path().join(name)).unwrap(), "n,x,y\n0,0,0\n");
    assert_eq!(read("log"), format!("old\n{}", table.repeat(4)));
    assert_eq!(read("block"), format!("first\n{table}last\n"));
    assert!(read("new/target.csv") == table && folder.path().join("dangling").is_symlink());
    assert!(!folder.path().join("-").exists());
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_behind_out_ends_quietly() {
    for line in [
        "pairs wythoff --count 1000000 --out /dev/stdout",
        "plot pairs --count 5000 --out -",
        "play queen --out -",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut child = command(folder.path(), line).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), &*String::from_utf8_lossy(&output.stderr)),
            (Some(0), ""),
            "{line}"
        );
    }
}
