//! Ending on a signal, without leaving drafts behind.

/// Without the handler, Ctrl-C would still keep the old file, but leave its draft. A signal that
/// the caller has set to be ignored, as `nohup` does, stays ignored.
pub fn clean_up_on_interrupt() {
    #[cfg(unix)]
    let ignored = unix::ignore_all();
    let _ = ctrlc::set_handler(|| mexlab::file::abandon_and_exit(130));
    #[cfg(unix)]
    for signal in ignored {
        unix::ignore(signal);
    }
}

#[cfg(unix)]
mod unix {
    use libc::{SIG_IGN, SIGHUP, SIGINT, SIGTERM, c_int};

    /// Ignores the signals that the handler is about to take, and lists those that were ignored
    /// before.
    pub fn ignore_all() -> Vec<c_int> {
        [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&signal| ignore(signal)).collect()
    }

    /// Returns whether it was ignored already.
    pub fn ignore(signal: c_int) -> bool {
        // SAFETY: no handler is installed, so no code of ours comes to run inside a signal.
        unsafe { libc::signal(signal, SIG_IGN) == SIG_IGN }
    }
}
