//! `mexlab kernel`: prepares a slot and becomes the relay, which starts evcxr.

use super::home::{Home, Part};
use super::slot::Slot;
use super::step::Steps;
use super::toolchain::{Toolchain, answer};
use super::{Result, compiler, disk, facade, hand_over, library, own_folders, python, setup};
use crate::Failure;
use serde_json::json;
use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// evcxr pastes its output format into `send(&format!("…", &(value)))`. This one closes that call
/// and opens the macro of `last_value.rs`.
const LAST_VALUE: &str = r#"{0}", "")); drop(mexlab::show_last_value!(""#;
const PRELUDE: &str = include_str!("prelude.evcxr");
/// Puts the shadow of the standard library in the place of [`empty_standard_library`].
const LINK_STANDARD: &str = r#"!ln -sfn "$MEXLAB_STANDARD_LIBRARY" "$RUST_SRC_PATH""#;
const LOADER_PATH: &str = if cfg!(windows) {
    "PATH"
} else if cfg!(target_os = "macos") {
    "DYLD_LIBRARY_PATH"
} else {
    "LD_LIBRARY_PATH"
};

pub fn run(home: &Home, connection_file: &Path) -> Result<()> {
    fs::File::open(connection_file).map_err(|cause| {
        Failure::BadInput(format!("cannot read {}: {cause}", connection_file.display()))
    })?;
    // Before anything slow: once Jupyter is killed, this process no longer knows it as its parent.
    #[cfg(unix)]
    start_watchdog();
    setup::ensure_tested(home)?;
    let steps = Steps::begin(home)?;
    let toolchain = setup::ensure_kernel(home, Toolchain::find(home)?, &steps)?;
    let slot = Slot::take(home, &library::stamp(home, &toolchain))?;
    let wrapper = link_compiler(&slot)?;
    drop(steps);
    write_startup(home, &slot, &wrapper)?;

    let inherited = env::var_os(LOADER_PATH).unwrap_or_default();
    let inherited = env::split_paths(&inherited).filter(|folder| !folder.as_os_str().is_empty());
    let loader_path = env::join_paths(
        [slot.library.clone(), toolchain.library_folder()].into_iter().chain(inherited),
    )
    .map_err(|cause| Failure::Failed(format!("cannot set {LOADER_PATH}: {cause}")))?;

    let mut relay = toolchain.command(python::interpreter(home));
    // These flags keep the user's Python settings out, and leave the cells' environment as it is.
    relay
        .args(["-E", "-s", "-X", "utf8"])
        .arg(python::script(home, "relay.py"))
        .arg(connection_file);
    relay.arg(setup::evcxr(home)).arg(slot.config.join("relay"));
    relay.arg(own_folders::for_sockets(home)?.join(format!("evcxr-{}", slot.number)));
    relay.arg(home.path(Part::Source).join("mexlab/src")).env(LOADER_PATH, loader_path);
    relay.env("MEXLAB_VERSION", env!("CARGO_PKG_VERSION"));
    relay.env("EVCXR_TMPDIR", &slot.work).env("EVCXR_CONFIG_DIR", &slot.config);
    // evcxr would otherwise "update" the user's own kernel named `rust`.
    relay.env("JUPYTER_PATH", &slot.config);
    // These two reach only the analyzer: builds get flags of their own.
    relay.env("RUSTFLAGS", format!("--cfg {}", facade::ANALYSIS));
    relay.env("RUST_SRC_PATH", empty_standard_library(&slot)?);
    relay.env("MEXLAB_STANDARD_LIBRARY", facade::standard_library(home));
    // Neither reads its input, so that is where they can hold the lock until they end.
    relay.stdin(slot.lock);
    hand_over(&mut relay)
}

/// A link to a standard library with nothing in it. evcxr analyses a cell of its own before it reads
/// our start-up file, and would spend seconds on source that it then has to read again.
fn empty_standard_library(slot: &Slot) -> Result<PathBuf> {
    let empty = slot.config.join("empty");
    for name in ["core", "alloc", "std"] {
        disk::update(&empty.join(name).join("src/lib.rs"), "")?;
    }
    let link = slot.config.join("standard");
    match answer(Command::new("ln").arg("-sfn").args([&empty, &link])) {
        Some(_) => Ok(link),
        None => Err(Failure::Failed(format!("`ln` cannot make the link {}", link.display()))),
    }
}

/// This program under the name by which it compiles cells. A link outlasts an upgrade.
fn link_compiler(slot: &Slot) -> Result<PathBuf> {
    let this = env::current_exe().map_err(disk::cannot("find", Path::new("this program")))?;
    let link = slot.library.join(format!("{}{}", compiler::NAME, env::consts::EXE_SUFFIX));
    disk::remove(&link)?;
    disk::link(&this, &link).map(|()| link)
}

fn write_startup(home: &Home, slot: &Slot, wrapper: &Path) -> Result<()> {
    let mut flags =
        vec!["-Cprefer-dynamic".to_owned(), format!("-Ldependency={}", slot.library.display())];
    flags.extend(library::extern_flags(&disk::entries(&slot.library)));
    let mut variables = vec![
        format!("CARGO_ENCODED_RUSTFLAGS={}", flags.join("\x1f")),
        format!("RUSTC_WORKSPACE_WRAPPER={}", wrapper.display()),
        // The user's own cargo settings must not turn a panic into the end of the kernel.
        "CARGO_PROFILE_DEV_PANIC=unwind".into(),
    ];
    if cfg!(target_os = "macos") {
        // Its loader rejects some libraries that rustc has stripped.
        variables.push("CARGO_PROFILE_DEV_STRIP=false".into());
    }
    let variables: String =
        variables.iter().map(|variable| format!(":build_env {variable}\n")).collect();
    // evcxr would choose mold if it is there, which the kernel is not tested with.
    let startup = format!(
        "{LINK_STANDARD}\n:linker system\n{variables}:dep mexlab = {{ path = {} }}\n:fmt {LAST_VALUE}\n{PRELUDE}",
        json!(facade::path(home).to_string_lossy()),
    );
    disk::update(&slot.config.join("init.evcxr"), &startup)?;

    // An `evcxr.toml` beside the notebook replaces `init.evcxr` with its dependencies and
    // `prelude.rs` with its prelude. Whichever file it leaves must do the whole job.
    let second = slot.config.join("prelude.rs");
    let Ok(settings) = fs::read_to_string("evcxr.toml") else { return disk::remove(&second) };
    let settings: toml::Table = settings.parse().map_err(|cause: toml::de::Error| {
        Failure::BadInput(format!(
            "the evcxr.toml beside the notebook is broken: {}",
            cause.message()
        ))
    })?;
    let has_dependencies = settings
        .get("dependencies")
        .and_then(toml::Value::as_table)
        .is_some_and(|all| !all.is_empty());
    let has_prelude = settings.get("evcxr").is_some_and(|own| own.get("prelude").is_some());
    match (has_dependencies, has_prelude) {
        (true, true) => Err(Failure::BadInput(
            "the evcxr.toml beside the notebook sets both dependencies and a prelude, which \
             leaves evcxr no way to load mexlab; move one of them into a cell"
                .into(),
        )),
        (true, false) => disk::update(&second, &startup),
        (false, _) => disk::remove(&second),
    }
}

/// evcxr outlives a killed relay, and a busy cell outlives a killed evcxr. Jupyter gives each
/// kernel a process group of its own, so a small shell loop in that group can end all of it.
#[cfg(unix)]
fn start_watchdog() {
    use std::process::Stdio;
    const SCRIPT: &str =
        r#"while kill -0 "$1" && kill -0 "$2"; do sleep 1; done; kill -s KILL -- "-$1""#;
    let kernel = std::process::id().to_string();
    let parent = std::os::unix::process::parent_id().to_string();
    let jupyter = env::var("JPY_PARENT_PID").ok().filter(|pid| *pid == parent);
    let mut shell = Command::new("sh");
    shell.args(["-c", SCRIPT, "mexlab-watchdog", &kernel, jupyter.as_ref().unwrap_or(&kernel)]);
    // The kernel works without it.
    let _ = shell.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
}
