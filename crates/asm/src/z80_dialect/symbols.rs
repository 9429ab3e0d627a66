//! The names of this pass and of the one before, and which of them a name means where it is written.

use std::cell::Cell;
use std::rc::Rc;

use super::Flavour;
use super::expression::Value;
use super::layout::Layout;
use crate::common::hashed::{HashMap, HashSet};
use crate::{DebugInfo, Span, Symbol, SymbolKind};

const GLOBAL: u32 = 0;

/// A scope and a name. Scopes are numbered as they open, afresh in each pass.
type Key = (u32, Rc<str>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Label {
        area: usize,
        address: u32,
        bank: u32,
    },
    Equate,
    /// From `DEFL`.
    Changeable,
    /// From `-D`.
    Given,
}

pub(super) struct Entry {
    /// As its definition writes it.
    pub(super) name: Rc<str>,
    pub(super) value: Value,
    pub(super) role: Role,
    pub(super) span: Span,
    /// The last global label before it.
    owner: Rc<str>,
    is_local: Cell<bool>,
    pub(super) is_used: Cell<bool>,
    /// What pasmo would take it for before its definition.
    pub(super) first_number: i64,
}

#[derive(Default)]
struct Table {
    /// In the order of their definitions.
    entries: Vec<(Key, Entry)>,
    places: HashMap<Key, usize>,
    /// For each name that starts with `.` or `_`, its place if it is defined only once.
    sole: HashMap<Rc<str>, Option<usize>>,
}

impl Table {
    fn get(&self, key: &Key) -> Option<&Entry> {
        self.places.get(key).map(|&place| &self.entries[place].1)
    }
}

/// The whole source, a `PROC`, or one expansion of a macro.
struct Scope {
    number: u32,
    /// From `LOCAL`.
    declared: HashSet<Rc<str>>,
    /// The scope of names that start with `.` or `_`, which each global label renews.
    stretch: u32,
    procedure: Option<Span>,
}

pub(super) struct Sighting<'s> {
    pub(super) entry: &'s Entry,
    /// Whether its definition is yet to come.
    pub(super) is_late: bool,
}

#[derive(Default)]
pub(super) struct Symbols {
    now: Table,
    before: Table,
    passes: usize,
    scopes: Vec<Scope>,
    scopes_opened: u32,
    owner: Rc<str>,
    is_gasm80: bool,
}

impl Symbols {
    pub(super) fn begin_pass(&mut self, flavour: Flavour) {
        let names = self.len();
        *self = Self {
            before: std::mem::take(&mut self.now),
            passes: self.passes + 1,
            is_gasm80: flavour == Flavour::Gasm80,
            ..Self::default()
        };
        self.now.entries.reserve(names);
        self.now.places.reserve(names);
        self.open_scope(None);
    }

    pub(super) fn passes(&self) -> usize {
        self.passes
    }

    pub(super) fn is_first_pass(&self) -> bool {
        self.passes == 1
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.now.entries.iter().map(|(_, entry)| entry)
    }

    pub(super) fn len(&self) -> usize {
        self.now.entries.len()
    }

    /// Of all the source, in or out of reach.
    pub(super) fn earlier_entries(&self) -> impl Iterator<Item = &Entry> {
        self.before.entries.iter().map(|(_, entry)| entry)
    }

    /// The first name that this pass has left other than the one before did.
    pub(super) fn first_change(&self) -> Option<&Entry> {
        let differs = |mine: &Entry, other: Option<&Entry>| {
            let known = |entry: &Entry| entry.value.is_known.then_some((entry.value.number, entry.role));
            other.is_none_or(|other| known(other) != known(mine))
        };
        let changed = self.now.entries.iter().find(|(key, entry)| differs(entry, self.before.get(key)));
        let lost = || self.before.entries.iter().find(|(key, _)| self.now.get(key).is_none());
        changed.or_else(lost).map(|(_, entry)| entry)
    }

    pub(super) fn depth(&self) -> usize {
        self.scopes.len()
    }

    pub(super) fn open_scope(&mut self, procedure: Option<Span>) {
        self.scopes_opened += 2;
        let number = self.scopes_opened;
        self.scopes.push(Scope { number, declared: HashSet::default(), stretch: number - 1, procedure });
    }

    /// Whether the innermost scope was a `PROC`.
    pub(super) fn close_procedure(&mut self) -> bool {
        self.scopes.pop_if(|scope| scope.procedure.is_some()).is_some()
    }

    /// Gives each `PROC` that was still open.
    pub(super) fn close_scopes(&mut self, depth: usize) -> Vec<Span> {
        self.scopes.drain(depth..).filter_map(|scope| scope.procedure).collect()
    }

    /// Whether there is a block for it to be local to.
    pub(super) fn declare_local(&mut self, name: &Rc<str>) -> bool {
        let name = self.spelling(name);
        self.scopes[1..].last_mut().map(|scope| scope.declared.insert(name)).is_some()
    }

    /// gasm80 knows no case, and joins a local name to its owner's.
    fn spelling(&self, name: &Rc<str>) -> Rc<str> {
        if !self.is_gasm80 {
            return Rc::clone(name);
        }
        let name = if name.starts_with('.') { &DebugInfo::local_name(&self.owner, name) } else { &**name };
        name.to_ascii_uppercase().into()
    }

    fn is_private(&self, name: &str) -> bool {
        !self.is_gasm80 && name.starts_with(['.', '_'])
    }

    fn declaring_scope(&self, name: &str) -> Option<u32> {
        self.scopes.iter().rev().find(|scope| scope.declared.contains(name)).map(|scope| scope.number)
    }

    pub(super) fn find(&self, name: &Rc<str>) -> Option<Sighting<'_>> {
        let name = self.spelling(name);
        let in_scope = |scope: u32| {
            let key = (scope, Rc::clone(&name));
            let late = || self.before.get(&key).filter(|entry| entry.role != Role::Changeable);
            let met = self.now.get(&key).map(|entry| Sighting { entry, is_late: false });
            met.or_else(|| late().map(|entry| Sighting { entry, is_late: true }))
        };
        match self.declaring_scope(&name) {
            Some(scope) => in_scope(scope),
            None if self.is_private(&name) => {
                let stretches = self.scopes.iter().rev().map(|scope| scope.stretch);
                stretches.chain([GLOBAL]).find_map(in_scope).or_else(|| {
                    // To pasmo it is a name like any other, as long as there is only one.
                    let table = if self.is_first_pass() { &self.now } else { &self.before };
                    let ((scope, _), _) = table.entries[(*table.sole.get(&name)?)?];
                    in_scope(scope).inspect(|sighting| sighting.entry.is_local.set(false))
                })
            }
            None => in_scope(GLOBAL),
        }
    }

    /// Gives the definition that is in the way, if there is one.
    pub(super) fn define(&mut self, name: &Rc<str>, span: Span, role: Role, value: Value) -> Option<&Entry> {
        let spelling = self.spelling(name);
        let is_label = matches!(role, Role::Label { .. });
        let declared = self.declaring_scope(&spelling);
        let is_private = declared.is_none()
            && self.is_private(name)
            && (is_label || role == Role::Equate)
            && self.now.get(&(GLOBAL, Rc::clone(&spelling))).is_none();
        let stretch = self.scopes.last().filter(|_| is_private).map(|scope| scope.stretch);
        let key = (declared.or(stretch).unwrap_or(GLOBAL), spelling);
        if let Some(&place) = self.now.places.get(&key) {
            let (_, entry) = &mut self.now.entries[place];
            if (entry.role, role) != (Role::Changeable, Role::Changeable) {
                return Some(entry);
            }
            entry.value = value;
            return None;
        }
        let is_local = key.0 != GLOBAL || self.is_gasm80 && name.starts_with('.');
        let earlier = self.before.get(&key);
        let entry = Entry {
            name: Rc::clone(name),
            value,
            role,
            span,
            owner: Rc::clone(&self.owner),
            is_local: Cell::new(is_local && earlier.is_none_or(|it| it.is_local.get() || !is_private)),
            is_used: Cell::new(false),
            first_number: earlier.map_or(value.number, |earlier| earlier.first_number),
        };
        if !is_local && (is_label || self.is_gasm80 && role == Role::Equate) {
            self.owner = Rc::clone(name);
            self.scopes_opened += 1;
            self.scopes.last_mut()?.stretch = self.scopes_opened;
        }
        let place = self.now.entries.len();
        if is_private {
            self.now.sole.entry(Rc::clone(name)).and_modify(|sole| *sole = None).or_insert(Some(place));
        }
        self.now.places.insert(key.clone(), place);
        self.now.entries.push((key, entry));
        None
    }

    pub(super) fn export(&self, layout: &Layout) -> DebugInfo {
        let (mut debug_info, mut locals) = (DebugInfo::default(), Vec::new());
        for entry in self.entries().filter(|entry| entry.value.is_known) {
            let (kind, image_offset) = match entry.role {
                Role::Label { area, address, .. } => match layout.offset_of(area, address) {
                    Some(offset) => (SymbolKind::Label, Some(offset)),
                    None => (SymbolKind::Variable, None),
                },
                _ => (SymbolKind::Constant, None),
            };
            let symbol = |name| Symbol { image_offset, ..Symbol::new(name, entry.value.number as u32, kind) };
            let is_sole = self.now.sole.get(&entry.name).is_some_and(Option::is_some);
            if !entry.is_local.get() || is_sole && kind != SymbolKind::Label {
                debug_info.insert_symbol(symbol(entry.name.to_string()));
            } else if entry.role != Role::Changeable {
                locals.push(symbol(DebugInfo::local_name(&entry.owner, &entry.name)));
            }
        }
        debug_info.insert_locals(locals);
        debug_info
    }
}
