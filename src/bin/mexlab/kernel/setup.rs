//! `mexlab setup`: every step in order. A step stamps its folder last, and is skipped while that holds.

use super::home::{Home, Part};
use super::step::Steps;
use super::toolchain::Toolchain;
use super::{Result, disk, library, python, say, spec};
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

const EVCXR: &str = "evcxr_jupyter@0.22.0";
const EVCXR_PROFILE: &str = include_str!("evcxr-profile.toml");

pub fn run(home: &Home) -> Result<()> {
    ensure(home)?;
    let registered = spec::register(home)?;
    say(&format!("The kernel `mexlab` is ready, and registered in {}", registered.display()))
}

/// Does whatever is missing or stale.
pub fn ensure(home: &Home) -> Result<()> {
    let steps = Steps::begin(home)?;
    // A missing tool is reported before anything slow starts.
    let toolchain = Toolchain::find(home)?;
    toolchain.require_linker(home)?;
    python::ensure(home, &steps)?;
    // The launcher goes first: an older one would rebuild the library from its own source.
    copy_launcher(home)?;
    ensure_kernel(home, &toolchain, &steps)?;
    spec::write_private(home)
}

/// The steps that a kernel cannot start without.
pub fn ensure_kernel(home: &Home, toolchain: &Toolchain, steps: &Steps) -> Result<()> {
    library::ensure(home, toolchain, steps)?;
    ensure_evcxr(home, toolchain, steps)
}

pub fn evcxr(home: &Home) -> PathBuf {
    home.path(Part::Evcxr).join(format!("bin/evcxr_jupyter{EXE_SUFFIX}"))
}

pub fn launcher(home: &Home) -> PathBuf {
    home.path(Part::Launcher).join(format!("mexlab{EXE_SUFFIX}"))
}

fn ensure_evcxr(home: &Home, toolchain: &Toolchain, steps: &Steps) -> Result<()> {
    if home.is_stamped(Part::Evcxr, EVCXR) && evcxr(home).is_file() {
        return Ok(());
    }
    home.unstamp(Part::Evcxr)?;
    let root = home.path(Part::Evcxr);
    // The build folder outlives an interruption, so that the next run goes on from there.
    let build = root.join("build");
    let profile = root.join("profile.toml");
    disk::update(&profile, EVCXR_PROFILE)?;
    let mut cargo = toolchain.command("cargo");
    cargo.args(["install", "--locked", "--force", EVCXR, "--root"]).arg(&root);
    cargo.arg("--target-dir").arg(&build).arg("--config").arg(&profile).current_dir(&root);
    steps.run("evcxr", "Building evcxr, the Rust kernel (once; about 5 minutes on two cores)", &mut cargo)?;
    home.stamp(Part::Evcxr, EVCXR)?;
    disk::remove(&build)
}

/// Jupyter starts a copy of this program, which works on after a checkout is cleaned or deleted.
fn copy_launcher(home: &Home) -> Result<()> {
    let this = std::env::current_exe().map_err(disk::cannot("find", Path::new("this program")))?;
    let copy = launcher(home);
    if disk::holds(&copy, fs::read(&this).map_err(disk::cannot("read", &this))?) {
        return Ok(());
    }
    let draft = copy.with_extension("new");
    disk::remove(&draft)?;
    let copied = fs::copy(&this, &draft).and_then(|_| fs::rename(&draft, &copy));
    disk::remove(&draft)?;
    copied.map_err(disk::cannot("write", &copy))
}
