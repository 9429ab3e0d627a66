//! Guesses at misspelt names, within a bound on the work.

use std::cell::Cell;

use super::reading::brief;

/// Every mistake is compared with every name, so a source with many of both gets guesses only for the first.
const COMPARISONS: usize = 200_000;

#[derive(Default)]
pub(crate) struct Speller {
    compared: Cell<usize>,
}

impl Speller {
    /// Comparing two names takes the product of their lengths, so a very long one gets no guess.
    pub(crate) fn closest<S: AsRef<str>>(&self, name: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
        if self.compared.get() >= COMPARISONS || brief(name) != name {
            return None;
        }
        beamrace_machine::closest(
            name,
            known.into_iter().inspect(|_| self.compared.update(|count| count + 1)),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::{COMPARISONS, Speller};

    #[test]
    fn the_first_search_is_whole_and_the_work_is_bounded() {
        let (speller, long) = (Speller::default(), "a".repeat(1 << 20));
        assert_eq!(speller.closest(&long, [long.clone() + "b"]), None);
        let names = || std::iter::repeat_n("x", COMPARISONS).chain(["score"]);
        assert_eq!(speller.closest("scor", names()), Some("score"));
        assert_eq!(speller.closest("scor", names().inspect(|_| unreachable!())), None);
    }
}
