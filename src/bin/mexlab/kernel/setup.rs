//! `mexlab setup`. A step stamps its folder last, and is skipped while that holds.

use super::home::{Home, Part};
use super::step::Steps;
use super::toolchain::{TESTED, Toolchain, codegen_units};
use super::{Result, disk, library, note, python, say, self_test, spec};
use crate::Failure;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

pub const EVCXR: &str = "evcxr_jupyter@0.22.0";
/// With this, evcxr can listen on a file in a private folder, and needs no port.
const EVCXR_FEATURE: &str = "--features=zeromq/ipc-transport";
const EVCXR_PROFILE: &str = include_str!("evcxr-profile.toml");

#[derive(clap::Args)]
pub struct Args {
    /// Build polars with these features as well, such as parquet,json. They stay until you give
    /// another list, which may be ''
    #[arg(long, value_name = "LIST", value_parser = feature_list)]
    polars_features: Option<String>,
}

fn feature_list(list: &str) -> std::result::Result<String, String> {
    match list.chars().find(|sign| !sign.is_ascii_alphanumeric() && !"-_, ".contains(*sign)) {
        Some(sign) => {
            Err(format!("no feature has {sign:?} in its name; write a list like parquet,json"))
        }
        None => Ok(list.into()),
    }
}

pub fn run(home: &Home, args: &Args) -> Result<()> {
    if let Some(list) = &args.polars_features {
        change_features(home, list)?;
    }
    let tested = build_and_test(home)?;
    let registered = spec::register(home)?;
    tested.map_err(|fault| Failure::Failed(self_test::advice(&fault)))?;
    say(&format!("The kernel `mexlab` is ready, and registered in {}", registered.display()))
}

/// Does whatever is missing or stale. A kernel that fails its self-test may still run other cells.
pub fn ensure(home: &Home) -> Result<()> {
    if let Err(fault) = build_and_test(home)? {
        note(&format!("Warning: {}", self_test::advice(&fault)));
    }
    Ok(())
}

/// A list that does not build is taken back, so that the kernel still starts.
fn change_features(home: &Home, list: &str) -> Result<()> {
    let features: Vec<String> =
        list.split([',', ' ']).filter(|name| !name.is_empty()).map(String::from).collect();
    let (steps, earlier) = (Steps::begin(home)?, library::polars_features(home));
    library::set_polars_features(home, &features)?;
    build(home, &steps).map(drop).or_else(|failure| {
        library::set_polars_features(home, &earlier)?;
        Err(Failure::Failed(format!("the features of polars stay as they were, since {failure}")))
    })
}

/// The inner error is that of the self-test.
fn build_and_test(home: &Home) -> Result<self_test::Outcome> {
    // The test starts a kernel, which needs the lock that the steps hold.
    let toolchain = build(home, &Steps::begin(home)?)?;
    let Err(fault) = self_test::ensure(home, &toolchain)? else { return Ok(Ok(())) };
    if !toolchain.can_fall_back() {
        return Ok(Err(fault));
    }
    let steps = Steps::begin(home)?;
    let reason = format!("fails its self-test with Rust {}: {fault}", toolchain.release);
    if let Err(failure) = fall_back(home, &toolchain, &steps, &reason) {
        return Ok(Err(format!("{fault}; and {failure}")));
    }
    let toolchain = build(home, &steps)?;
    drop(steps);
    self_test::ensure(home, &toolchain)
}

fn fall_back(home: &Home, toolchain: &Toolchain, steps: &Steps, reason: &str) -> Result<()> {
    note(&format!(
        "The kernel {reason}\n\
         It falls back on Rust {TESTED}, with which it is tested. Your own Rust stays as it is."
    ));
    toolchain.fall_back(home, steps)
}

/// Tests a kernel that another front end starts after a change of Rust, as `setup` would.
pub fn ensure_tested(home: &Home) -> Result<()> {
    let toolchain = Toolchain::find(home)?;
    if self_test::is_running() || self_test::has_passed(home, &toolchain) {
        return Ok(());
    }
    if toolchain.can_fall_back() { ensure(home) } else { Ok(()) }
}

fn build(home: &Home, steps: &Steps) -> Result<Toolchain> {
    // A missing tool is reported before anything slow starts.
    let toolchain = Toolchain::find(home)?;
    toolchain.require_linker(home)?;
    // The launcher goes first: an older one would rebuild the library from its own source.
    copy_launcher(home)?;
    let toolchain = ensure_kernel(home, toolchain, steps)?;
    spec::write_private(home)?;
    Ok(toolchain)
}

/// The steps that a kernel cannot start without. The result is the toolchain that has built it.
pub fn ensure_kernel(home: &Home, toolchain: Toolchain, steps: &Steps) -> Result<Toolchain> {
    let Err(failure) = build_parts(home, &toolchain, steps) else { return Ok(toolchain) };
    // A lack of network or of disk is no fault of the compiler's.
    if !steps.has_compile_error() || !toolchain.can_fall_back() {
        return Err(failure);
    }
    let reason = format!("does not build with Rust {}: {failure}", toolchain.release);
    fall_back(home, &toolchain, steps, &reason)?;
    let tested = Toolchain::find(home)?;
    build_parts(home, &tested, steps)?;
    Ok(tested)
}

fn build_parts(home: &Home, toolchain: &Toolchain, steps: &Steps) -> Result<()> {
    let base = python::base_if_needed(home)?;
    steps.together(&[
        &|| python::ensure(home, base.as_deref(), steps),
        &|| library::ensure(home, toolchain, steps),
        &|| ensure_evcxr(home, toolchain, steps),
    ])
}

pub fn evcxr(home: &Home) -> PathBuf {
    home.path(Part::Evcxr).join(format!("bin/evcxr_jupyter{EXE_SUFFIX}"))
}

pub fn launcher(home: &Home) -> PathBuf {
    home.path(Part::Launcher).join(format!("mexlab{EXE_SUFFIX}"))
}

fn ensure_evcxr(home: &Home, toolchain: &Toolchain, steps: &Steps) -> Result<()> {
    let stamp = format!("{EVCXR} {EVCXR_FEATURE}");
    if home.is_stamped(Part::Evcxr, &stamp) && evcxr(home).is_file() {
        return Ok(());
    }
    home.unstamp(Part::Evcxr)?;
    let root = home.path(Part::Evcxr);
    // The build folder outlives an interruption, so that the next run goes on from there.
    let build = root.join("build");
    let profile = root.join("profile.toml");
    disk::update(&profile, EVCXR_PROFILE)?;
    let mut cargo = toolchain.command("cargo");
    cargo.args(["install", "--locked", "--force", EVCXR, EVCXR_FEATURE, "--root"]).arg(&root);
    cargo
        .arg("--target-dir")
        .arg(&build)
        .args(toolchain.release_flags(&profile))
        .current_dir(&root);
    cargo.arg(format!("--config=profile.release.codegen-units={}", codegen_units()));
    // evcxr never recovers from a panic of its own, and each cell catches its panics itself.
    cargo.arg("--config=profile.release.panic='abort'");
    steps.run(
        "evcxr",
        "Building evcxr, the Rust kernel (once; about 13 minutes in all on two cores)",
        &mut cargo,
    )?;
    home.stamp(Part::Evcxr, &stamp)?;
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
