use std::os::unix::process::CommandExt;
use std::process::Command;

/// Tests that run in the background inherit ignored signals, and mexlab would keep them ignored.
pub fn in_foreground(command: &mut Command) -> &mut Command {
    let reset = || {
        for signal in [libc::SIGHUP, libc::SIGINT] {
            // SAFETY: this installs no handler.
            unsafe { libc::signal(signal, libc::SIG_DFL) };
        }
        Ok(())
    };
    // SAFETY: the closure only calls `signal`, which is allowed between fork and exec.
    unsafe { command.pre_exec(reset) }
}
