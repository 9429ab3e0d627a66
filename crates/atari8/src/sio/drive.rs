//! Drive 1. What is written stays in the machine, and never reaches the disk's file.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::media::Disk;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Drive {
    disk: Arc<Disk>,
    written: BTreeMap<u16, Arc<[u8]>>,
}

/// What a command comes to.
pub(super) enum Order {
    Refused,
    Give(Vec<u8>),
    /// This many bytes, for the sector.
    Take(usize),
}

impl Drive {
    pub(crate) fn holding(disk: Disk) -> Self {
        Self { disk: disk.into(), written: BTreeMap::new() }
    }

    pub(super) fn order(&self, command: u8, sector: u16) -> Order {
        const MOTOR_ON: u8 = 0x10;
        const FORMAT_TIMEOUT: u8 = 0xe0;
        match (command, self.disk.sector(sector)) {
            (b'S', _) => {
                let is_double = self.disk.sector(4).is_some_and(|bytes| bytes.len() == 256);
                let is_enhanced =
                    !is_double && self.disk.sector(1040).is_some() && self.disk.sector(1041).is_none();
                Order::Give(vec![
                    MOTOR_ON | u8::from(is_double) << 5 | u8::from(is_enhanced) << 7,
                    0xff,
                    FORMAT_TIMEOUT,
                    0,
                ])
            }
            (b'R', Some(bytes)) => {
                Order::Give(self.written.get(&sector).map_or(bytes, |bytes| bytes).to_vec())
            }
            (b'W' | b'P', Some(bytes)) => Order::Take(bytes.len()),
            _ => Order::Refused,
        }
    }

    pub(super) fn write(&mut self, sector: u16, bytes: &[u8]) {
        self.written.insert(sector, bytes.into());
    }
}
