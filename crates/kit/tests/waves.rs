//! `gen waves`, and Starwake's own generators run on a Z80 beside its model.

use std::io::Cursor;

use beamrace_asm::z80_dialect::{NoFiles, assemble};
use beamrace_asm::{Assembly, Sources};
use beamrace_kit::waves::{Spacing, Spawn, parse};
use beamrace_kit::{GENERATORS, Generated, Mistake};
use beamrace_z80::{Bus, Cpu, Pair, Register};
use proptest::prelude::*;
use proptest::sample::select;

const STAGES: &str = include_str!("../../../games/starwake/stages.txt");
const GENERATORS_ASM: &str = concat!(
    include_str!("../../../games/starwake/generators.asm"),
    include_str!("../../../games/starwake/tools.asm")
);

/// What those need of the rest of the game, and a loop that runs a stage.
const STAND_IN: &str = "
        RAM_AREA Variables,$7000,$300
stage:  ds 1
difficulty: ds 1
luck:   ds 2
timer:  ds 2
        ROM_FIXED
Start:  call StartGenerators
Again:  call RunGenerators
        jr nz,Again
Done:   halt
Spawn:  ret
MusicEffect: ret
SWITCH  equ 0
HOME_BANK equ 0
";

fn generate(text: &str) -> Result<Generated, Vec<Mistake>> {
    (GENERATORS.iter().find(|it| it.name == "waves").unwrap().generate)(text)
}

struct Memory(Vec<u8>);

impl Bus for Memory {
    fn read(&mut self, address: u16) -> u8 {
        self.0[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        self.0[usize::from(address)] = value;
    }

    fn input(&mut self, port: u16) -> u8 {
        panic!("the generators read port {port:04X}")
    }

    fn output(&mut self, port: u16, _: u8) {
        panic!("the generators wrote to port {port:04X}")
    }

    fn spend(&mut self, _: u8, _: u8) {}
}

fn cartridge(text: &str, spacing: Spacing) -> Assembly {
    let naive = u8::from(spacing == Spacing::Naive);
    let tables = generate(text).unwrap().source;
    let mut sources = Sources::default();
    let file =
        sources.add("main.asm", &format!("NAIVE_SPACING equ {naive}\n{STAND_IN}{tables}{GENERATORS_ASM}"));
    let assembly = assemble(&mut sources, &[file], &[], &mut NoFiles);
    assert_eq!(assembly.diagnostics.render(&sources, false), "");
    assembly
}

fn run(cartridge: &Assembly, stage: usize, difficulty: usize) -> Vec<Spawn> {
    let symbol = |name| cartridge.debug_info.symbol(name).expect(name).value as usize;
    let mut memory = Memory(vec![0xA5; 0x10000]);
    memory.0[0x8000..][..cartridge.image.len()].copy_from_slice(&cartridge.image);
    memory.0[symbol("stage")] = stage as u8;
    memory.0[symbol("difficulty")] = difficulty as u8;
    let mut cpu = Cpu::default();
    cpu.pc = symbol("Start") as u16;
    cpu.set_pair(Pair::Sp, 0x7400);
    let (done, spawn, at) = (symbol("Done"), symbol("Spawn"), symbol("distance"));
    let mut spawns = Vec::new();
    for _ in 0..10_000_000 {
        if usize::from(cpu.pc) == done {
            return spawns;
        } else if usize::from(cpu.pc) == spawn {
            let distance = u16::from_le_bytes([memory.0[at], memory.0[at + 1]]);
            spawns.push(Spawn { distance, position: cpu.get(Register::C), kind: cpu.get(Register::A) });
        }
        cpu.step(&mut memory);
    }
    panic!("the stage never ends");
}

fn assert_agree(text: &str) {
    let waves = parse(text).unwrap();
    for spacing in [Spacing::Round, Spacing::Naive] {
        let cartridge = cartridge(text, spacing);
        for (stage, difficulty) in waves.plans() {
            let model = waves.spawns(stage, difficulty, spacing);
            assert_eq!(run(&cartridge, stage, difficulty), model, "{stage} on {difficulty}, {spacing:?}");
        }
    }
}

fn one_stage(length: u16, seed: u16, plan: &str) -> String {
    format!(
        "kind Even period 10\nkind Any period 1..255\nkind Quick period 1..30\ndifficulties Only\n\
         stage One length {length} seed {seed}\non Only {plan}\n"
    )
}

#[test]
fn starwake_spawns_as_the_model_does_on_every_stage_and_difficulty() {
    let waves = parse(STAGES).unwrap();
    assert_eq!(waves.plans().count(), 15);
    assert!(waves.plans().all(|(stage, it)| waves.spawns(stage, it, Spacing::Round).len() > 50));
    assert_agree(STAGES);
}

/// Starwake's manifest allows 300 quiet frames.
#[test]
fn only_the_naive_rule_stalls_and_only_in_one_stage() {
    let waves = parse(STAGES).unwrap();
    let stalls =
        |spacing| waves.plans().filter(|&(s, d)| waves.longest_gap(s, d, spacing) > 300).collect::<Vec<_>>();
    assert_eq!(stalls(Spacing::Round), []);
    assert_eq!(stalls(Spacing::Naive), [(1, 1)]);
}

/// It starts in frame 0, which counts towards its period, and its turn comes again in frame 128.
#[test]
fn a_lone_generator_keeps_its_period_and_waits_for_its_turn() {
    let text = one_stage(200, 5, "generators 1 count 3 kinds Even");
    let spawns = parse(&text).unwrap().spawns(0, 0, Spacing::Round);
    assert_eq!(spawns.iter().map(|it| it.distance).collect::<Vec<_>>(), [9, 19, 29, 137, 147, 157]);
    assert_eq!(
        generate(&text).unwrap().summary,
        "1 stage; the longest quiet gap is 107 frames, in One on Only"
    );
}

#[test]
fn a_map_has_a_mark_for_each_spawn_with_the_start_at_the_bottom() {
    let files = generate(STAGES).unwrap().files;
    assert_eq!(files.len(), 5);
    assert_eq!(files[0].ending, "-belt.png");
    let mut reader = png::Decoder::new(Cursor::new(&files[0].bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    let rows: Vec<_> = pixels.chunks(width).rev().collect();
    for spawn in parse(STAGES).unwrap().spawns(0, 0, Spacing::Round) {
        assert_eq!(rows[usize::from(spawn.distance / 4)][usize::from(spawn.position)], 3 + spawn.kind);
    }
}

#[test]
fn each_mistake_is_told_once_with_its_line() {
    let good = one_stage(100, 1, "generators 1 count 3 kinds Even");
    for (from, to, message) in [
        ("period 10", "period 0", "1: `period` is a number from 1 to 255, not `0`"),
        ("1..30", "30..1", "3: the end of `period` is a number from 30 to 255, not `1`"),
        ("kind Any", "kind even", "2: `even` is named twice"),
        (" seed 1", "", "5: `seed` is missing"),
        ("generators 1", "generators 4", "6: `generators` is a number from 1 to 3, not `4`"),
        ("kinds Even", "kinds Odd", "6: `Odd` is not a kind (Even, Any, Quick)"),
        ("on Only", "on Hard", "6: `Only` belongs here, not `Hard`"),
        ("difficulties Only", "difficulties Only Hard", "5: `One` has no `on Hard`"),
        (&good, "", "1: there is no `stage`"),
    ] {
        let mistakes = generate(&good.replace(from, to)).unwrap_err();
        assert_eq!(
            mistakes.iter().map(|it| format!("{}: {}", it.line, it.message)).collect::<Vec<_>>(),
            [message]
        );
    }
}

const SCRAPS: &str = "\nkind K period 3..9/\ndifficulties D/\nstage S length 99 seed 0/\nstage/\non Only/\non D\
    / generators 2/ count 255/ kinds Any/ Even/ 0/../ ;/ \"";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn the_z80_follows_the_model_for_any_plan(seed: u16, generators in 1..=3, most in 1..=255) {
        assert_agree(&one_stage(700, seed, &format!("generators {generators} count 1..{most} kinds Any Quick Quick")));
    }

    /// At worst a generator waits 128 frames for its turn, then its period, and then is put off for 20.
    #[test]
    fn no_seed_stalls(seed: u16) {
        let waves = parse(&one_stage(30_000, seed, "generators 3 count 1..40 kinds Quick")).unwrap();
        prop_assert!(waves.longest_gap(0, 0, Spacing::Round) <= 128 + 30 + 20);
    }

    #[test]
    fn any_text_gives_tables_or_printable_mistakes(
        texts in prop::collection::vec(prop::collection::vec(select(SCRAPS.split('/').collect::<Vec<_>>()), 0..6), 30)
    ) {
        for scraps in texts {
            let text = one_stage(50, 0, "generators 1 count 1 kinds Any") + &scraps.concat();
            match generate(&text) {
                Ok(_) => drop(cartridge(&text, Spacing::Round)),
                Err(all) => prop_assert!(all.iter().all(|it| it.line > 0 && !it.message.contains(char::is_control))),
            }
        }
    }
}
