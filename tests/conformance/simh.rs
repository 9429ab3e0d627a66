//! Our machine beside simh's.

use beamrace_pdp1::tape;
use proptest::prelude::*;

use crate::{Desk, peer, seeded};

/// Runs simh's commands, then gives memory up to `last`, AC and IO.
fn simh_state(desk: &Desk, commands: &str, last: u32) -> Vec<u64> {
    desk.write("script.ini", format!("{commands}\nexamine 0-{last:o}\nexamine ac\nexamine io\nquit\n"));
    let printed = peer(desk, "pdp1", &["script.ini"]);
    let values = printed.lines().filter_map(|line| u64::from_str_radix(line.split_once(":\t")?.1, 8).ok());
    values.collect()
}

fn our_state(desk: &Desk, command: &str, last: u32) -> Vec<u64> {
    let peeks: Vec<_> = (0..=last).map(|address| format!("peek({address})")).collect();
    let expression = format!("[{},reg(\"ac\"),reg(\"io\")]", peeks.join(","));
    let report = desk.json(0, &format!("{command} --print '{expression}'"));
    serde_json::from_value(report["values"][&expression].clone()).unwrap()
}

fn play_the_same_game(game: &str, test_word: u32) {
    const FRAMES: u32 = 7000;
    let desk = Desk::new();
    desk.json(0, &format!("build {game} -o game.rim"));
    let values =
        desk.json(0, "run game.rim --frames 0 --print addr(\"frame\") --print addr(\"memend\")")["values"]
            .clone();
    let [frame, last] =
        ["frame", "memend"].map(|name| values[format!("addr(\"{name}\")")].as_u64().unwrap() as u32);
    let commands = format!(
        "set cpu mdv\nattach ptr game.rim\nbreak 4\nboot ptr\nnobreak 4\ndeposit tw {test_word:o}\nbreak {frame:o}[{FRAMES}]\ngo 5"
    );
    let ours = our_state(
        &desk,
        &format!("run game.rim --start 5 --test-word {test_word:o} --frame-at frame --frames {FRAMES}"),
        last,
    );
    assert_eq!(simh_state(&desk, &commands, last), ours);
}

#[test]
#[ignore = "needs simh"]
fn simh_loads_saucer_skeet_from_tape_and_plays_the_same_game() {
    // The test word holds left, thrust and fire, so this is a whole game, and then its result.
    play_the_same_game("saucer-skeet", 0o540000);
}

#[test]
#[ignore = "needs simh"]
fn simh_loads_fuel_raid_from_tape_and_plays_the_same_game() {
    // Both players drive in circles, firing.
    play_the_same_game("fuel-raid", 0o540007);
}

fn instruction() -> impl Strategy<Value = u32> {
    let codes = [
        0o02, 0o04, 0o06, 0o20, 0o22, 0o24, 0o26, 0o30, 0o32, 0o34, 0o40, 0o42, 0o44, 0o46, 0o50, 0o52, 0o54,
        0o56,
    ];
    prop_oneof![
        6 => (prop::sample::select(codes.to_vec()), 0..16_u32).prop_map(|(code, address)| code << 12 | address),
        1 => (0..0o20000_u32).prop_map(|bits| 0o640000 | bits & !0o4000),
        2 => (0..0o20000_u32).prop_filter_map("names a register", |bits| (bits & 0o3000 != 0).then_some(0o660000 | bits)),
        1 => 0o700000..0o720000_u32,
        1 => (0..0o10000_u32).prop_map(|bits| 0o760000 | bits & !0o460),
    ]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    #[ignore = "needs simh"]
    fn random_programs_end_in_the_same_state(
        data in prop::collection::vec(prop_oneof![0..0o1000000_u32, prop::sample::select(vec![0, 1, 0o377777, 0o400000, 0o777776, 0o777777])], 16),
        code in prop::collection::vec(instruction(), 200),
        whole_multiply: bool,
    ) {
        let desk = Desk::new();
        let words: Vec<_> = (0..).zip(data.into_iter().chain(code).chain([0o760400; 2])).collect();
        desk.write("random.rim", tape::punch_read_in(&words, 16));
        let (option, flag) = if whole_multiply { ("mdv", "") } else { ("nomdv", "--mus-dis") };
        let theirs = simh_state(&desk, &format!("set cpu {option}\nload random.rim\ngo 20"), 15);
        prop_assert_eq!(our_state(&desk, &format!("run random.rim --frames 1 {flag}"), 15), theirs);
    }
}
