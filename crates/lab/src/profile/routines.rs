//! Naming the routine that each instruction works for.
//!
//! A routine is what a call or an interrupt enters. Code that no call of the program's own leads to, as a main loop
//! or a handler that the firmware jumps to, is divided at its labels.

use std::collections::{BTreeMap, HashMap};

use super::meter::Call;
use crate::coverage::ByLocation;
use crate::{Place, Session};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Key {
    /// A packed location.
    At(u32),
    /// Code that no call leads to and no label names, outside a handler and inside one.
    Unnamed {
        is_in_handler: bool,
    },
    Firmware,
}

#[derive(Clone, Debug)]
pub(super) struct Routine {
    pub(super) name: String,
    pub(super) place: Option<Place>,
}

/// How a call came about.
#[derive(Clone, Debug, Default)]
pub(super) struct Chain {
    /// Each routine that waits for it to end, and its own, once each. An interrupt starts a new chain.
    pub(super) routines: Vec<u32>,
    /// Its own routine, unless it is the firmware's.
    own: Option<u32>,
    pub(super) is_in_handler: bool,
}

#[derive(Default)]
pub(super) struct Routines {
    pub(super) all: Vec<Routine>,
    numbers: HashMap<Key, u32>,
    /// A label and a call may give one place by two mirrors.
    by_place: BTreeMap<(Place, String), u32>,
    /// The label before each location, once that has been looked up.
    labels: ByLocation<Option<Key>>,
}

impl Routines {
    /// The routine whose own time an instruction is, within a call.
    pub(super) fn owner(&mut self, chain: &Chain, location: u32, session: &Session) -> u32 {
        let key = match chain.own {
            _ if session.is_firmware(location) => Key::Firmware,
            Some(own) => return own,
            None => {
                let label = self.labels.entry(location).get_or_insert_with(|| {
                    let label = session.program().debug_info.label_before(location);
                    label.map_or(Key::Firmware, |label| Key::At(label.location().pack()))
                });
                if *label == Key::Firmware {
                    Key::Unnamed { is_in_handler: chain.is_in_handler }
                } else {
                    *label
                }
            }
        };
        self.number(key, session)
    }

    /// One for each call, in their order.
    pub(super) fn chains(&mut self, calls: &[Call], session: &Session) -> Vec<Chain> {
        let (mut chains, outermost) = (Vec::<Chain>::new(), Chain::default());
        for Call { outer, activation } in calls {
            let outer = outer.map_or(&outermost, |index| &chains[index as usize]);
            let is_in_handler = outer.is_in_handler || activation.is_interrupt;
            // The firmware's call of a whole program is no routine of the program's.
            let is_launch =
                session.is_firmware(activation.caller) && !is_in_handler && outer.routines.is_empty();
            let is_own = !session.is_firmware(activation.routine) && !is_launch;
            let own = is_own.then(|| self.number(Key::At(activation.routine), session));
            let mut routines = Vec::new();
            if !activation.is_interrupt {
                routines.clone_from(&outer.routines);
                if !session.is_firmware(activation.caller) {
                    routines.push(self.owner(outer, activation.caller, session));
                }
            }
            routines.extend(own);
            routines.sort_unstable();
            routines.dedup();
            chains.push(Chain { routines, own, is_in_handler });
        }
        chains
    }

    /// The routine that a call enters, if it is the program's own.
    pub(super) fn entered(chain: &Chain) -> Option<u32> {
        chain.own
    }

    fn number(&mut self, key: Key, session: &Session) -> u32 {
        if let Some(&number) = self.numbers.get(&key) {
            return number;
        }
        let program = session.program();
        let (name, place) = match key {
            Key::At(location) => {
                (program.name_address(location), program.debug_info.place(location).cloned())
            }
            Key::Unnamed { is_in_handler: false } => ("(main)".into(), None),
            Key::Unnamed { is_in_handler: true } => ("(handlers)".into(), None),
            Key::Firmware => ("(firmware)".into(), None),
        };
        let next = self.all.len() as u32;
        let number =
            place.clone().map_or(next, |it| *self.by_place.entry((it, name.clone())).or_insert(next));
        if number == next {
            self.all.push(Routine { name, place });
        }
        self.numbers.insert(key, number);
        number
    }
}
