//! Which instructions and source lines have run.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::RangeInclusive;

use crate::Program;

/// A value for each packed location. Mirrors of a byte of the image share one.
#[derive(Clone, Debug, Default)]
pub(crate) struct ByLocation<T>(Vec<T>);

impl<T: Copy + Default> ByLocation<T> {
    /// Addresses with no offset in the image come first, and then the image.
    #[inline]
    fn index(packed: u32) -> usize {
        let page = packed >> 16;
        (if page == 0 { packed } else { (0xff + page) << 8 | packed & 0xff }) as usize
    }

    #[inline]
    pub(crate) fn get(&self, packed: u32) -> T {
        self.0.get(Self::index(packed)).copied().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn entry(&mut self, packed: u32) -> &mut T {
        let index = Self::index(packed);
        if index >= self.0.len() {
            self.grow(index);
        }
        &mut self.0[index]
    }

    #[cold]
    fn grow(&mut self, index: usize) {
        self.0.resize((index + 1).next_multiple_of(256), T::default());
    }
}

/// How often each line that holds code has run. It is empty for a program with no line map.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    files: BTreeMap<String, BTreeMap<u32, u64>>,
}

impl Coverage {
    /// From packed locations and their counts. A line of several instructions counts as its busiest.
    pub(crate) fn new(program: &Program, runs: impl Iterator<Item = (u32, u64)>) -> Self {
        let info = &program.debug_info;
        let ran = runs.filter_map(|(location, runs)| Some((info.place(location)?, runs)));
        let mut coverage = Self::default();
        for (place, runs) in info.code_lines().map(|place| (place, 0)).chain(ran) {
            let known = coverage.files.entry(place.file.clone()).or_default().entry(place.line).or_default();
            *known = runs.max(*known);
        }
        coverage
    }

    pub fn lines(&self) -> usize {
        self.files.values().map(BTreeMap::len).sum()
    }

    pub fn lines_reached(&self) -> usize {
        self.files.values().flat_map(BTreeMap::values).filter(|&&runs| runs > 0).count()
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = (&str, &BTreeMap<u32, u64>)> {
        self.files.iter().map(|(name, lines)| (name.as_str(), lines))
    }

    /// For each file that has any, the stretches of lines that never ran.
    pub fn unreached(&self) -> impl Iterator<Item = (&str, Vec<RangeInclusive<u32>>)> {
        let stretches = |lines: &BTreeMap<u32, u64>| -> Vec<_> {
            let lines: Vec<_> = lines.iter().map(|(&line, &runs)| (line, runs == 0)).collect();
            let unreached = lines.chunk_by(|one, other| one.1 == other.1).filter(|chunk| chunk[0].1);
            unreached.map(|chunk| chunk[0].0..=chunk[chunk.len() - 1].0).collect()
        };
        self.files().map(move |(name, lines)| (name, stretches(lines))).filter(|(_, it)| !it.is_empty())
    }

    /// A tracefile, as `genhtml` and coverage services read.
    pub fn to_lcov(&self) -> String {
        let mut text = String::new();
        for (name, lines) in self.files() {
            let _ = writeln!(text, "TN:\nSF:{}", name.replace(['\r', '\n'], " "));
            for (line, runs) in lines {
                let _ = writeln!(text, "DA:{line},{runs}");
            }
            let reached = lines.values().filter(|&&runs| runs > 0).count();
            let _ = writeln!(text, "LF:{}\nLH:{reached}\nend_of_record", lines.len());
        }
        text
    }
}
