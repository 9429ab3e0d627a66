//! The opcodes that are usual enough to be compiled one by one. The rest are looked up, as any that uses R must be.

use beamrace_z80::{OPCODES, Opcode, Page};

use crate::cartridge::FIRST_SELECTOR;

/// From here an instruction's own bytes may select a bank, so it is looked up whatever it is.
pub(crate) const NEAR_SELECTORS: u16 = FIRST_SELECTOR - 4;

pub(crate) const PLAIN: usize = Page::Plain as usize;
pub(crate) const CB: usize = Page::Cb as usize;
pub(crate) const ED: usize = Page::Ed as usize;
pub(crate) const DD: usize = Page::Dd as usize;
pub(crate) const FD: usize = Page::Fd as usize;

/// By page and opcode.
pub(crate) type Table<T> = [[T; 256]; 5];

/// A copy of the row, which the compiler can see into.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn row<const PAGE: usize, const BYTE: usize>() -> &'static Opcode {
    const { &{ OPCODES[PAGE][BYTE] } }
}

/// The bytes of an instruction's prefix and opcode.
pub(crate) const fn length(page: usize) -> u16 {
    if page == PLAIN { 1 } else { 2 }
}

/// A [`Table`] of functions: `$usual::<PAGE, BYTE>`, `$prefix::<PAGE>`, and `$other` for the rest.
macro_rules! table {
    ($type:ty, $usual:ident, $prefix:ident, $other:ident) => {{
        use $crate::usual::{CB, DD, ED, FD, PLAIN};
        let mut pages = [[$other as $type; 256]; 5];
        pages[PLAIN][0xcb] = $prefix::<CB>;
        pages[PLAIN][0xdd] = $prefix::<DD>;
        pages[PLAIN][0xed] = $prefix::<ED>;
        pages[PLAIN][0xfd] = $prefix::<FD>;
        table!(@fill pages, $usual, PLAIN,
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35
            36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64 65 66 67 68
            69 70 71 72 73 74 75 76 77 78 79 80 81 82 83 84 85 86 87 88 89 90 91 92 93 94 95 96 97 98 99 100
            101 102 103 104 105 106 107 108 109 110 111 112 113 114 115 116 117 118 119 120 121 122 123 124
            125 126 127 128 129 130 131 132 133 134 135 136 137 138 139 140 141 142 143 144 145 146 147 148
            149 150 151 152 153 154 155 156 157 158 159 160 161 162 163 164 165 166 167 168 169 170 171 172
            173 174 175 176 177 178 179 180 181 182 183 184 185 186 187 188 189 190 191 192 193 194 195 196
            197 198 199 200 201 202 204 205 206 207 208 209 210 211 212 213 214 215 216 217 218 219 220 222
            223 224 225 226 227 228 229 230 231 232 233 234 235 236 238 239 240 241 242 243 244 245 246 247
            248 249 250 251 252 254 255
        );
        // Shifts of a register, `bit` of the accumulator, top bits, and `bit`, `res` and `set` of `(hl)`.
        table!(@fill pages, $usual, CB,
            0x10 0x11 0x12 0x13 0x14 0x15 0x18 0x19 0x1a 0x1b 0x1c 0x1d 0x20 0x21 0x22 0x23 0x24 0x25 0x27
            0x28 0x2a 0x2c 0x2f 0x38 0x39 0x3a 0x3b 0x3c 0x3d 0x3f
            0x46 0x47 0x4e 0x4f 0x56 0x57 0x5e 0x5f 0x66 0x67 0x6e 0x6f 0x76 0x77 0x78 0x7a 0x7c 0x7e 0x7f
            0x86 0x8e 0x96 0x9e 0xa6 0xae 0xb6 0xbe 0xc6 0xce 0xd6 0xde 0xe6 0xee 0xf6 0xfe
            0xbc 0xbd 0xbf 0xfc 0xfd 0xff
        );
        // Sums and loads of words, `neg`, ports and the blocks that go upward.
        table!(@fill pages, $usual, ED,
            0x42 0x43 0x44 0x4a 0x4b 0x52 0x53 0x5a 0x5b 0x6a 0x78 0x79 0xa0 0xa2 0xa3 0xb0 0xb3
        );
        table!(@indexed pages, $usual, DD);
        table!(@indexed pages, $usual, FD);
        pages
    }};
    // Those that Zilog documents, but for a few rare ones.
    (@indexed $pages:ident, $usual:ident, $page:ident) => {
        table!(@fill $pages, $usual, $page,
            0x09 0x19 0x21 0x22 0x23 0x2a 0x2b 0x34 0x35 0x36 0x39 0x46 0x4e 0x56 0x5e 0x66 0x6e
            0x70 0x71 0x72 0x73 0x74 0x75 0x77 0x7e 0x86 0x8e 0x96 0x9e 0xa6 0xae 0xb6 0xbe 0xe1 0xe5 0xe9 0xf9
        )
    };
    (@fill $pages:ident, $usual:ident, $page:ident, $($byte:literal)*) => {
        $($pages[$page][$byte] = $usual::<$page, $byte>;)*
    };
}
pub(crate) use table;

#[cfg(test)]
pub(crate) mod tests {
    use beamrace_machine::PowerOnNoise;
    use beamrace_z80::{Cpu, Pair};

    use crate::board::Board;
    use crate::cartridge::{BANK, Cartridge};
    use crate::{Firmware, Settings, firmware};

    /// Noise in a MegaCart and in a firmware with gaps, with many prefixes, and many addresses among the selectors.
    pub(crate) fn noisy_console(seed: u64) -> (Cpu, Board) {
        let mut noise = PowerOnNoise::new(seed);
        let mut byte = || {
            let any = noise.byte();
            [0xff, 0xff, 0xcb, 0xdd, 0xed, 0xfd].get(usize::from(noise.byte() % 24)).copied().unwrap_or(any)
        };
        let mut image: Vec<u8> = (0..4 * BANK).map(|_| byte()).collect();
        image[3 * BANK..][..2].copy_from_slice(&[0x55, 0xaa]);
        let mut cpu = Cpu::default();
        for pair in [Pair::Af, Pair::Bc, Pair::De, Pair::Hl, Pair::Ix, Pair::Iy, Pair::Sp] {
            cpu.set_pair(pair, u16::from_le_bytes([byte(), byte()]));
        }
        let firmware = Firmware::partial(&image[..firmware::SIZE]).unwrap();
        let settings = Settings { has_module: seed.is_multiple_of(2), ..Settings::default() };
        (cpu, Board::new(Cartridge::new(&image).unwrap(), firmware, &settings, &mut noise))
    }
}
