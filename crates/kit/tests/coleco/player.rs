//! The emitted player on a Z80, beside its model.

use std::collections::HashMap;

use beamrace_kit::music::{Player, Sound, Sounds, WORST_CYCLES, parse};
use beamrace_z80::{Bus, Cpu, Pair, Register};
use proptest::prelude::*;
use proptest::sample::select;

use crate::rig::Rig;
use crate::{seeded, source};

const REGION: usize = 0x69;
const CALLER: usize = 0x100;
const STACK_TOP: u16 = 0x7400;
/// The SN76489 holds the processor for this long on each write.
const SN_WAIT: u32 = 32;

/// The registers of both chips, as their datasheets lay them out.
struct Console {
    rig: Rig,
    cycles: u32,
    sn: [u16; 8],
    sn_latch: usize,
    noise_restarts: usize,
    ay: Option<[u8; 16]>,
    ay_latch: usize,
    /// The lowest and the highest address written, apart from the stack.
    written: (u16, u16),
}

impl Bus for Console {
    fn read(&mut self, address: u16) -> u8 {
        self.rig.memory[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        self.rig.memory[usize::from(address)] = value;
        if !(STACK_TOP - 8..STACK_TOP).contains(&address) {
            self.written = (self.written.0.min(address), self.written.1.max(address));
        }
    }

    fn input(&mut self, port: u16) -> u8 {
        self.ay.filter(|_| port as u8 == 0x52).map_or(0xFF, |ay| ay[self.ay_latch])
    }

    fn output(&mut self, port: u16, value: u8) {
        match (port as u8, &mut self.ay) {
            (0x50, _) => self.ay_latch = usize::from(value & 15),
            (0x51, Some(ay)) => ay[self.ay_latch] = value,
            (0x51, None) => {}
            (0xE0.., _) => {
                self.cycles += SN_WAIT;
                let bits = u16::from(value);
                if value & 0x80 == 0 {
                    self.sn[self.sn_latch] = self.sn[self.sn_latch] & 15 | (bits & 63) << 4;
                } else {
                    self.sn_latch = usize::from(value >> 4 & 7);
                    self.sn[self.sn_latch] = self.sn[self.sn_latch] & !15 | bits & 15;
                }
                self.noise_restarts += usize::from(self.sn_latch == 6);
            }
            (other, _) => panic!("port {other:02X} is no sound chip's"),
        }
    }

    fn spend(&mut self, t_states: u8, m1_cycles: u8) {
        self.cycles += u32::from(t_states + m1_cycles);
    }
}

impl Console {
    /// Both chips start loud, and RAM holds rubbish.
    fn new(source: &str, has_ay: bool, is_pal: bool) -> Self {
        let mut rig = Rig::new(source);
        rig.memory[REGION] = if is_pal { 50 } else { 60 };
        let (ay, written) = (has_ay.then_some([15; 16]), (u16::MAX, 0));
        let mut it =
            Self { rig, cycles: 0, sn: [0; 8], sn_latch: 0, noise_restarts: 0, ay, ay_latch: 0, written };
        it.call("MusicInit", 0);
        it
    }

    fn before_call(&mut self, routine: &str) -> Cpu {
        let [low, high] = (self.rig.symbol(routine) as u16).to_le_bytes();
        self.rig.memory[CALLER..CALLER + 3].copy_from_slice(&[0xCD, low, high]);
        let mut cpu = Cpu::default();
        cpu.pc = CALLER as u16;
        cpu.set_pair(Pair::Sp, STACK_TOP);
        cpu
    }

    /// The argument is in both A and HL. Gives the cycles, with the CALL.
    fn call(&mut self, routine: &str, argument: usize) -> u32 {
        let mut cpu = self.before_call(routine);
        cpu.set(Register::A, argument as u8);
        cpu.set_pair(Pair::Hl, argument as u16);
        self.cycles = 0;
        while usize::from(cpu.pc) != CALLER + 3 {
            cpu.step(self);
            assert!(self.cycles <= WORST_CYCLES, "{routine} runs long");
        }
        self.cycles
    }

    fn start(&mut self, routine: &str, label: &str) {
        self.call(routine, self.rig.symbol(label));
    }

    fn frame(&mut self) -> Sounds {
        self.call("MusicFrame", 0);
        let sound = |period, volume| Sound { period: if volume == 0 { 0 } else { period }, volume };
        let ay = self.ay.map(|ay| {
            assert_eq!(ay[7] & 63, 0b011_100, "the mixer has tones on A and B, and noise on C");
            let tone = |at: usize| u16::from_le_bytes([ay[at], ay[at + 1]]);
            [sound(tone(0), ay[8]), sound(tone(2), ay[9]), sound(ay[6].into(), ay[10])]
        });
        let sn = [0, 2, 4, 6].map(|at| sound(self.sn[at], 15 - self.sn[at + 1] as u8));
        Sounds { sn, ay: ay.unwrap_or_default() }
    }

    fn is_playing(&self) -> bool {
        self.rig.memory[self.rig.symbol("MusicTempo")] != 0
    }

    /// The longest way from a place and a stack back to the caller, if each branch could go either way.
    fn longest(&mut self, pc: u16, stack: Vec<u8>, known: &mut HashMap<(u16, Vec<u8>), u32>) -> u32 {
        if usize::from(pc) == CALLER + 3 {
            return 0;
        }
        let place = (pc, stack);
        if let Some(cycles) = known.get(&place) {
            return *cycles;
        }
        let ways = [0x00, 0xFF].map(|flags| {
            let (mut cpu, sp) = (Cpu::default(), STACK_TOP - place.1.len() as u16);
            (cpu.pc, self.cycles) = (pc, 0);
            cpu.set(Register::F, flags);
            cpu.set_pair(Pair::Sp, sp);
            self.rig.memory[sp.into()..STACK_TOP.into()].copy_from_slice(&place.1);
            cpu.step(self);
            let (cycles, stack) =
                (self.cycles, self.rig.memory[cpu.pair(Pair::Sp).into()..STACK_TOP.into()].to_vec());
            cycles + self.longest(cpu.pc, stack, known)
        });
        known.insert(place, ways[0].max(ways[1]));
        ways[0].max(ways[1])
    }
}

const SOUNDS: &str = "
instrument Plain
instrument Fade volume 15..0:9
instrument Wobble volume 3 loop 9 12 0  pitch 5 loop 0 -3  bend loop -7..7:4
instrument Long volume loop 15..1:127
drum Kick volume 14..0:5 noise high..low:3
drum Hiss volume loop 8 4
pattern Tag c4:1 r e4:2
pattern Own Fade g4:1 - Tag-2
";

fn words(choices: &'static str) -> impl Strategy<Value = String> {
    prop::collection::vec(select(choices.split(',').collect::<Vec<_>>()), 3).prop_map(|all| all.join(" "))
}

/// Twelve steps in each track that has any.
fn part() -> impl Strategy<Value = String> {
    let tones =
        || words("Plain c3:4,Wobble b6:1*4,Long a2:3 -:1,Fade r:2 c8,Plain Tag+7,Wobble Tag,Fade Tag-9,r:4");
    let drums = words("Kick:4,Hiss:1 r Kick:2,-:4,r:4");
    (tones(), tones(), prop::option::of(words("Plain c5:2*2,Plain Tag")), drums).prop_map(
        |(one, two, three, drums)| {
            format!("1: {one}\n2: {two}\n3: {}\ndrums: {drums}\n", three.unwrap_or_default())
        },
    )
}

fn score() -> impl Strategy<Value = String> {
    let tones = || words("a2..c8:5@15..1,r:2,e5:20@9,g3:1");
    let noise = || words("high..low:4@15..0,r,17:16@12");
    ((part(), part(), part()), (100..800, 100..800), (tones(), tones(), noise(), noise())).prop_map(
        |((intro, body, once), (quick, slow), (two, three, hiss, roar))| {
            format!(
                "{SOUNDS}tune T0 tempo {quick}\n{intro}loop\n{body}tune T1 tempo {slow}\n{once}\
                 tune T2 tempo 700\nloop\n2: Long Own c4:64\n\
                 effect E0\n2: {two}\n3: {three}\nnoise: {hiss}\neffect E1 priority 2\n3: {two}\n\
                 effect E2 priority 200\nnoise: {roar}\n2: {three}"
            )
        },
    )
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_player_sounds_what_the_model_does(
        text in score(),
        (has_ay, is_pal) in any::<(bool, bool)>(),
        calls in prop::collection::vec((0..12, 0..3_usize, prop_oneof![5 => 0..12, 1 => 0..200]), 40),
    ) {
        let score = parse(&text).unwrap();
        let mut model = Player::new(&score, has_ay, is_pal);
        let mut console = Console::new(&source("music", &text), has_ay, is_pal);
        for (call, number, frames) in calls {
            match call {
                0..3 => {
                    model.play(number);
                    console.start("MusicPlay", &format!("T{number}_Tune"));
                }
                3..9 => {
                    model.effect(number);
                    console.start("MusicEffect", &format!("E{number}_Effect"));
                }
                9 => {
                    model.is_muted = number == 1;
                    console.call("MusicMute", model.is_muted.into());
                }
                10 => {
                    model.is_paused = number == 1;
                    console.call("MusicPause", model.is_paused.into());
                }
                _ => {
                    model.stop();
                    console.call("MusicStop", 0);
                }
            }
            for _ in 0..frames {
                prop_assert_eq!(console.frame(), model.frame());
                prop_assert_eq!(console.is_playing(), model.is_playing());
            }
        }
        prop_assert_eq!(console.written, (0x7000, 0x7000 + console.rig.symbol("MUSIC_RAM") as u16 - 1));
    }
}

#[test]
fn the_stated_cycles_are_those_of_the_longest_way_through_a_frame() {
    let mut console = Console::new(&source("music", "effect E\n3: c4"), true, false);
    let start = console.before_call("MusicFrame").pc;
    assert_eq!(console.longest(start, Vec::new(), &mut HashMap::new()), WORST_CYCLES);
    assert_eq!(console.rig.symbol("MUSIC_CYCLES"), WORST_CYCLES as usize);
}

#[test]
fn the_busiest_score_comes_near_the_stated_cycles() {
    let text = "instrument I\ndrum D noise loop low high\ntune T tempo 750\nloop\n1: I c4\n2: I c4\n3: I c4\ndrums: D\n\
                effect E\n2: c4..c5:50\n3: c4..c5:50\nnoise: 1..31:31";
    let mut console = Console::new(&source("music", text), true, true);
    console.start("MusicPlay", "T_Tune");
    console.start("MusicEffect", "E_Effect");
    let most = (0..20).map(|_| console.call("MusicFrame", 0)).max().unwrap();
    assert!(most > WORST_CYCLES * 85 / 100, "{most}");
}

#[test]
fn a_tune_lasts_as_long_on_pal() {
    // Forty beats at 150 a minute are 16 seconds.
    let source = source("music", "instrument I\ntune T tempo 150\n1: I c4:4*40");
    for (is_pal, rate) in [(false, 60), (true, 50)] {
        let mut console = Console::new(&source, false, is_pal);
        console.start("MusicPlay", "T_Tune");
        assert_eq!((0..2000).take_while(|_| console.frame().sn[0].volume > 0).count(), 16 * rate);
    }
}

#[test]
fn an_effect_has_one_pitch_on_either_chip_and_muting_moves_it() {
    let text = "instrument I\ntune T\n3: I a3:64\neffect E\n3: a4:9";
    let mut console = Console::new(&source("music", text), true, false);
    console.start("MusicPlay", "T_Tune");
    console.start("MusicEffect", "E_Effect");
    let Sounds { sn, ay } = console.frame();
    assert_eq!(
        [3_579_545 / 32 / u32::from(sn[2].period), 1_789_772 / 16 / u32::from(ay[1].period)],
        [220, 440]
    );
    console.call("MusicMute", 1);
    let Sounds { sn, ay } = console.frame();
    assert_eq!((3_579_545 / 32 / u32::from(sn[2].period), ay[1].volume), (440, 0));
}

#[test]
fn steady_noise_is_not_restarted() {
    let mut console = Console::new(&source("music", "drum D volume 15..1\ntune T\ndrums: D:8"), false, false);
    console.start("MusicPlay", "T_Tune");
    assert!((0..30).all(|_| console.frame().sn[3].volume > 0));
    assert_eq!(console.noise_restarts, 1);
}

#[test]
fn a_tune_from_another_file_may_lie_in_a_bank_that_goes_once_it_ends() {
    let fixed = source("music", "effect E\n3: a4:9");
    let banked = source("music", "player off\nname Far\ninstrument I\ntune T tempo 750\n1: I a3:2");
    let mut console = Console::new(&format!("{fixed} org $C000\n{banked}"), false, true);
    console.start("MusicPlay", "T_Tune");
    assert_eq!([(); 3].map(|()| console.frame().sn[0].period), [508, 508, 0]);
    console.rig.memory[0xC000..].fill(0);
    assert_eq!(console.frame(), Sounds::default());
}
