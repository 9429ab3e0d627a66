//! Giving a reader one mangled file after another.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::{env, fs};

use beamrace_lab::Result;
use fastrand::Rng;

use crate::mutator::Mutator;

/// A mangled file that is longer than this is not mangled again.
const LONGEST_KEPT: usize = 20_000;

pub(crate) struct Campaign<'a> {
    pub(crate) file_name: &'a str,
    pub(crate) samples: Vec<Vec<u8>>,
    pub(crate) words: &'a str,
    pub(crate) cases: u64,
}

fn setting(name: &str) -> u64 {
    env::var(name).map_or(1, |value| value.parse().unwrap())
}

impl Campaign<'_> {
    /// `read` may refuse a file, but not panic. A file that draws a new kind of refusal becomes a sample.
    pub(crate) fn run(mut self, read: impl Fn(&Path) -> Result<()>) {
        let mut folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(self.file_name);
        let mut mutator = Mutator { rng: Rng::with_seed(setting("MANGLE_SEED")), words: self.words };
        let (originals, mut heard, mut panics) = (self.samples.len(), HashSet::new(), 0);
        let cases = self.cases * setting("MANGLE_TIMES");
        for case in 0..cases {
            let choice = if mutator.rng.u8(..4) == 0 { self.samples.len() } else { originals };
            let [sample, other] = [(); 2].map(|()| &self.samples[mutator.rng.usize(..choice)]);
            let bytes = mutator.mangle(sample, other);
            fs::write(&path, &bytes).unwrap();
            match catch_unwind(AssertUnwindSafe(|| read(&path).map_err(|refusal| gist(&refusal.to_string()))))
            {
                Ok(Ok(())) => {}
                Ok(Err(said)) => {
                    self.samples.extend((heard.insert(said) && bytes.len() < LONGEST_KEPT).then_some(bytes));
                }
                Err(_) => {
                    fs::write(folder.path().join(format!("{case}-{}", self.file_name)), bytes).unwrap();
                    panics += 1;
                }
            }
            // Writing over a file makes some file systems wait for the disk.
            fs::remove_file(&path).unwrap();
        }
        println!("{}: {cases} cases; kinds of refusal: {}", self.file_name, heard.len());
        folder.disable_cleanup(panics > 0);
        assert!(panics == 0, "the {panics} files that made it panic are in {}", folder.path().display());
    }
}

/// The first line, less its numbers and what it quotes.
fn gist(message: &str) -> String {
    assert!(!message.trim().is_empty());
    let unquoted = message.lines().take(1).flat_map(|line| line.split('`').step_by(2));
    unquoted.flat_map(str::chars).filter(char::is_ascii_lowercase).collect()
}
