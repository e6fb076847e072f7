//! A folder to work in, a cache, and a Jupyter data folder that is not the developer's.

#[path = "../common/signals.rs"]
mod signals;

use serde_json::{Value, json};
use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output};
use std::sync::OnceLock;
use std::time::{Duration, Instant};
use tempfile::TempDir;

pub struct Sandbox {
    pub root: TempDir,
    pub program: PathBuf,
    pub home: PathBuf,
    pub folder: PathBuf,
    pub jupyter: PathBuf,
}

/// The developer's own cache, set up once. It is the only cold set-up that the tests make.
fn shared_home() -> &'static Path {
    static HOME: OnceLock<PathBuf> = OnceLock::new();
    HOME.get_or_init(|| {
        let mut sandbox = Sandbox::empty();
        let place = succeed(Command::new(&sandbox.program).arg("cache"));
        sandbox.home = String::from_utf8(place.stdout).unwrap().lines().next().unwrap().into();
        succeed(&mut sandbox.mexlab(&["setup"]));
        sandbox.home
    })
}

impl Sandbox {
    /// With nothing set up. Every path has a space and a letter outside ASCII.
    pub fn empty() -> Sandbox {
        let root = tempfile::tempdir().unwrap();
        let [home, folder, jupyter] =
            ["caché dir", "my wörk", "jupyter däta"].map(|name| root.path().join(name));
        fs::create_dir(&folder).unwrap();
        Sandbox { root, program: env!("CARGO_BIN_EXE_mexlab").into(), home, folder, jupyter }
    }

    /// With the shared cache, for a test that does it no harm.
    pub fn shared() -> Sandbox {
        Sandbox { home: shared_home().to_owned(), ..Sandbox::empty() }
    }

    /// With a copy of the shared cache.
    pub fn copied() -> Sandbox {
        let sandbox = Sandbox::empty();
        fs::create_dir(&sandbox.home).unwrap();
        // The other parts change while kernels run, and are made again in a moment.
        let parts = ["build", "evcxr", "facade", "python", "settings", "source"]
            .map(|part| shared_home().join(part));
        succeed(Command::new("cp").arg("-a").args(parts).arg(&sandbox.home));
        sandbox
    }

    pub fn mexlab(&self, args: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        command.args(args).current_dir(&self.folder).env("TMPDIR", self.root.path());
        command.env("MEXLAB_HOME", &self.home).env("JUPYTER_DATA_DIR", &self.jupyter);
        command
    }

    /// Writes a notebook of code cells.
    pub fn notebook(&self, name: &str, cells: &[&str]) {
        let cell =
            |source| json!({"cell_type": "code", "source": source, "metadata": {}, "outputs": []});
        let cells: Vec<Value> = cells.iter().map(cell).collect();
        let notebook = json!({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4});
        fs::write(self.folder.join(name), notebook.to_string()).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.join(name)).unwrap()
    }

    /// Starts `mexlab lab`, checks that it serves only its token's holder on loopback, and stops
    /// it.
    pub fn visit_lab(&self) {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let log = self.root.path().join("lab.log");
        let mut lab = self.mexlab(&["lab", "--no-browser", "--port", &port.to_string()]);
        let _lab = Job::start(lab.env("JUPYTER_TOKEN", "").stderr(File::create(&log).unwrap()));
        let printed = || fs::read_to_string(&log).unwrap();
        let address = format!("http://127.0.0.1:{port}/lab/tree/00-start.ipynb?token=");
        wait_until("JupyterLab prints its address", || printed().contains(&address));
        let token: String = printed()
            .split(&address)
            .nth(1)
            .unwrap()
            .chars()
            .take_while(char::is_ascii_hexdigit)
            .collect();
        wait_until("JupyterLab listens", || TcpStream::connect(("127.0.0.1", port)).is_ok());

        let send = |method: &str, path: &str| {
            let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
            let head = "Host: 127.0.0.1\r\nContent-Length: 0";
            write!(stream, "{method} {path} HTTP/1.0\r\n{head}\r\n\r\n").unwrap();
            let mut response = String::new();
            stream.read_to_string(&mut response).unwrap();
            response
        };
        let get = |path: &str| send("GET", path);
        assert!(get("/api/kernelspecs").starts_with("HTTP/1.1 403"));
        assert!(get(&format!("/api/kernelspecs?token={token}")).contains("Rust (mexlab)"));
        // A bar in a table's code has a backslash before it only in the source.
        for page in ["00-start", "figures", "claims"] {
            let page = get(&format!("/static/mexlab/manual/{page}.html"));
            assert!(page.contains("|") && !page.contains("\\|"), "{page}");
        }
        if cfg!(target_os = "linux") {
            let started = send("POST", &format!("/api/kernels?token={token}"));
            let started: Value = serde_json::from_str(started.lines().last().unwrap()).unwrap();
            let id = started["id"].as_str().unwrap();
            let name = format!("kernel-{id}-ipc-1");
            let files = || fs::read_to_string("/proc/net/unix").unwrap();
            wait_until("the kernel listens on a file", || files().contains(&name));
            send("DELETE", &format!("/api/kernels/{id}?token={token}"));

            let sockets = fs::read_to_string("/proc/net/tcp").unwrap();
            assert!(
                sockets.contains(&format!("0100007F:{port:04X} 00000000:0000 0A")),
                "{sockets}"
            );
        }
    }
}

/// A command in a process group of its own, all of which ends with this value.
pub struct Job(pub Child);

impl Job {
    pub fn start(command: &mut Command) -> Job {
        signals::in_foreground(command);
        Job(command.process_group(0).spawn().unwrap())
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        signal("KILL", &format!("-{}", self.0.id()));
        let _ = self.0.wait();
    }
}

/// Signals a process, or a group if the number is negative. False if there is none.
pub fn signal(name: &str, target: &str) -> bool {
    let sent = Command::new("sh").args(["-c", r#"kill -s "$0" -- "$1""#, name, target]).output();
    sent.unwrap().status.success()
}

pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(300), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

pub fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}\n{}", stderr(&output));
    output
}
