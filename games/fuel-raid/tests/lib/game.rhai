// What the tests share. Lengths are in screen points, and angles in degrees clockwise from up.

fn length(address) {
    signed(peek(address)) / 128.0
}

// The vehicle whose record has this name.
fn vehicle(name) {
    let at = addr(name);
    #{ x: length(at + 1), y: length(at + 2), heading: peek(at + 3) * 360.0 / 262144, whole: peek(at) >= 0o400000 }
}

fn doing(name) {
    let code = peek(name) % 4096;
    for state in ["drive", "away", "arrive", "wreck", "choose", "seek", "pivot", "hook", "tow", "chase", "flee"] {
        if addr(state) == code {
            return state;
        }
    }
    "nothing"
}

fn stage(name, state, x, y, heading) {
    let at = addr(name);
    poke(at, addr(state) + 0o400000);
    poke(at + 1, x * 128);
    poke(at + 2, y * 128);
    poke(at + 3, heading * 262144 / 360);
    poke(at + 4, if state == "drive" { 0 } else { 1000 });
}

// A pirate that stays where it is put.
fn target(name, x, y) {
    poke("speed", 0);
    stage(name, "chase", x, y, 0);
}

fn cell(n) {
    [length(addr("fuelx") + n), length(addr("fuely") + n)]
}

fn claim(n) {
    signed(peek(addr("claims") + n))
}

// The number of the cell that a pirate is after.
fn goal(name) {
    peek(addr(name) + 5) - addr("fuelx")
}

fn shells(tank) {
    [0, 1, 2, 3].filter(|n| peek(addr(tank) + 7 + 4 * n) != 0).len()
}

fn pirates() {
    ["thief1", "thief2", "thief3"].filter(|name| peek(name) != 0)
}

fn distance(a, b) {
    hypot(a.x - b.x, a.y - b.y)
}

// The last frame's dots within `reach` of a place, each way.
fn dots_near(x, y, reach) {
    points().filter(|dot| abs(dot.x - x) <= reach && abs(dot.y - y) <= reach)
}

// A game just begun by these keys, with no pirate on the field or to come.
fn begin(keys) {
    run(1);
    press(keys);
    poke("lull", 100000);
    // Any wave will do to set the kind of pirate, for tests that stage their own.
    wave(0);
    clear_field();
}

fn clear_field() {
    for name in ["thief1", "thief2", "thief3"] {
        poke(name, 0);
        poke(addr(name) + 5, 0);
    }
    poke("raiding", 0);
    poke("lull", 100000);
}

// Brings on a wave, from 0 to 11.
fn wave(number) {
    clear_field();
    poke("wave", number);
    poke("lull", 0);
    run(1);
}

// The keys with which a tank turns on the nearest pirate, closes in and fires.
fn defend(tank, prefix) {
    let me = vehicle(tank);
    let foe = ();
    for name in ["thief1", "thief2", "thief3"] {
        if peek(name) >= 0o400000 {
            let other = vehicle(name);
            if foe == () || distance(me, other) < distance(me, foe) {
                foe = other;
            }
        }
    }
    if foe == () {
        return "";
    }
    let error = (atan(foe.x - me.x, foe.y - me.y).to_degrees() - me.heading + 900) % 360 - 180;
    let keys = if error > 3 { `${prefix}right ` } else if error < -3 { `${prefix}left ` } else { "" };
    if abs(error) < 12 {
        keys += `${prefix}fire `;
        if distance(me, foe) > 300 {
            keys += `${prefix}up `;
        }
    }
    keys
}
