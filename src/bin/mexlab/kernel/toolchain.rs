//! The user's Rust toolchain, and a clean environment to run it in.

use super::home::{Home, Part};
use super::step::Steps;
use super::{Result, disk};
use crate::Failure;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Settings that `cargo run` or a user's shell passes down, and that would redirect or redo our
/// builds.
const INHERITED: [&str; 13] = [
    "CARGO_BUILD_BUILD_DIR",
    "CARGO_BUILD_RUSTFLAGS",
    "CARGO_BUILD_TARGET",
    "CARGO_ENCODED_RUSTFLAGS",
    "CARGO_INCREMENTAL",
    "CARGO_MANIFEST_",
    "CARGO_PKG_",
    "CARGO_PROFILE_",
    "CARGO_TARGET_DIR",
    "EVCXR_",
    "OUT_DIR",
    "RUSTC_WORKSPACE_WRAPPER",
    "RUSTFLAGS",
];

/// The release that the kernel is tested with, and falls back on.
pub const TESTED: &str = "1.95.0";

/// On the command line these outrank a `[profile.release]` in the user's own cargo settings.
const RELEASE_SETTINGS: [&str; 7] = [
    "codegen-units=16",
    "debug=false",
    "debug-assertions=false",
    "incremental=false",
    "lto=false",
    "overflow-checks=false",
    "panic='unwind'",
];

/// Into how many parts a large optimised crate is split. One part is a third less work, which more
/// parts win back only on spare cores.
pub fn codegen_units() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    if cores <= 4 { 1 } else { 16 }
}

pub struct Toolchain {
    /// All of `rustc -vV`. Compiled code is only good for the very same compiler.
    pub version: String,
    pub host: String,
    pub release: String,
    /// The release of the user's own Rust, if the kernel has fallen back from it.
    pub replaces: Option<String>,
    sysroot: PathBuf,
}

impl Toolchain {
    /// The user's toolchain, unless the kernel has fallen back from that very compiler.
    pub fn find(home: &Home) -> Result<Toolchain> {
        let own = Toolchain::at(home, Path::new(""))?;
        if !disk::holds(&fallback_file(home), &own.version) {
            return Ok(own);
        }
        match tested_folder() {
            Some(folder) => {
                Ok(Toolchain { replaces: Some(own.release), ..Toolchain::at(home, &folder)? })
            }
            None => Ok(own),
        }
    }

    pub fn can_fall_back(&self) -> bool {
        self.release != TESTED && answer(clean_command("rustup").arg("--version")).is_some()
    }

    /// Installs the tested Rust beside the user's. Only the kernel uses it, and only until theirs
    /// changes.
    pub fn fall_back(&self, home: &Home, steps: &Steps) -> Result<()> {
        // rustup may replace a toolchain that is there already, while other programs use it.
        if tested_folder().is_none() {
            let mut rustup = clean_command("rustup");
            rustup.args([
                "toolchain",
                "install",
                TESTED,
                "--no-self-update",
                "--profile",
                "minimal",
            ]);
            steps.run(
                "rustup",
                &format!("Installing Rust {TESTED}"),
                rustup.current_dir(home.root()),
            )?;
        }
        disk::update(&fallback_file(home), &self.version)
    }

    /// The toolchain whose programs are in a folder, or on the PATH if that is empty.
    fn at(home: &Home, folder: &Path) -> Result<Toolchain> {
        // Asking from the cache keeps a `rust-toolchain.toml` beside a notebook from choosing.
        let neutral = home.root().ancestors().find(|folder| folder.is_dir()).unwrap_or(home.root());
        let ask = |program: &str, args: &[&str]| {
            answer(clean_command(folder.join(program)).args(args).current_dir(neutral)).ok_or_else(
                || {
                    Failure::Failed(format!(
                        "the kernel needs Rust, but `{program}` does not run; install it from \
                     https://rustup.rs"
                    ))
                },
            )
        };
        let version = ask("rustc", &["-vV"])?;
        ask("cargo", &["-V"])?;
        let field =
            |name| version.lines().find_map(|line| line.strip_prefix(name)).unwrap_or_default();
        let (release, needed) = (field("release: "), env!("CARGO_PKG_RUST_VERSION"));
        if numbers(release) < numbers(needed) {
            return Err(Failure::Failed(format!(
                "the kernel needs Rust {needed} or later, but found {release}; run `rustup update`"
            )));
        }
        let sysroot = ask("rustc", &["--print", "sysroot"])?.into();
        let (host, release) = (field("host: ").to_owned(), release.to_owned());
        Ok(Toolchain { host, release, replaces: None, version, sysroot })
    }

    /// A command that uses this toolchain, whichever folder it runs in.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = clean_command(program);
        command.env("RUSTUP_TOOLCHAIN", &self.sysroot).env_remove("CARGO");
        // The user's own Rust may not be rustup's, and then it would not pass the call on.
        if self.replaces.is_some() {
            command.env("PATH", search_path(Some(self.sysroot.join("bin"))));
        }
        command
    }

    /// What makes cargo build for this machine with our profile, whatever the user's settings say.
    pub fn release_flags(&self, profile: &Path) -> Vec<OsString> {
        let mut flags =
            vec!["--target".into(), (&self.host).into(), "--config".into(), profile.into()];
        let mut settings = RELEASE_SETTINGS.to_vec();
        if cfg!(target_os = "macos") {
            // Its loader rejects some libraries that rustc has stripped.
            settings.push("strip=false");
        }
        flags.extend(
            settings.iter().map(|setting| format!("--config=profile.release.{setting}").into()),
        );
        flags
    }

    /// Where the standard library's shared object is.
    pub fn library_folder(&self) -> PathBuf {
        self.sysroot.join("lib/rustlib").join(&self.host).join("lib")
    }

    /// Links an empty program, since only rustc knows which linker it would call.
    pub fn require_linker(&self, home: &Home) -> Result<()> {
        let folder = home.path(Part::Logs).join("linker-check");
        disk::update(&folder.join("main.rs"), "fn main() {}")?;
        let mut rustc = self.command("rustc");
        let output = rustc.args(["-Cprefer-dynamic", "main.rs"]).current_dir(&folder).output();
        disk::remove(&folder)?;
        let output = output.map_err(disk::cannot("run", Path::new("rustc")))?;
        if output.status.success() {
            return Ok(());
        }
        let stderr = String::from_utf8_lossy(&output.stderr);
        Err(Failure::Failed(format!(
            "the kernel needs a C linker, but rustc says \"{}\"; install one with \
             `apt install build-essential`, `dnf install gcc` or `xcode-select --install`",
            stderr.lines().next().unwrap_or_default().trim_start_matches("error: ")
        )))
    }

    /// The standard library's source, from which evcxr works out the types of variables.
    pub fn ensure_source(&self, home: &Home, steps: &Steps) -> Result<PathBuf> {
        let usual = self.sysroot.join("lib/rustlib/src/rust/library");
        let mut known =
            [usual.clone()].into_iter().chain(env::var_os("RUST_SRC_PATH").map(PathBuf::from));
        if let Some(folder) = known.find(|folder| folder.join("core").is_dir()) {
            return Ok(folder);
        }
        let mut rustup = clean_command("rustup");
        rustup.args(["component", "add", "rust-src"]).current_dir(home.root());
        if self.replaces.is_some() {
            rustup.args(["--toolchain", TESTED]);
        }
        steps
            .run("rust-src", "Adding the standard library's source", &mut rustup)
            .map(|()| usual)
            .map_err(|failure| {
                Failure::Failed(format!(
                    "the kernel needs the standard library's source; run `rustup component add \
                     rust-src`, or install your system's rust-src package ({failure})"
                ))
            })
    }
}

fn clean_command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for (name, _) in env::vars_os() {
        if INHERITED.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            command.env_remove(name);
        }
    }
    command.env("PATH", search_path(None));
    command
}

/// A front end started from the desktop often lacks the shell's PATH, so cargo's folder is added.
fn search_path(first: Option<PathBuf>) -> OsString {
    let cargo_home = env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(dirs::home_dir()?.join(".cargo")));
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = first
        .into_iter()
        .chain(env::split_paths(&path))
        .chain(cargo_home.map(|home| home.join("bin")));
    env::join_paths(folders).unwrap_or_else(|_| path.clone())
}

/// Where the tested Rust has its programs, if rustup has it.
fn tested_folder() -> Option<PathBuf> {
    let mut rustup = clean_command("rustup");
    let rustc = answer(
        rustup.args(["which", "--toolchain", TESTED, "rustc"]).env("RUSTUP_AUTO_INSTALL", "0"),
    )?;
    Some(Path::new(&rustc).parent()?.to_owned())
}

/// It holds the version of the compiler that failed the self-test.
fn fallback_file(home: &Home) -> PathBuf {
    home.path(Part::Settings).join("replaced-compiler")
}

/// What a command prints, if it runs and succeeds.
pub fn answer(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// The leading numbers of a version, for comparing.
pub fn numbers(version: &str) -> Vec<u32> {
    version.split(['.', '-']).map_while(|part| part.parse().ok()).collect()
}
