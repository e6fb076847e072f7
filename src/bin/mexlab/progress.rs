//! A progress bar for long computations.

use indicatif::{ProgressBar, ProgressStyle};
use mexlab::Budget;
use std::io::IsTerminal;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// Adds the bar, if standard error is a terminal.
pub fn on_terminal(budget: Budget) -> Budget {
    if !std::io::stderr().is_terminal() {
        return budget;
    }
    let shown: Mutex<Option<ProgressBar>> = Mutex::new(None);
    budget.on_progress(move |progress| {
        let mut shown = shown.lock().unwrap_or_else(PoisonError::into_inner);
        if progress.finished {
            shown.take().inspect(|bar| bar.finish_and_clear());
        } else if progress.elapsed > Duration::from_millis(700) {
            let style = || {
                ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}% {elapsed} {prefix}")
                    .unwrap_or_else(|_| ProgressStyle::default_bar())
            };
            let bar = shown.get_or_insert_with(|| {
                ProgressBar::new(progress.total).with_style(style()).with_elapsed(progress.elapsed)
            });
            bar.set_message(progress.task);
            bar.set_prefix(progress.left_in_words());
            bar.set_length(progress.total);
            bar.set_position(progress.done);
        }
    })
}
