; Small routines that everything uses.

; A call to this is a call to HL.
JumpHl: jp (hl)

; Puts the home bank back. Changes only A. About 40 cycles.
GoHome: ld a,(SWITCH+HOME_BANK)
        ret

; Clears BC bytes from HL, two or more. Changes BC, DE and HL. 23 cycles a byte.
ClearRam:
        ld d,h
        ld e,l
        inc de
        dec bc
        ld (hl),0
        ldir
        ret

; Adds A to HL, and gives the byte there in A. Changes nothing else but F. About 60 cycles.
ByteAt: add a,l
        ld l,a
        adc a,h
        sub l
        ld h,a
        ld a,(hl)
        ret

; Gives in HL word number A of the table at HL. Changes AF. About 120 cycles.
WordAt: add a,a
        call ByteAt
        inc hl
        ld h,(hl)
        ld l,a
        ret

; Gives a random byte in A, for what need not be the same in every game. Changes nothing else but F. About 240 cycles.
Luck:   push hl
        ld hl,(luck)
        call Scramble
        ld (luck),hl
        pop hl
        ret

; Counts a frame of this phase, and gives the count in HL. Sets the carry while that is below DE. About 100 cycles.
Elapse: ld hl,(timer)
        inc hl
        ld (timer),hl
        or a
        sbc hl,de
        add hl,de
        ret

; Starts the effect at HL. Keeps BC and DE, as well as IX and IY. About 510 cycles.
Sound:  push bc
        push de
        call MusicEffect
        pop de
        pop bc
        ret
