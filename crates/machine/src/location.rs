//! Where an instruction is, on a machine that can show several banks at one address.

/// An address, and the byte of the program's image that was there.
///
/// Observers and violations carry it packed into one number, which is the plain address when there is no offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    pub address: u32,
    /// `None` for RAM, and on a machine that does not run its image in place.
    pub image_offset: Option<u32>,
}

impl Location {
    /// Banks are mapped in whole pages, so the offset's low byte is the address's own and is not kept.
    #[inline]
    pub fn pack(self) -> u32 {
        self.address | self.image_offset.map_or(0, |offset| ((offset >> 8) + 1) << 16)
    }

    #[inline]
    pub fn unpack(packed: u32) -> Self {
        let image_offset = (packed >> 16).checked_sub(1).map(|page| page << 8 | packed & 0xff);
        Self { address: packed & 0xffff, image_offset }
    }

    /// By offset if both have one, which tells banks apart and sees through mirrors; otherwise by address.
    #[inline]
    pub fn is_at(self, other: Self) -> bool {
        match (self.image_offset, other.image_offset) {
            (Some(mine), Some(theirs)) => mine == theirs,
            _ => self.address == other.address,
        }
    }
}
