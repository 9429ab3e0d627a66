use super::{cartridge, control, load, registers, watch};

/// The first finding, as its rule, its address and its message.
fn finding(main: &str, nmi: &str) -> Option<String> {
    let breaches = watch(12, load(&cartridge(main, nmi), &[])).breaches;
    breaches.first().map(|it| format!("{} {:04X} {}", it.rule.name, it.address as u16, it.message))
}

#[track_caller]
fn assert_finds(main: &str, nmi: &str, start: &str) {
    let found = finding(main, nmi).unwrap_or_default();
    assert!(found.starts_with(start), "{main}: {found}");
}

#[track_caller]
fn assert_clean(main: &str, nmi: &str) {
    assert_eq!(finding(main, nmi), None, "{main}");
}

#[test]
fn waiting_for_an_nmi_that_cannot_come_is_a_hang() {
    let (on, wait) = (control(0xa0, 0x81), "xor a : ld ($7000),a : wait> ld a,($7000) : or a : jr z,wait");
    assert_finds("halt", "nop", "hang 8005 the program halts, and the VDP's interrupt is off");
    assert_finds(wait, "nop", "hang 8009 the program is in a loop");
    assert_finds(&format!("{on} : halt : halt"), "nop", "hang 800E the program halts, and the VDP's status");
    assert_clean(&format!("{on} : {wait}"), "push af : in a,($bf) : pop af");
    assert_clean("poll> in a,($bf) : jr poll", "nop");
    assert_clean("ld hl,0 : count> inc hl : jr count", "nop");
}

#[test]
fn a_call_that_the_bios_lacks_is_named() {
    let message = "hang 8006 the program needs PUTOBJ ($1FFA) in Coleco's BIOS, which ours lacks; give a ROM with `--firmware`";
    assert_finds("nop : call $1ffa", "nop", message);
    assert_finds("jp $1105", "nop", "hang 8005 the program needs $1105 in");
}

#[test]
fn a_value_never_written_may_decide_nothing() {
    for (main, what) in [
        ("ld a,($7000) : and 4 : jr z,$+2", "a branch"),
        ("ld hl,($7000) : push hl : pop ix : ld a,(ix+1)", "an address"),
        ("ld a,($7000) : ld ($7001),a : ld hl,$7001 : ld bc,$01be : otir", "what is sent to port $BE"),
        ("ld bc,($7000) : exx : exx : djnz $+2", "a branch"),
    ] {
        let found = finding(main, "nop").unwrap();
        assert!(found.starts_with("uninitialized-read 8005 $700") && found.contains(what), "{found}");
    }
    assert_finds("ld a,1 : adc a,1 : out ($ff),a", "nop", "uninitialized-read 8009 a register or flag");
}

#[test]
fn idioms_that_throw_the_noise_away_are_clean() {
    for main in [
        "xor a : out ($be),a",
        "or a : sbc hl,hl : ld a,(hl) : jr z,$+2",
        "scf : sbc a,a : out ($be),a",
        "out ($80),a : out ($c0),a : push af : push bc : pop bc : pop af",
        "ld a,($7000) : or 1 : jr z,$+2 : and 0 : out ($be),a",
        "ld hl,$7000 : set 2,(hl) : bit 2,(hl) : jr z,$+2",
        "ld b,8 : shift> scf : rl c : djnz shift : ld a,c : out ($be),a",
        "ld hl,$7000 : ld de,$7001 : ld bc,9 : ld (hl),0 : ldir : ld a,($7009) : out ($be),a",
        // CVBasic keeps a seed while it clears RAM.
        "ld hl,($7000) : ld de,0 : ld ($7000),de : ld ($7000),hl : ld a,($7001) : or a : jr z,$+2",
    ] {
        assert_clean(main, "nop");
    }
}

#[test]
fn the_stack_must_keep_off_variables_and_in_ram() {
    let sharing = |address| {
        format!("xor a : ld ({address}),a : push af : push af : pop af : pop af : ld a,({address})")
    };
    assert_finds(&sharing(0x73fd), "nop", "stack-overflow 800A the stack overwrites the variable at $73FD");
    assert_clean(&sharing(0x73fb), "nop");
    assert_finds("ld sp,$6001 : push af", "nop", "stack-overflow 8008 the stack is at $5FFF");
    assert_finds("deeper> call deeper", "nop", "stack-overflow 8005 the stack has filled");
    let clear = "ld hl,$7000 : ld de,$7001 : ld bc,$3ff : ld (hl),0 : ldir";
    assert_clean(&format!("{clear} : push de : ld ix,0 : add ix,sp : ld a,(ix+1) : pop de"), "nop");
    assert_clean(&format!("{clear} : ld sp,$7100 : push de : ld sp,$7400 : ld a,($70ff)"), "nop");
}

#[test]
fn vram_needs_time_only_while_the_picture_is_drawn() {
    let copy = |mode, how| format!("{} : ld hl,$8000 : ld bc,$20be : copy> {how}", registers(&[0, mode]));
    assert_finds(&copy(0xc0, "otir"), "nop", "vram-too-fast 801B VRAM is used 23 cycles after");
    assert_finds(
        &format!("{} : ld b,20 : djnz $ : {} : in a,($be)", control(0xc0, 0x81), control(0, 0)),
        "nop",
        "vram-too-fast 8019",
    );
    assert_clean(&copy(0xc0, "outi : jp nz,copy"), "nop");
    assert_clean(&copy(0x80, "otir"), "nop");
    assert_clean(&control(0xe0, 0x81), "in a,($bf) : ld hl,$8000 : ld bc,$00be : otir");
}

#[test]
fn a_handler_must_not_use_the_vdp_in_the_middle_of_a_control_write() {
    let split = format!("{} : out ($bf),a : halt : out ($bf),a : in a,($bf)", control(0xa0, 0x81));
    assert_finds(&split, "in a,($bf)", "vdp-latch-split 800D");
    assert_clean(&split, "nop");
    assert_clean(&format!("{} : halt", control(0xa0, 0x81)), "in a,($bf)");
}
