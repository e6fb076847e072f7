//! Keeps a command from writing over what the user did not mean to lose.

use crate::Failure;
use mexlab::file;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Force {
    /// Also replace files that mexlab did not write, or that were edited since
    #[arg(long)]
    force: bool,
}

impl Force {
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> T {
        if self.force { file::forced(work) } else { work() }
    }
}

/// The files of one command, each with the words by which an error names it.
#[derive(Default)]
pub struct Files {
    inputs: Vec<(&'static str, PathBuf)>,
    outputs: Vec<(&'static str, PathBuf)>,
}

impl Files {
    pub fn reads(
        mut self,
        role: &'static str,
        paths: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Files {
        for path in paths {
            let path = path.as_ref();
            let path = if path.as_os_str() == "-" { Path::new("/dev/stdin") } else { path };
            self.inputs.push((role, path.to_owned()));
        }
        self
    }

    pub fn writes(
        mut self,
        role: &'static str,
        paths: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Files {
        self.outputs.extend(paths.into_iter().map(|path| (role, path.as_ref().to_owned())));
        self
    }

    /// Refuses an output that is also an input or another output.
    pub fn keep_apart(self) -> Result<(), Failure> {
        for (place, (role, output)) in self.outputs.iter().enumerate() {
            let earlier = &self.outputs[..place];
            let mut others = self.inputs.iter().chain(earlier);
            if let Some((other_role, other)) = others.find(|other| overlap(output, &other.1)) {
                return Err(Failure::BadInput(format!(
                    "{role} would replace {other_role}, {}; give it another place",
                    other.display()
                )));
            }
        }
        Ok(())
    }
}

/// One of the two may be a folder that holds the other.
fn overlap(output: &Path, other: &Path) -> bool {
    file::would_replace(output, other) || file::would_replace(other, output)
}
