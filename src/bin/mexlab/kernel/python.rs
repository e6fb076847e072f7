//! The private Python environment that holds JupyterLab and nbconvert, and runs the relay.

use super::home::{Home, Part};
use super::step::Steps;
use super::toolchain::{answer, numbers};
use super::{Result, bundle, disk, own_folders};
use crate::Failure;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

const REQUIREMENTS: &str = include_str!("requirements.txt");
const OLDEST: &str = "3.9";

/// The system's Python, if the environment must be made from it.
pub fn base_if_needed(home: &Home) -> Result<Option<String>> {
    // An upgrade of the system's Python can take the interpreter or its packages away.
    let probe = "import importlib.util as u; assert u.find_spec('jupyterlab')";
    if home.is_stamped(Part::Python, REQUIREMENTS)
        && answer(command(home).args(["-I", "-c", probe])).is_some()
    {
        return Ok(None);
    }
    find().map(Some)
}

pub fn ensure(home: &Home, base: Option<&str>, steps: &Steps) -> Result<()> {
    if let Some(base) = base {
        install(home, base, steps)?;
    }
    bundle::SCRIPTS.iter().try_for_each(|(path, text)| {
        disk::update(&script(home, &disk::name(Path::new(path))), text)
    })
}

pub fn interpreter(home: &Home) -> PathBuf {
    home.path(Part::Python).join(if cfg!(windows) {
        "venv/Scripts/python.exe"
    } else {
        "venv/bin/python"
    })
}

pub fn script(home: &Home, name: &str) -> PathBuf {
    home.path(Part::Python).join("scripts").join(name)
}

/// The environment's interpreter. Jupyter's settings and data are private too, so that the user's
/// own neither change nor matter.
pub fn command(home: &Home) -> Command {
    let mut command = isolated(interpreter(home));
    let jupyter = home.path(Part::Jupyter);
    command.env("JUPYTER_DATA_DIR", &jupyter).env("JUPYTER_PATH", &jupyter);
    command.env("JUPYTER_CONFIG_DIR", jupyter.join("config")).env_remove("JUPYTER_CONFIG_PATH");
    command
}

/// The same, for a program that starts kernels. It puts their sockets into a private folder.
pub fn front_end(home: &Home) -> Result<Command> {
    let mut command = command(home);
    command.env("JUPYTER_RUNTIME_DIR", own_folders::for_sockets(home)?);
    Ok(command)
}

fn isolated(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.env_remove("PYTHONHOME").env_remove("PYTHONPATH").env("PYTHONUTF8", "1");
    command
}

fn install(home: &Home, base: &str, steps: &Steps) -> Result<()> {
    let mut python = isolated(base);
    let folder = home.path(Part::Python);
    // pip cannot mend an installation that was cut short.
    home.unstamp(Part::Python)?;
    home.empty(Part::Python)?;
    python.args(["-m", "venv", "venv"]).current_dir(&folder);
    steps.run("venv", "Creating a private Python environment", &mut python)?;

    disk::update(&folder.join("requirements.txt"), REQUIREMENTS)?;
    let mut pip = command(home);
    pip.args(["-m", "pip", "install", "--disable-pip-version-check", "--no-input", "--no-compile"]);
    // The newest release of a package may have no wheel for this machine, and would be compiled.
    pip.args(["--no-user", "--prefer-binary", "-r", "requirements.txt"]).current_dir(&folder);
    steps.run("pip", "Installing JupyterLab and nbconvert (once)", &mut pip)?;
    home.stamp(Part::Python, REQUIREMENTS)
}

fn find() -> Result<String> {
    let ask = |name: &str, code: &str| answer(isolated(name).args(["-I", "-c", code]));
    let mut problem = "none was found".to_owned();
    for name in ["python3", "python"] {
        let Some(version) = ask(name, "import platform; print(platform.python_version())") else {
            continue;
        };
        if numbers(&version) < numbers(OLDEST) {
            problem = format!("`{name}` is {version}");
        } else if let Some(program) =
            ask(name, "import ensurepip, sys, venv; print(sys.executable)")
        {
            return Ok(program);
        } else {
            problem = format!("`{name}` lacks its venv module");
        }
    }
    Err(Failure::Failed(format!(
        "notebooks need Python {OLDEST} or later, but {problem}; install it with \
         `apt install python3-venv`, `dnf install python3` or from https://www.python.org"
    )))
}
