//! The symbol table. Values outlive a pass, which is how a name can be used before its definition.

use std::rc::Rc;

use super::expression::Value;
use super::output::Output;
use crate::common::hashed::HashMap;
use crate::{DebugInfo, Span, Symbol, SymbolKind};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Id(u32);

/// Which `.name` and which `name$` are meant. Scopes are numbered as they open, afresh in each pass.
#[derive(Clone, Copy, Default)]
pub(super) struct Scope {
    pub(super) dot: u32,
    pub(super) dollar: u32,
}

impl Scope {
    fn of(self, name: &str) -> Option<u32> {
        if name.starts_with('.') { Some(self.dot) } else { name.ends_with('$').then_some(self.dollar) }
    }
}

pub(super) fn is_local(name: &str) -> bool {
    Scope::default().of(name).is_some()
}

/// A mention of a symbol.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub(super) id: Id,
    pub(super) span: Span,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Meaning {
    Value(Value),
    /// From `EQM`: text that is worked out at each use.
    Formula(Rc<str>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// In an initialised segment, at this origin.
    Label(i64),
    Variable,
    Equate,
    /// From `SET`, `SETSTR` or `EQM`.
    Changeable,
}

#[derive(Clone, Copy)]
pub(super) struct Definition {
    pub(super) role: Role,
    pub(super) span: Span,
    pub(super) pass: usize,
    /// The first name that kept it from having a value.
    pub(super) waits_for: Option<Use>,
}

pub(super) struct Entry {
    pub(super) name: Rc<str>,
    pub(super) scope: Option<u32>,
    pub(super) meaning: Meaning,
    pub(super) definition: Option<Definition>,
    /// In this pass.
    pub(super) is_used: bool,
    /// Given by `-D`.
    pub(super) is_overridden: bool,
    /// The last label before it that is not local.
    owner: Option<Id>,
    /// Its number when the pass before ended.
    earlier: Option<i64>,
}

impl Entry {
    pub(super) fn number(&self) -> Option<i64> {
        match &self.meaning {
            Meaning::Value(value) => value.is_known.then_some(value.number),
            Meaning::Formula(_) => Some(0),
        }
    }
}

#[derive(Default)]
pub(super) struct Symbols {
    entries: Vec<Entry>,
    globals: HashMap<Rc<str>, Id>,
    /// A number for each local name, so that looking one up in `locals` needs no copy of it.
    local_names: HashMap<Rc<str>, u32>,
    locals: HashMap<(u32, u32), Id>,
    dollar_scopes: u32,
    last_label: Option<Id>,
    pass: usize,
    /// Set while an assertion is read. dasm does not see those, so they must not cause another pass.
    pub(super) is_peeking: bool,
}

impl Symbols {
    pub(super) fn begin_pass(&mut self) {
        self.pass += 1;
        (self.dollar_scopes, self.last_label) = (0, None);
        self.entries.iter_mut().for_each(|entry| entry.is_used = false);
    }

    /// Whether the pass that has ended left any symbol other than the one before did. A `SET` counts only when it
    /// first has a value, since a counter may run on from pass to pass.
    pub(super) fn take_progress(&mut self) -> bool {
        self.entries.iter_mut().fold(false, |has_progress, entry| {
            let now = entry.number();
            let earlier = std::mem::replace(&mut entry.earlier, now);
            let is_changeable = entry.definition.is_some_and(|it| it.role == Role::Changeable);
            has_progress | if is_changeable { now.is_some() != earlier.is_some() } else { now != earlier }
        })
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter()
    }

    pub(super) fn entry(&self, id: Id) -> &Entry {
        &self.entries[id.0 as usize]
    }

    pub(super) fn entry_mut(&mut self, id: Id) -> &mut Entry {
        &mut self.entries[id.0 as usize]
    }

    pub(super) fn find(&self, name: &str, scope: Scope) -> Option<Id> {
        match scope.of(name) {
            None => self.globals.get(name).copied(),
            Some(scope) => self.locals.get(&(scope, *self.local_names.get(name)?)).copied(),
        }
    }

    pub(super) fn add(&mut self, name: &str, scope: Scope) -> Id {
        let (id, scope) = (Id(self.entries.len() as u32), scope.of(name));
        let name =
            self.local_names.get_key_value(name).map_or_else(|| name.into(), |(name, _)| Rc::clone(name));
        if let Some(scope) = scope {
            let next = self.local_names.len() as u32;
            self.locals.insert((scope, *self.local_names.entry(Rc::clone(&name)).or_insert(next)), id);
        } else {
            self.globals.insert(Rc::clone(&name), id);
        }
        self.entries.push(Entry {
            name,
            scope,
            meaning: Meaning::Value(Value::default()),
            definition: None,
            is_used: false,
            is_overridden: false,
            owner: None,
            earlier: None,
        });
        id
    }

    pub(super) fn read(&mut self, id: Id) -> &Meaning {
        let entry = &mut self.entries[id.0 as usize];
        entry.is_used |= !self.is_peeking || entry.is_overridden;
        &entry.meaning
    }

    pub(super) fn define(&mut self, id: Id, meaning: Meaning, definition: Definition) {
        let entry = &mut self.entries[id.0 as usize];
        (entry.meaning, entry.definition, entry.owner) = (meaning, Some(definition), self.last_label);
        if entry.scope.is_none() && matches!(definition.role, Role::Label(_) | Role::Variable) {
            self.last_label = Some(id);
        }
    }

    pub(super) fn new_dollar_scope(&mut self) -> u32 {
        self.dollar_scopes += 1;
        self.dollar_scopes
    }

    pub(super) fn is_formula(&self, id: Id) -> bool {
        matches!(self.entry(id).meaning, Meaning::Formula(_))
    }

    /// The string that a name holds.
    pub(super) fn text_of(&self, name: &str, scope: Scope) -> Option<Rc<str>> {
        match &self.entry(self.find(name, scope)?).meaning {
            Meaning::Value(value) => value.text.clone(),
            Meaning::Formula(_) => None,
        }
    }

    pub(super) fn export(&self, output: &Output, debug_info: &mut DebugInfo) {
        let mut locals = Vec::new();
        for entry in &self.entries {
            let (Some(definition), Meaning::Value(Value { number, is_known: true, text: None })) =
                (entry.definition, &entry.meaning)
            else {
                continue;
            };
            let (kind, image_offset) = match definition.role {
                Role::Label(origin) => (SymbolKind::Label, output.offset_of(origin)),
                Role::Variable => (SymbolKind::Variable, None),
                Role::Equate | Role::Changeable => (SymbolKind::Constant, None),
            };
            let symbol = |name| Symbol { image_offset, ..Symbol::new(name, *number as u32, kind) };
            if entry.scope.is_none() {
                debug_info.insert_symbol(symbol(entry.name.to_string()));
            } else if definition.pass == self.pass && definition.role != Role::Changeable {
                let owner = entry.owner.map_or("", |owner| &self.entry(owner).name);
                locals.push((image_offset, symbol(DebugInfo::local_name(owner, &entry.name))));
            }
        }
        locals.sort_by_key(|(image_offset, _)| *image_offset);
        debug_info.insert_locals(locals.into_iter().map(|(_, symbol)| symbol));
    }
}
