//! Points the three standard streams at the relay's named pipes for as long as a cell runs.

use std::io;
use std::path::Path;
#[cfg(unix)]
use {
    rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout},
    std::fs::File,
    std::os::fd::{AsFd, OwnedFd},
};

/// What a cell reads from its standard input.
#[derive(Clone, Copy)]
pub enum Input {
    /// Nothing.
    AtItsEnd,
    /// The lines that it has asked the front end for.
    Answers,
}

pub(super) struct Diversion {
    /// Where input, output and errors went before.
    #[cfg(unix)]
    originals: [OwnedFd; 3],
}

#[cfg(unix)]
impl Diversion {
    pub fn to(folder: &Path, input: Input) -> io::Result<Diversion> {
        let input = match input {
            Input::AtItsEnd => File::open("/dev/null")?,
            Input::Answers => File::open(folder.join("stdin"))?,
        };
        let open = |name| File::options().write(true).open(folder.join(name));
        let pipes = [input, open("stdout")?, open("stderr")?];
        let copy = |stream: &dyn AsFd| stream.as_fd().try_clone_to_owned();
        let diversion = Diversion {
            originals: [copy(&io::stdin())?, copy(&io::stdout())?, copy(&io::stderr())?],
        };
        point_at(&pipes)?;
        Ok(diversion)
    }
}

#[cfg(not(unix))]
impl Diversion {
    /// The streams stay with evcxr, which passes them on a line at a time.
    pub fn to(_: &Path, _: Input) -> io::Result<Diversion> {
        Ok(Diversion {})
    }
}

impl Drop for Diversion {
    fn drop(&mut self) {
        #[cfg(unix)]
        point_at(&self.originals).expect("a stream that is open can be copied");
    }
}

#[cfg(unix)]
fn point_at([input, output, errors]: &[impl AsFd; 3]) -> io::Result<()> {
    dup2_stdin(input)?;
    dup2_stdout(output)?;
    Ok(dup2_stderr(errors)?)
}
