//! `mexlab render`: chooses and checks the notebooks, and leaves running them to `render.py`.

use super::home::{Home, Part};
use super::{Result, bundle, disk, hand_over, python, setup, spec};
use crate::Failure;
use itertools::Itertools;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// The notebooks to run [default: those in notebooks/, else the bundled ones]
    #[arg(value_name = "NOTEBOOK")]
    notebooks: Vec<PathBuf>,
    /// Where to write NAME.ipynb and NAME.html
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
    /// Also fail if a text or table stored in a notebook differs from the fresh run
    #[arg(long)]
    check: bool,
}

pub fn run(home: &Home, args: &Args) -> Result<()> {
    let mut notebooks = args.notebooks.clone();
    if notebooks.is_empty() {
        notebooks = disk::entries(Path::new("notebooks"));
        notebooks.retain(|path| disk::name(path).ends_with(".ipynb") && !disk::name(path).starts_with('.'));
    }
    // Bad input is reported before a set-up that may take minutes.
    notebooks.iter().try_for_each(|path| check_readable(path))?;
    if let Some(twin) = notebooks.iter().duplicates_by(|path| path.file_stem()).next() {
        return Err(Failure::BadInput(format!(
            "two notebooks are named {}, and one would overwrite the other; render them to different folders",
            disk::name(twin)
        )));
    }
    disk::require_writable(&args.out)?;
    setup::ensure(home)?;
    spec::register_if_missing(home);

    let mut script = python::command(home);
    script.arg(python::script(home, "render.py")).arg("--out").arg(Path::new(".").join(&args.out));
    if args.check {
        script.arg("--check");
    }
    if notebooks.is_empty() {
        notebooks = unpack_bundled(home)?;
        // What their cells save belongs with the results, not in the cache.
        script.arg("--run-in-out");
    }
    hand_over(script.arg("--").args(notebooks))
}

fn check_readable(path: &Path) -> Result<()> {
    let bad = |problem: String| Failure::BadInput(format!("cannot read {}: {problem}", path.display()));
    let bytes = fs::read(path).map_err(|cause| bad(cause.to_string()))?;
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let notebook: Value =
        serde_json::from_slice(json).map_err(|cause| bad(format!("a notebook is JSON, but: {cause}")))?;
    if !notebook["cells"].is_array() || notebook["nbformat"] != 4 {
        return Err(bad("it is not a Jupyter notebook of format 4".into()));
    }
    match notebook["metadata"]["kernelspec"]["language"].as_str() {
        Some(language) if !language.eq_ignore_ascii_case("rust") => {
            Err(bad(format!("its language is {language:?}, and mexlab runs Rust notebooks")))
        }
        _ => Ok(()),
    }
}

fn unpack_bundled(home: &Home) -> Result<Vec<PathBuf>> {
    let folder = home.path(Part::Jupyter).join("bundled");
    let unpack = |(name, contents)| disk::update(&folder.join(name), contents).map(|()| folder.join(name));
    bundle::notebooks().map(unpack).collect()
}
