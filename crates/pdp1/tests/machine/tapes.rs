use beamrace_machine::Machine;
use beamrace_pdp1::tape::{self, TapeError};
use beamrace_pdp1::{Pdp1, Settings};
use proptest::prelude::*;

use crate::seeded;

fn load(tape: &[u8]) -> Result<Pdp1, TapeError> {
    Pdp1::load(tape.into(), &Settings::default())
}

#[test]
fn a_read_in_tape_is_pairs_of_dio_and_a_word() {
    let machine = load(&[0, 0o232, 0o201, 0o200, 0o212, 0o234, 0o256, 0, 0o260, 0o201, 0o200]).unwrap();
    assert_eq!((machine.peek(0o100), machine.program_counter()), (Some(0o123456), 0o100));
}

#[test]
fn damage_is_named() {
    let whole = tape::punch(&[(4, 0o123456), (5, 7)], 4);
    let last_hole = whole.iter().rposition(|&frame| frame != 0).unwrap();
    assert_eq!(load(b"just text").unwrap_err(), TapeError::Blank);
    assert!(matches!(load(&[0o377; 9]), Err(TapeError::NotReadIn { at: 3, .. })));
    assert!(matches!(load(&whole[..last_hole]), Err(TapeError::CutOff { .. })));
    let mut torn = whole.clone();
    torn[whole.iter().rposition(|&frame| frame == 0o234).unwrap()] ^= 1;
    assert!(matches!(load(&torn), Err(TapeError::Checksum { first: 4, .. })));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn both_kinds_of_tape_load_what_was_punched(
        words in prop::collection::btree_map(0..0o10000_u32, 0..0o1000000_u32, 1..200),
        start in 0..0o7751_u32,
    ) {
        let words: Vec<_> = words.into_iter().collect();
        for tape in [tape::punch(&words, start), tape::punch_read_in(&words, start)] {
            let machine = load(&tape).unwrap();
            prop_assert_eq!(machine.program_counter(), start);
            prop_assert!(words.iter().all(|&(address, word)| machine.peek(address) == Some(word)));
            prop_assert_eq!(&tape::words(&tape).unwrap(), &words);
        }
    }

    #[test]
    fn one_wrong_bit_in_a_block_is_never_loaded_silently(at in any::<prop::sample::Index>(), bit in 0..6) {
        let words: Vec<_> = (4..100).map(|address| (address, address * 1001)).collect();
        let mut tape = tape::punch(&words, 4);
        // Past the leader and the loader, and short of the closing jump, which has no checksum.
        let holes: Vec<_> = (0..tape.len()).filter(|&frame| tape[frame] != 0).collect();
        tape[*at.get(&holes[129..holes.len() - 3])] ^= 1_u8 << bit;
        prop_assert!(load(&tape).is_err());
    }
}
