use std::ops::ControlFlow;

use beamrace_coleco::{Coleco, Settings};
use beamrace_machine::{Event, Hold, Machine, Nanos, Observer, Output, Stop, Unwatched, Violation};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{bios, cartridge, frame, load, registers};

/// Pauses once in so many instructions.
struct Hiccups(u32, u32);

impl Observer for Hiccups {
    fn instruction(&mut self, _: u32, _: Nanos) -> ControlFlow<()> {
        self.1 += 1;
        if self.1.is_multiple_of(self.0) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Keeps what it is told, as a profiler would.
#[derive(Default)]
struct Listener {
    lets_idling_pass: bool,
    instructions: u32,
    halted: Nanos,
    breaches: Vec<Violation>,
}

impl Observer for Listener {
    const CHECKS_RULES: bool = true;
    const HEARS_EVENTS: bool = true;

    fn instruction(&mut self, _: u32, _: Nanos) -> ControlFlow<()> {
        self.instructions += 1;
        ControlFlow::Continue(())
    }

    fn lets_idling_pass(&self) -> bool {
        self.lets_idling_pass
    }

    fn event(&mut self, event: Event) {
        if let Event::Held(Hold::Halt, time) = event {
            self.halted += time;
        }
    }

    fn violation(&mut self, violation: Violation) {
        self.breaches.push(violation);
    }
}

/// Ways to wait for an NMI that counts in $7000, and whether each is idle.
const WAITS: [(&str, bool); 9] = [
    ("jr $", true),
    ("ld hl,$7000 : ld a,(hl) : wait> cp (hl) : jr z,wait", true),
    ("ld ix,$7000 : ld a,(ix+0) : wait> bit 1,(ix+0) : cp (ix+0) : jp z,wait", true),
    ("ld de,($7000) : wait> ld a,($7000) : xor e : scf : jr z,wait", true),
    ("wait> ld a,($7100) : or a : jr nz,wait : jr wait", false),
    ("wait> inc hl : jr wait", false),
    ("xor a : wait> ld r,a : jr wait", false),
    ("wait> ld a,r : ld a,0 : jp m,wait : jr wait", false),
    ("xor a : wait> ld ($7001),a : jr wait", false),
];

fn idler(delay: u16, wait: &str) -> Vec<u8> {
    let delay = format!("ld bc,{delay} : slow> dec bc : ld a,b : or c : jr nz,slow");
    let main =
        format!("xor a : ld ($7000),a : {} : again> {delay} : {wait} : jr again", registers(&[0, 0xe0]));
    cartridge(&main, "push af : in a,($bf) : ld a,($7000) : inc a : ld ($7000),a : pop af")
}

#[test]
fn only_a_loop_that_changes_nothing_passes_unheard_and_its_time_is_a_halt() {
    for (wait, is_idle) in WAITS {
        let [every, some] = [false, true].map(|lets_idling_pass| {
            let (mut machine, mut listener) =
                (load(&idler(1, wait), &[]), Listener { lets_idling_pass, ..Listener::default() });
            (0..8).for_each(|_| frame(&mut machine, &mut Output::default(), &mut listener));
            listener
        });
        assert_eq!(every.halted, Nanos::ZERO, "{wait}");
        assert_eq!(
            (some.instructions * 5 < every.instructions, some.halted > Nanos::ZERO),
            (is_idle, is_idle),
            "{wait}"
        );
    }
}

/// Asks all that a debugger would.
fn inspect(machine: &Coleco, (x, y): (i32, i32)) {
    let pc = machine.program_counter();
    let bytes = std::array::from_fn(|nth| machine.peek((pc + nth as u32) & 0xffff).unwrap());
    let _ = (machine.disassemble(bytes, pc), machine.views(), machine.ingredients(x, y), machine.stopped());
}

/// A loop that works every chip. The NMI reads the status.
fn kernel() -> impl Strategy<Value = Vec<u8>> {
    let port = || prop::sample::select(&[0xbe_u8, 0xbf, 0xff, 0x50, 0x51, 0x52, 0x80]);
    let step = prop_oneof![
        8 => (any::<u8>(), port()).prop_map(|(value, port)| vec![0x3e, value, 0xd3, port]),
        4 => (any::<u8>(), 0x80..0x88_u8).prop_map(|(value, to)| vec![0x3e, value, 0xd3, 0xbf, 0x3e, to, 0xd3, 0xbf]),
        4 => (port(), any::<u8>()).prop_map(|(port, low)| vec![0xdb, port, 0x32, low, 0x70]),
        // A run of bytes that may cross the edge of a table.
        2 => (0x40..0x80_u8, prop::sample::select(&[0, 0x7e, 0xfe_u8]), any::<[u8; 3]>()).prop_map(|(high, low, bytes)| {
            let sent = [(low, 0xbf), (high, 0xbf)].into_iter().chain(bytes.map(|byte| (byte, 0xbe)));
            sent.flat_map(|(value, port)| [0x3e, value, 0xd3, port]).collect()
        }),
        3 => any::<u8>().prop_map(|rounds| vec![0x06, rounds, 0x10, 0xfe]),
        1 => prop::collection::vec(0..0xc0_u8, 1..3),
    ];
    let header = [0x55, 0xaa, 0xc3, 0x00, 0x90];
    prop::collection::vec(step, 1..40).prop_map(move |steps| {
        let mut image = [&header[..], &steps.concat(), &[0, 0, 0xc3, 0x05, 0x80]].concat();
        image.resize(0x1000, 0);
        [image, vec![0xdb, 0xbf, 0xed, 0x45]].concat()
    })
}

fn agree(image: &[u8], seed: u64, interval: u32) -> Result<(), TestCaseError> {
    let mut settings = Settings::default();
    settings.seed = seed;
    settings.set("sprite-limit", ["on", "off"][seed as usize % 2]).unwrap();
    let mut machines = vec![Coleco::load(image, bios(), &settings).unwrap(); 5];
    let [mut every, mut some] =
        [false, true].map(|lets_idling_pass| Listener { lets_idling_pass, ..Listener::default() });
    let (mut whole, mut pieces) = (Output::full(), Output::full());
    for _ in 0..3 {
        frame(&mut machines[0], &mut Output::default(), &mut Unwatched);
        frame(&mut machines[1], &mut whole, &mut Unwatched);
        frame(&mut machines[2], &mut Output::default(), &mut every);
        frame(&mut machines[4], &mut Output::default(), &mut some);
        frame(&mut machines[3], &mut pieces, &mut Hiccups(interval, 0));
        for other in &machines[1..] {
            prop_assert!(*other == machines[0]);
        }
        prop_assert!(whole.picture == pieces.picture && every.breaches == some.breaches);
        prop_assert!(whole.sound.as_ref().unwrap().samples == pieces.sound.as_ref().unwrap().samples);
    }
    Ok(())
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn drawn_watched_paused_and_plain_runs_agree(image in kernel(), seed: u64, interval in 2..40_u32) {
        agree(&image, seed, interval)?;
    }

    #[test]
    fn they_agree_on_loops_that_wait(delay in 1..3000_u16, (wait, _) in prop::sample::select(&WAITS), seed: u64) {
        agree(&idler(delay, wait), seed, 1000)?;
    }

    #[test]
    fn any_bytes_can_be_inspected_wherever_they_pause(
        modes: [u8; 8],
        bytes in prop::collection::vec(any::<u8>(), 0..600),
        interval in 2000..6000_u32,
        pixel in (-8..264, -8..200),
    ) {
        let mut image = cartridge(&format!("{} : jp $9000", registers(&modes)), "nop");
        image.resize(0x1000, 0);
        let (mut machine, hiccups) = (load(&[image, bytes].concat(), &[]), &mut Hiccups(interval, 0));
        for _ in 0..2 {
            while machine.run(&mut Output::default(), hiccups) == Stop::Paused {
                inspect(&machine, pixel);
            }
        }
        inspect(&machine, pixel);
    }

    #[test]
    fn they_agree_on_any_bytes_too(bytes in prop::collection::vec(any::<u8>(), 0..600), seed: u64) {
        agree(&[&[0x55, 0xaa], &bytes[..]].concat(), seed, 7)?;
    }
}
