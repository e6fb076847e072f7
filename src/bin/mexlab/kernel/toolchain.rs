//! The user's Rust toolchain, and a clean environment to run it in.

use super::home::{Home, Part};
use super::step::Steps;
use super::{Result, disk};
use crate::Failure;
use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Settings that `cargo run` or a user's shell passes down, and that would redirect or redo our builds.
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

pub struct Toolchain {
    /// All of `rustc -vV`. Compiled code is only good for the very same compiler.
    pub version: String,
    pub host: String,
    sysroot: PathBuf,
}

impl Toolchain {
    pub fn find(home: &Home) -> Result<Toolchain> {
        // Asking from the cache keeps a `rust-toolchain.toml` beside a notebook from choosing.
        let ask = |program: &str, args: &[&str]| {
            answer(clean_command(program).args(args).current_dir(home.root())).ok_or_else(|| {
                Failure::Failed(format!(
                    "the kernel needs Rust, but `{program}` does not run; install it from https://rustup.rs"
                ))
            })
        };
        let version = ask("rustc", &["-vV"])?;
        ask("cargo", &["-V"])?;
        let field = |name| version.lines().find_map(|line| line.strip_prefix(name)).unwrap_or_default();
        let (release, needed) = (field("release: "), env!("CARGO_PKG_RUST_VERSION"));
        if numbers(release) < numbers(needed) {
            return Err(Failure::Failed(format!(
                "the kernel needs Rust {needed} or later, but found {release}; run `rustup update`"
            )));
        }
        let sysroot = ask("rustc", &["--print", "sysroot"])?.into();
        Ok(Toolchain { host: field("host: ").to_owned(), version, sysroot })
    }

    /// A command that uses this toolchain, whichever folder it runs in.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = clean_command(program);
        command.env("RUSTUP_TOOLCHAIN", &self.sysroot).env_remove("CARGO");
        command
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
        let mut known = [usual.clone()].into_iter().chain(env::var_os("RUST_SRC_PATH").map(PathBuf::from));
        if let Some(folder) = known.find(|folder| folder.join("core").is_dir()) {
            return Ok(folder);
        }
        let mut rustup = clean_command("rustup");
        rustup.args(["component", "add", "rust-src"]).current_dir(home.root());
        steps.run("rust-src", "Adding the standard library's source", &mut rustup).map(|()| usual).map_err(
            |failure| {
                Failure::Failed(format!(
                    "the kernel needs the standard library's source; run `rustup component add rust-src`, \
                 or install your system's rust-src package ({failure})"
                ))
            },
        )
    }
}

fn clean_command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for (name, _) in env::vars_os() {
        if INHERITED.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            command.env_remove(name);
        }
    }
    // A front end started from the desktop often lacks the shell's PATH.
    let cargo_home =
        env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(dirs::home_dir()?.join(".cargo")));
    let path = env::var_os("PATH").unwrap_or_default();
    if let Ok(path) = env::join_paths(env::split_paths(&path).chain(cargo_home.map(|home| home.join("bin"))))
    {
        command.env("PATH", path);
    }
    command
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
