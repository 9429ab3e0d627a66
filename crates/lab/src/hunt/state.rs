//! A point that the hunt can come back to, with the input that led there.

use std::sync::Arc;

use beamrace_machine::Controls;

use crate::Session;
use crate::calls::Calls;

const PAGE_WORDS: usize = 128;
const UNWRITTEN: u32 = u32::MAX;

/// Counts its own clones, and so the things that each hold one.
#[derive(Clone, Default)]
pub(super) struct Tally(Arc<()>);

impl Tally {
    pub(super) fn count(&self) -> usize {
        Arc::strong_count(&self.0) - 1
    }
}

#[derive(Clone)]
pub(super) struct State {
    pub(super) session: Session,
    pub(super) calls: Calls,
    pub(super) words: Words,
    pub(super) path: Path,
    /// The power-on seed.
    pub(super) seed: u64,
    /// Whether the last frame waited for something.
    pub(super) had_slack: bool,
    _tally: Tally,
}

impl State {
    pub(super) fn new(session: Session, seed: u64, tally: Tally) -> Self {
        let calls = Calls::new(session.description());
        let (words, path) = (Words::default(), Path::default());
        Self { session, calls, words, path, seed, had_slack: false, _tally: tally }
    }

    pub(super) fn frame(&self) -> u64 {
        self.session.frame()
    }

    /// What was held in each of the last so many frames.
    pub(super) fn recent(&self, frames: u64) -> Vec<Controls> {
        self.path.between(self.frame().saturating_sub(frames), self.frame())
    }

    /// In bytes, if it shared nothing with other states.
    pub(super) fn footprint(&self) -> usize {
        let pages = self.words.0.iter().flatten().count();
        self.session.footprint() + size_of_val(&self.words.0[..]) + pages * size_of::<[u32; PAGE_WORDS]>()
    }
}

/// What the program last wrote to each cell of RAM. Unlike a peek, this sees into every bank.
#[derive(Clone, Default)]
pub(super) struct Words(Vec<Option<Arc<[u32; PAGE_WORDS]>>>);

impl Words {
    pub(super) fn get(&self, cell: u32) -> Option<u32> {
        let page = self.0.get(cell as usize / PAGE_WORDS)?.as_ref()?;
        Some(page[cell as usize % PAGE_WORDS]).filter(|&word| word != UNWRITTEN)
    }

    pub(super) fn set(&mut self, cell: u32, word: u32) {
        let number = cell as usize / PAGE_WORDS;
        self.0.resize(self.0.len().max(number + 1), None);
        let page = self.0[number].get_or_insert_with(|| Arc::new([UNWRITTEN; PAGE_WORDS]));
        Arc::make_mut(page)[cell as usize % PAGE_WORDS] = word;
    }
}

/// Each change of the controls since power-on, the latest first. States share their common past.
#[derive(Clone, Default)]
pub(super) struct Path(Option<Arc<Link>>);

struct Link {
    earlier: Path,
    frame: u64,
    controls: Controls,
    _tally: Tally,
}

impl Path {
    /// With the counts of its `Arc`, and the allocator's own.
    pub(super) const LINK_BYTES: usize = size_of::<Link>() + 32;

    pub(super) fn held(&self) -> Controls {
        self.0.as_ref().map(|link| link.controls).unwrap_or_default()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub(super) fn record(&mut self, frame: u64, controls: Controls, tally: &Tally) {
        if controls != self.held() {
            let earlier = std::mem::take(self);
            self.0 = Some(Arc::new(Link { earlier, frame, controls, _tally: tally.clone() }));
        }
    }

    /// What was held in each frame. `end` is the frame that the path has reached.
    pub(super) fn between(&self, start: u64, end: u64) -> Vec<Controls> {
        let mut link = self.0.as_deref();
        let mut inputs = Vec::new();
        for frame in (start..end).rev() {
            if let Some(later) = link.filter(|link| link.frame > frame) {
                link = later.earlier.0.as_deref();
            }
            inputs.push(link.map(|link| link.controls).unwrap_or_default());
        }
        inputs.reverse();
        inputs
    }
}

/// Dropping a long list by recursion would overflow the stack.
impl Drop for Link {
    fn drop(&mut self) {
        let mut next = self.earlier.0.take();
        while let Some(mut link) = next.and_then(Arc::into_inner) {
            next = link.earlier.0.take();
        }
    }
}
