//! mexlab away from its checkout: installed from the archive, from git or from a wheel, and as a
//! dependency.
#![cfg(all(unix, feature = "cli"))]

#[path = "common/manual.rs"]
mod examples;
#[expect(dead_code, reason = "the kernel's tests use the rest")]
#[path = "kernel/sandbox.rs"]
mod sandbox;

use sandbox::{Sandbox, succeed};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, Once};

const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");

/// The tests share a target folder and the archive's folder, so they take turns.
static TURN: Mutex<()> = Mutex::new(());

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// Makes the release builds of a command unoptimised, and lets them share what is built already.
fn with_quick_builds(command: &mut Command) -> &mut Command {
    command.env("CARGO_TARGET_DIR", scratch("installs")).env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")
}

/// Unpacks `cargo package`'s archive. Its place and its files' dates are the same in each test of a
/// run, so that it is compiled once.
fn unpack() -> PathBuf {
    static PACKED: Once = Once::new();
    let name = concat!("mexlab-", env!("CARGO_PKG_VERSION"));
    let archive = scratch("installs/package").join(format!("{name}.crate"));
    PACKED.call_once(|| {
        let mut cargo = Command::new("cargo");
        cargo.args(["package", "--no-verify", "--allow-dirty", "--locked"]).current_dir(PACKAGE);
        succeed(with_quick_builds(&mut cargo));
    });
    let _ = fs::remove_dir_all(scratch(name));
    succeed(Command::new("tar").arg("-xzf").arg(&archive).current_dir(scratch("")));
    // The dates in the archive are fixed, so cargo would take an earlier run's build as fresh.
    let mut find = Command::new("find");
    succeed(find.arg(scratch(name)).args(["-exec", "touch", "-r"]).arg(&archive).args(["{}", "+"]));
    scratch(name)
}

fn install(sandbox: &mut Sandbox, source: &[&str]) {
    let root = sandbox.root.path();
    let mut cargo = Command::new("cargo");
    cargo.args(["install", "--locked"]).args(source).arg("--root").arg(root).current_dir(root);
    succeed(with_quick_builds(&mut cargo));
    sandbox.program = root.join("bin/mexlab");
}

fn commands_work(sandbox: &Sandbox) {
    succeed(&mut sandbox.mexlab(&["prove", "wythoff:a=2+misere", "--certificate", "proof.json"]));
    let verified = succeed(&mut sandbox.mexlab(&["verify", "proof.json"])).stdout;
    assert!(String::from_utf8(verified).unwrap().contains("An automaton of 10 states"));
    succeed(&mut sandbox.mexlab(&["article"]));
    assert!(sandbox.read("out/wythoff-pairs.csv").contains("6,9,15"));
    sandbox.visit_lab();
    assert_eq!(
        notebooks(&sandbox.folder.join("notebooks")),
        notebooks(&Path::new(PACKAGE).join("notebooks"))
    );
}

fn notebooks(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = names.filter(|name| name.ends_with(".ipynb")).collect();
    names.sort();
    names
}

#[test]
#[ignore = "builds the command again, and needs the kernel"]
fn the_archive_installs_and_works_away_from_the_checkout() {
    let _turn = TURN.lock();
    let mut sandbox = Sandbox::copied();
    let unpacked = unpack();
    install(&mut sandbox, &["--path", unpacked.to_str().unwrap()]);
    fs::remove_dir_all(unpacked).unwrap();
    // The archive has a rewritten manifest, so the kernel builds the library once more.
    succeed(&mut sandbox.mexlab(&["setup"]));

    // With no notebooks/ here, the bundled ones run. The first shows that they can.
    let first =
        notebooks(&Path::new(PACKAGE).join("notebooks")).remove(0).replace(".ipynb", ".html");
    let mut render = sandbox::Job::start(&mut sandbox.mexlab(&["render"]));
    let page = sandbox.folder.join("out").join(first);
    sandbox::wait_until("a page is written", || {
        page.exists() || render.0.try_wait().unwrap().is_some()
    });
    drop(render);
    assert!(fs::read_to_string(page).unwrap().contains("<table"));
    commands_work(&sandbox);
}

#[test]
#[ignore = "builds the command again, and needs the kernel"]
fn a_git_install_works_away_from_the_checkout() {
    let _turn = TURN.lock();
    let mut sandbox = Sandbox::copied();
    // One fixed place, since cargo keeps a database for each address that it has installed from.
    let clone = scratch("clone");
    let _ = fs::remove_dir_all(&clone);
    succeed(Command::new("git").args(["clone", "--quiet", PACKAGE]).arg(&clone));
    // cargo never looks for changes in a git checkout, so each commit gets its own files in the
    // target folder.
    let commit =
        succeed(Command::new("git").args(["rev-parse", "HEAD"]).current_dir(&clone)).stdout;
    let number = u32::from_str_radix(str::from_utf8(&commit[..6]).unwrap(), 16).unwrap();
    let apart = format!("profile.release.package.mexlab.codegen-units={}", 1000 + number);
    install(&mut sandbox, &["--git", &format!("file://{}", clone.display()), "--config", &apart]);
    fs::remove_dir_all(clone).unwrap();

    sandbox.notebook("a.ipynb", &["Queen::wythoff(1)?.pairs(7)?.frame()?"]);
    succeed(&mut sandbox.mexlab(&["render", "a.ipynb"]));
    assert!(sandbox.read("out/a.ipynb").contains("<table"));
    commands_work(&sandbox);
}

#[test]
#[ignore = "builds the command again, and downloads maturin and pandas"]
fn a_wheel_gives_a_table_a_figure_and_a_proof_with_no_rust() {
    let _turn = TURN.lock();
    let mut page = examples::examples();
    page.retain(|example| example.page == "docs/python.md");
    let [build, questions, program] = &page[..] else { panic!("the page has other examples") };
    assert_eq!(program.language, "python");

    let unpacked = unpack();
    let mut bash = Command::new("bash");
    succeed(with_quick_builds(bash.args(["-ec", &build.code]).current_dir(&unpacked)));
    let sandbox = Sandbox::empty();
    succeed(Command::new("cp").arg("-r").arg(unpacked.join("out/.")).arg(&sandbox.folder));
    fs::remove_dir_all(unpacked).unwrap();

    // The co-author's PATH has Python and nothing else.
    let python = succeed(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]));
    let programs = sandbox.root.path().join("programs");
    fs::create_dir(&programs).unwrap();
    let python = str::from_utf8(&python.stdout).unwrap().trim_end();
    std::os::unix::fs::symlink(python, programs.join("python3")).unwrap();

    fs::write(sandbox.folder.join("read.py"), &program.code).unwrap();
    let script = format!("{}\npython read.py", questions.code);
    let mut bash = Command::new("/bin/bash");
    bash.args(["-ec", &script]).env("PATH", programs).current_dir(&sandbox.folder);
    let printed = String::from_utf8(succeed(&mut bash).stdout).unwrap();
    // The pairs for a = 2 are (⌊n√2⌋, ⌊n√2⌋ + 2n).
    assert!(sandbox.read("pairs.csv").ends_with("9,12,30\n"));
    assert!(fs::read(sandbox.folder.join("board.pdf")).unwrap().starts_with(b"%PDF"));
    assert!(printed.contains("Proved") && printed.ends_with("True\n"), "{printed}");
}

#[test]
#[ignore = "builds the library and polars again"]
fn a_dependent_crate_builds_with_and_without_polars() {
    let _turn = TURN.lock();
    let sandbox = Sandbox::empty();
    let unpacked = unpack();
    let manifest = format!(
        "[package]\nname = \"user\"\nedition = \"2024\"\n[[bin]]\nname = \"user\"\npath = \
         \"main.rs\"\n[features]\nframes = [\"mexlab/polars\"]\n[dependencies]\nmexlab = {{ \
         path = {unpacked:?}, default-features = false }}\n"
    );
    let program = r#"use mexlab::prelude::*;
        fn main() -> mexlab::Result<()> {
            let pairs = Queen::wythoff(1)?.pairs(7)?;
            print!("{}", pairs.len());
            #[cfg(feature = "frames")]
            print!(" {}", pairs.frame()?.height());
            Ok(())
        }"#;
    fs::write(sandbox.folder.join("Cargo.toml"), manifest).unwrap();
    fs::write(sandbox.folder.join("main.rs"), program).unwrap();
    fs::copy(unpacked.join("Cargo.lock"), sandbox.folder.join("Cargo.lock")).unwrap();

    for (features, printed) in [("frames", "7 7"), ("", "7")] {
        let mut cargo = Command::new("cargo");
        cargo.args(["run", "--release", "--features", features]).current_dir(&sandbox.folder);
        with_quick_builds(&mut cargo);
        assert_eq!(String::from_utf8(succeed(&mut cargo).stdout).unwrap(), printed);
    }
}
