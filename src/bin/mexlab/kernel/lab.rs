//! `mexlab lab`.

use super::home::{Home, Part};
use super::{Result, bundle, disk, hand_over, help, note, python, setup, spec};
use std::path::{Path, PathBuf};

/// JupyterLab would otherwise ask at each start whether it may fetch news, and would give up on a
/// completion after a second.
const DEFAULTS: &str = r#"{
  "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
  "@jupyterlab/completer-extension:manager": {"providerTimeout": 30000}
}"#;
const START_PAGE: &str = "00-start.ipynb";

#[derive(clap::Args)]
pub struct Args {
    /// The folder to open; the bundled notebooks that it lacks are added
    #[arg(default_value = "notebooks")]
    dir: PathBuf,
    /// Only print the address
    #[arg(long)]
    no_browser: bool,
    /// The port to listen on [default: the first free one from 8888]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    port: Option<u16>,
}

pub fn run(home: &Home, args: &Args) -> Result<()> {
    disk::require_writable(&args.dir)?;
    let folder = std::path::absolute(&args.dir).map_err(disk::cannot("find", &args.dir))?;
    let pristine = add_notebooks(&folder)?;
    setup::ensure(home)?;
    spec::register_if_missing(home);
    let helped = help::ensure(home)
        .inspect_err(|failure| note(&format!("The Help menu lacks the manual: {failure}")));
    disk::update(
        &home.path(Part::Jupyter).join("config/labconfig/default_setting_overrides.json"),
        DEFAULTS,
    )?;

    // Jupyter hides the playable boards of a notebook that it does not trust. Running the cell
    // shows them too, so a failure here is no reason to stop.
    if !pristine.is_empty() {
        let trust = "from nbformat.sign import TrustNotebookApp as App; App.launch_instance()";
        let _ = python::command(home).args(["-I", "-c", trust]).args(pristine).output();
    }

    let mut lab = python::front_end(home)?;
    // -I keeps a Python file among the notebooks from being imported in place of a package.
    lab.args(["-I", "-X", "utf8", "-m", "jupyterlab", "--ip=127.0.0.1", "--allow-root"])
        .current_dir(&folder);
    lab.args(["--MappingKernelManager.default_kernel_name=mexlab", "--LabApp.news_url=None"]);
    // Every user of the machine can listen to a kernel's port.
    lab.arg("--KernelManager.transport=ipc");
    lab.arg("--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate");
    lab.arg(format!("--LabApp.default_url=/lab/tree/{START_PAGE}"));
    if helped.is_ok() {
        // The relay reads the address, and names the pages in its answer to Jupyter.
        lab.arg("--ServerApp.extra_static_paths").arg(help::served_folder(home));
        lab.env("MEXLAB_HELP", format!("/static/{}", help::PAGES));
    }
    if is_under_windows() {
        // The browser runs outside, where it cannot open a file of ours that would send it on.
        lab.arg("--ServerApp.use_redirect_file=False");
    }
    if std::env::var_os("JUPYTER_TOKEN").is_some_and(|token| token.is_empty()) {
        // An empty token would turn the login off.
        lab.env_remove("JUPYTER_TOKEN");
    }
    if args.no_browser {
        lab.arg("--no-browser");
    }
    if let Some(port) = args.port {
        lab.arg(format!("--port={port}")).arg("--ServerApp.port_retries=0");
    }
    hand_over(&mut lab)
}

fn is_under_windows() -> bool {
    let kernel = std::fs::read_to_string("/proc/sys/kernel/osrelease").unwrap_or_default();
    std::env::var_os("WSL_DISTRO_NAME").is_some() || kernel.to_lowercase().contains("microsoft")
}

/// Adds the bundled notebooks that the folder lacks, and lists those that are still as bundled.
fn add_notebooks(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut pristine = Vec::new();
    for (name, contents) in bundle::notebooks() {
        let path = folder.join(name);
        if path.symlink_metadata().is_err() {
            disk::update(&path, contents)?;
            note(&format!("Added {}", path.display()));
        }
        if disk::holds(&path, contents) {
            pristine.push(path);
        }
    }
    Ok(pristine)
}
