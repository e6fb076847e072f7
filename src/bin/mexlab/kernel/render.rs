//! `mexlab render`: chooses and checks the notebooks, and leaves running them to `render.py`.

use super::home::{Home, Part};
use super::{Result, bundle, disk, hand_over, python, setup, spec};
use crate::Failure;
use crate::files::Force;
use itertools::Itertools;
use mexlab::file::Folder;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};

/// Each kernel takes about a gigabyte, so more cores than this are used only if asked for.
const MOST_JOBS: usize = 4;
const INDEX: &str = "index.html";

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
    /// Fail a notebook if one cell takes longer than this; 0 sets no limit
    #[arg(long, value_name = "S", default_value_t = 3600)]
    cell_seconds: u32,
    /// Run so many notebooks side by side [default: one a core for the bundled ones, and else 1,
    /// since one of yours may read what another writes]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    #[command(flatten)]
    force: Force,
}

pub fn run(home: &Home, args: &Args) -> Result<()> {
    let mut notebooks = args.notebooks.clone();
    if notebooks.is_empty() {
        notebooks = disk::entries(Path::new("notebooks"));
        notebooks.retain(|path| {
            disk::name(path).ends_with(".ipynb") && !disk::name(path).starts_with('.')
        });
    }
    // Bad input is reported before a set-up that may take minutes.
    let contents: Vec<Value> = notebooks.iter().map(|path| read(path)).try_collect()?;
    if let Some(twin) = notebooks.iter().duplicates_by(|path| path.file_stem()).next() {
        return Err(Failure::BadInput(format!(
            "two notebooks are named {}, and one would overwrite the other; render them to \
             different folders",
            disk::name(twin)
        )));
    }
    let folder = Folder::open(&args.out, "render")?;
    let names = result_names(&notebooks);
    args.force.run(|| names.iter().try_for_each(|name| folder.admit(name)))?;
    disk::require_writable(&args.out)?;
    setup::ensure(home)?;
    spec::register_if_missing(home);

    let mut script = python::front_end(home)?;
    script.arg(python::script(home, "render.py")).arg("--out").arg(Path::new(".").join(&args.out));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let jobs = args
        .jobs
        .map_or(if are_all_bundled(&contents) { cores.min(MOST_JOBS) } else { 1 }, usize::from);
    script.arg(format!("--jobs={jobs}")).arg(format!("--cell-seconds={}", args.cell_seconds));
    script.arg("--ledger").arg(Path::new(".").join(folder.ledger()));
    // Neither a notebook called `index` nor a page of the user's own is written over.
    if !names.iter().any(|name| name == INDEX) && folder.admit(INDEX).is_ok() {
        script.arg("--index");
    }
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

/// The files that these notebooks give, or else the bundled ones.
fn result_names(notebooks: &[PathBuf]) -> Vec<String> {
    let mut sources = notebooks.iter().map(PathBuf::as_path).collect_vec();
    if sources.is_empty() {
        sources.extend(bundle::notebooks().map(|(name, _)| Path::new(name)));
    }
    let stems = sources.into_iter().map(|path| path.file_stem().unwrap_or_default().display());
    stems.flat_map(|stem| [format!("{stem}.ipynb"), format!("{stem}.html")]).collect()
}

fn are_all_bundled(notebooks: &[Value]) -> bool {
    let sources = |notebook: &Value| {
        let cells = notebook["cells"].as_array().into_iter().flatten();
        cells.map(|cell| cell["source"].clone()).collect_vec()
    };
    let bundled =
        bundle::notebooks().filter_map(|(_, contents)| serde_json::from_slice(contents).ok());
    let bundled = bundled.map(|notebook| sources(&notebook)).collect_vec();
    notebooks.iter().all(|notebook| bundled.contains(&sources(notebook)))
}

fn read(path: &Path) -> Result<Value> {
    let bad =
        |problem: String| Failure::BadInput(format!("cannot read {}: {problem}", path.display()));
    let bytes = fs::read(path).map_err(|cause| bad(cause.to_string()))?;
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let notebook: Value = serde_json::from_slice(json)
        .map_err(|cause| bad(format!("a notebook is JSON, but: {cause}")))?;
    if !notebook["cells"].is_array() || notebook["nbformat"] != 4 {
        return Err(bad("it is not a Jupyter notebook of format 4".into()));
    }
    match notebook["metadata"]["kernelspec"]["language"].as_str() {
        Some(language) if !language.eq_ignore_ascii_case("rust") => {
            Err(bad(format!("its language is {language:?}, and mexlab runs Rust notebooks")))
        }
        _ => Ok(notebook),
    }
}

fn unpack_bundled(home: &Home) -> Result<Vec<PathBuf>> {
    let folder = home.path(Part::Jupyter).join("bundled");
    let unpack =
        |(name, contents)| disk::update(&folder.join(name), contents).map(|()| folder.join(name));
    bundle::notebooks().map(unpack).collect()
}
