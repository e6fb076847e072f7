//! What other users of the machine can reach, and what opening a notebook runs.

use crate::driver::Kernel;
use crate::sandbox::Sandbox;
use crate::{kernel_command, start_kernel};
use serde_json::json;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

fn lies_in_a_private_folder(path: &Path) -> bool {
    let is_private =
        |folder: &Path| fs::metadata(folder).unwrap().permissions().mode() & 0o077 == 0;
    path.ancestors().skip(1).take(4).any(is_private)
}

#[test]
#[ignore = "needs the kernel"]
fn a_kernel_has_no_port_and_keeps_its_sockets_and_cells_in_private_folders() {
    let sandbox = Sandbox::shared();
    let kernel = &mut start_kernel(&sandbox);
    let work = kernel.text(r#"std::env::var("EVCXR_TMPDIR")?"#);
    assert!(lies_in_a_private_folder(Path::new(work.trim_matches('"'))), "{work}");
    let listening = kernel.ask("listening", "");
    assert_eq!(listening["ports"], json!([]));
    let files = listening["files"].as_array().unwrap();
    // The relay and evcxr have five channels each.
    assert_eq!(files.len(), 10, "{listening}");
    for file in files {
        let folder = Path::new(file.as_str().unwrap()).parent().unwrap();
        assert_eq!(fs::metadata(folder).unwrap().permissions().mode() & 0o777, 0o700, "{file}");
    }
}

#[test]
#[ignore = "needs the kernel"]
fn on_ports_it_outlives_broken_messages_and_a_prelude_waits_for_the_first_cell() {
    let sandbox = Sandbox::shared();
    let prelude = r#"[evcxr]
        prelude = 'std::fs::write("ran", "").unwrap();'"#;
    fs::write(sandbox.folder.join("evcxr.toml"), prelude).unwrap();
    let kernel = &mut Kernel::start(kernel_command(&sandbox).env("TRANSPORT", "tcp"));
    assert_eq!(kernel.ask("complete", "Queen::wyth")["matches"], json!([]));
    // evcxr, which would run the prelude, has no socket yet.
    let listening = kernel.ask("listening", "");
    assert_eq!(listening["ports"].as_array().unwrap().len(), 5);
    assert_eq!(listening["files"], json!([]));
    assert!(!sandbox.folder.join("ran").exists());

    kernel.ask("send broken messages", "");
    assert_eq!(kernel.text("6 * 7"), "42");
    assert!(sandbox.folder.join("ran").exists());
    assert_eq!(kernel.ask("listening", "")["ports"], listening["ports"]);
}
