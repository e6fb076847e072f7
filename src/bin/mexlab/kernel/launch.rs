//! `mexlab kernel`: prepares a slot and becomes evcxr.

use super::home::Home;
use super::slot::Slot;
use super::step::Steps;
use super::toolchain::Toolchain;
use super::{Result, disk, facade, hand_over, library, setup, stub};
use crate::Failure;
use serde_json::json;
use std::env;
use std::fs;
use std::path::Path;

/// evcxr pastes its output format into `send(&format!("…", &(value)))`. This one closes that call and
/// opens the macro of `last_value.rs`.
const LAST_VALUE: &str = r#"{0}", "")); drop(mexlab::show_last_value!(""#;
const PRELUDE: &str = include_str!("prelude.evcxr");
const LOADER_PATH: &str = if cfg!(windows) {
    "PATH"
} else if cfg!(target_os = "macos") {
    "DYLD_LIBRARY_PATH"
} else {
    "LD_LIBRARY_PATH"
};

pub fn run(home: &Home, connection_file: &Path) -> Result<()> {
    fs::File::open(connection_file)
        .map_err(|cause| Failure::BadInput(format!("cannot read {}: {cause}", connection_file.display())))?;
    // Before anything slow: once Jupyter is killed, this process no longer knows it as its parent.
    #[cfg(unix)]
    start_watchdog();
    let steps = Steps::begin(home)?;
    let toolchain = Toolchain::find(home)?;
    setup::ensure_kernel(home, &toolchain, &steps)?;
    let slot = Slot::take(home, &library::stamp(&toolchain))?;
    drop(steps);
    write_startup(home, &slot)?;

    let inherited = env::var_os(LOADER_PATH).unwrap_or_default();
    let inherited = env::split_paths(&inherited).filter(|folder| !folder.as_os_str().is_empty());
    let loader_path =
        env::join_paths([slot.library.clone(), toolchain.library_folder()].into_iter().chain(inherited))
            .map_err(|cause| Failure::Failed(format!("cannot set {LOADER_PATH}: {cause}")))?;

    let mut evcxr = toolchain.command(setup::evcxr(home));
    evcxr.arg("--control_file").arg(connection_file).env(LOADER_PATH, loader_path);
    evcxr.env("EVCXR_TMPDIR", &slot.work).env("EVCXR_CONFIG_DIR", &slot.config);
    // evcxr would otherwise "update" the user's own kernel named `rust`.
    evcxr.env("JUPYTER_PATH", &slot.config);
    // These two reach only the analyzer: builds get flags of their own.
    evcxr.env("RUSTFLAGS", format!("--cfg {}", facade::ANALYSIS));
    evcxr.env("RUST_SRC_PATH", facade::standard_library(home));
    // evcxr never reads its input, so that is where it can hold the lock until it ends.
    evcxr.stdin(slot.lock);
    hand_over(&mut evcxr)
}

fn write_startup(home: &Home, slot: &Slot) -> Result<()> {
    let shared = slot.library.join(library::file_name());
    let mut flags = vec![
        "-Cprefer-dynamic".to_owned(),
        format!("--extern={}={}", library::CRATE, shared.display()),
        format!("-Ldependency={}", slot.library.display()),
    ];
    flags.extend(stub::flags(&shared));
    let startup = format!(
        ":build_env CARGO_ENCODED_RUSTFLAGS={}\n:dep mexlab = {{ path = {} }}\n:fmt {LAST_VALUE}\n{PRELUDE}",
        flags.join("\x1f"),
        json!(facade::path(home).to_string_lossy()),
    );
    disk::update(&slot.config.join("init.evcxr"), &startup)?;

    // An `evcxr.toml` beside the notebook replaces `init.evcxr` with its dependencies and `prelude.rs`
    // with its prelude. Whichever file it leaves must do the whole job.
    let second = slot.config.join("prelude.rs");
    let Ok(settings) = fs::read_to_string("evcxr.toml") else { return disk::remove(&second) };
    let sets = |key| settings.lines().any(|line| line.trim_start_matches([' ', '\t', '[']).starts_with(key));
    match (sets("dependencies"), sets("prelude")) {
        (true, true) => Err(Failure::BadInput(
            "the evcxr.toml beside the notebook sets both dependencies and a prelude, which leaves evcxr \
             no way to load mexlab; move one of them into a cell"
                .into(),
        )),
        (true, false) => disk::update(&second, &startup),
        (false, _) => disk::remove(&second),
    }
}

/// evcxr outlives a killed Jupyter, and a busy cell outlives a killed evcxr. Jupyter gives each kernel
/// a process group of its own, so a small shell loop in that group can end all of it.
#[cfg(unix)]
fn start_watchdog() {
    use std::process::{Command, Stdio};
    const SCRIPT: &str = r#"while kill -0 "$1" && kill -0 "$2"; do sleep 1; done; kill -s KILL -- "-$1""#;
    let kernel = std::process::id().to_string();
    let parent = std::os::unix::process::parent_id().to_string();
    let jupyter = env::var("JPY_PARENT_PID").ok().filter(|pid| *pid == parent);
    let mut shell = Command::new("sh");
    shell.args(["-c", SCRIPT, "mexlab-watchdog", &kernel, jupyter.as_ref().unwrap_or(&kernel)]);
    // The kernel works without it.
    let _ = shell.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
}
