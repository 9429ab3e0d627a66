//! Whole games, watched for what must hold in every frame.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use beamrace_lab::{Session, Setup};
use beamrace_machine::{Controls, Location, Nanos, Observer, Output, Stop};

use crate::{Variables, build, player};

const CYCLES_IN_FRAME: u64 = 262 * 76;

/// Times the work in the overscan and in the vertical blank.
struct Stopwatch {
    /// The labels at which each begins, and at which its wait begins.
    periods: [[u32; 2]; 2],
    began: Option<Nanos>,
    longest: [u64; 2],
}

impl Stopwatch {
    fn new(game: &Session) -> Self {
        let periods = [["Overscan", "OverscanWait"], ["Blank", "BlankWait"]];
        Self {
            periods: periods.map(|labels| labels.map(|it| game.constant(it))),
            began: None,
            longest: [0; 2],
        }
    }

    fn run_frame(&mut self, game: &mut Session, controls: &Controls) {
        let Stop::FrameEnd(length) = game.run(controls, &mut Output::default(), self) else { unreachable!() };
        let cycles = (length.0 + game.cycle().0 / 2) / game.cycle().0;
        assert!(
            game.frame() == 1 || cycles.abs_diff(CYCLES_IN_FRAME) < 38,
            "{cycles} in frame {}",
            game.frame()
        );
    }

    fn report(&self, game: &Session, what: &str) {
        let [overscan, blank] = self.longest.map(|nanos| nanos / game.cycle().0);
        let [overscan_time, blank_time] =
            ["OVERSCAN_TIME", "BLANK_TIME"].map(|it| u64::from(game.constant(it)) * 64);
        println!("{what}: overscan {overscan} of {overscan_time} cycles, blank {blank} of {blank_time}");
        assert!(overscan < overscan_time && blank < blank_time);
    }
}

impl Observer for Stopwatch {
    fn instruction(&mut self, location: u32, now: Nanos) -> ControlFlow<()> {
        let address = Location::unpack(location).address;
        for (&[begin, wait], longest) in self.periods.iter().zip(&mut self.longest) {
            if address == begin {
                self.began = Some(now);
            } else if let Some(began) = self.began.take_if(|_| address == wait) {
                *longest = (now.0 - began.0).max(*longest);
            }
        }
        ControlFlow::Continue(())
    }
}

fn power_on(seed: u64) -> Session {
    let mut setup = Setup::default();
    setup.seed = Some(seed);
    Session::power_on(build(&[]), &setup).unwrap()
}

/// Plays until the first wall comes round again, with lives topped up.
#[test]
fn every_wall_can_be_cleared_and_every_frame_has_262_lines() {
    let mut game = power_on(1);
    let mut stopwatch = Stopwatch::new(&game);
    let (mut cleared, mut capsules) = (BTreeSet::new(), BTreeSet::new());
    let (mut wall_began, mut longest_wall) = (0, 0);
    while cleared.len() + 1 < game.constant("WALL_COUNT") as usize {
        let controls = player::controls(&game);
        stopwatch.run_frame(&mut game, &controls);
        game.poke(game.constant("lives"), 3);
        if game.get("newsTicks") > 0 {
            capsules.insert(game.get("news"));
        }
        if game.is_in("CLEARED") && cleared.insert(game.get("wall")) {
            wall_began = game.frame();
        }
        longest_wall = longest_wall.max(game.frame() - wall_began);
        assert!(longest_wall < 5 * 3600, "wall {} has lasted five minutes", game.get("wall"));
    }
    println!("every wall in {} frames, the longest wall {longest_wall}", game.frame());
    assert!(capsules.len() >= 4);
    stopwatch.report(&game, "play");
}

/// Three balls at top speed, thrown among the rows of every wall, are the most work that play can bring.
#[test]
fn the_busiest_frames_fit() {
    let mut game = power_on(0);
    let mut stopwatch = Stopwatch::new(&game);
    let none = Controls::default();
    let fire = Controls::parse("fire", game.description()).unwrap();
    stopwatch.run_frame(&mut game, &none);
    stopwatch.run_frame(&mut game, &fire);
    for wall in 0..game.constant("WALL_COUNT") - 1 {
        stopwatch.run_frame(&mut game, &none);
        for (name, value) in [("wall", wall), ("phase", game.constant("CLEARED")), ("ticks", 200)] {
            game.poke(game.constant(name), value);
        }
        while !game.is_in("SERVE") {
            stopwatch.run_frame(&mut game, &none);
        }
        for throw in 0..100 {
            let mut game = game.clone();
            let mut pokes =
                vec![("phase", 0, game.constant("PLAY")), ("speed", 0, game.constant("TOP_SPEED"))];
            pokes.extend([("ballCount", 0, 3), ("drought", 0, game.constant("DROUGHT_TICKS") - 1)]);
            for ball in 0..3 {
                let mix = (throw * 3 + ball + 1_u32).wrapping_mul(2_654_435_761) >> 8;
                let heading = mix & 0xC7;
                pokes.extend([
                    ("ballX", ball, 9 + mix % 143),
                    ("ballY", ball, 14 + mix % 59),
                    ("heading", ball, heading),
                ]);
            }
            for (name, index, value) in pokes {
                game.poke(game.constant(name) + index, value);
            }
            for _ in 0..5 {
                stopwatch.run_frame(&mut game, &none);
            }
        }
    }
    stopwatch.report(&game, "thrown");
}

#[test]
fn the_demo_and_attract_mode_keep_the_frame() {
    let mut game = power_on(0);
    let mut stopwatch = Stopwatch::new(&game);
    for frame in 0..8000 {
        let held = match frame {
            ..4000 => "",
            4000 => "select",
            _ => ["right", "", "left"][frame / 100 % 3],
        };
        let controls = Controls::parse(held, game.description()).unwrap();
        stopwatch.run_frame(&mut game, &controls);
    }
    assert!(game.is_in("DEMO"));
    stopwatch.report(&game, "attract mode and demo");

    // The finders' longest walks, while all three balls meet the side and a control is pressed.
    let presses = ["right", "left", "right", "paddle=128", "paddle=128"];
    for row in 0..game.constant("MOST_ROWS") {
        let line = game.constant("WALL_TOP") + row * game.constant("ROW_LINES") + 3;
        for held in presses.repeat(2) {
            for ball in 0..3 {
                let x = game.constant("BALL_MAX_X");
                for (name, value) in [("ballX", x), ("ballXFine", 255), ("ballY", line), ("heading", 7)] {
                    game.poke(game.constant(name) + ball, value);
                }
            }
            let controls = Controls::parse(held, game.description()).unwrap();
            stopwatch.run_frame(&mut game, &controls);
        }
    }
    stopwatch.report(&game, "the demo at its worst");
}
