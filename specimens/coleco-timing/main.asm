; Drums. Up starts. The shift register, which the controls stir, picks each beat's drum and its wait.
; A gauge runs down to the beat, and that drum's button must then be pressed within three frames. Any
; other press, or none, ends the run. A run of twelve clears the stage.
;
; The fault is in Curtain. It blanks the screen with DISPLAY_OFF, which turns the NMI off as well, and
; then waits for a frame: hang. With -D MENDED=1, the NMI stays on.

        include "coleco-head.asm"

BEATS           equ 12
WINDOW          equ 3           ; in frames, as are the next three
SHORTEST_WAIT   equ 14
WAIT_MASK       equ $0F         ; what chance adds to that
CURTAIN_FRAMES  equ 30
LEFT_AT         equ GAUGE_AT+2*COLUMNS
RIGHT_AT        equ GAUGE_AT+3*COLUMNS

; Variables, after vblank, ticks, random, held and pressed.
drum:           ds 1            ; FIRE or FIRE2
due:            ds 1            ; frames until the window has shut
streak:         ds 1            ; beats in this run
VariablesEnd:

CLEARED_END     equ VariablesEnd

; Start, which clears RAM up to CLEARED_END and goes on into Title.
        include "coleco-start.asm"

; Flickers the gauge until the stick is pushed up.
Title:  call NextFrame
        ld a,(random)
        and $1F
        ld de,GAUGE_AT
        call ShowGauge
        ld a,(pressed)
        and STICK_UP
        jr z,Title
        call NextBeat

Frame:  call NextFrame
        call ShowDrums
        call Judge
        ld a,(streak)
        cp BEATS
        call z,Curtain
        jr Frame

; Counts down to the beat, and judges a press. Changes AF, B and HL.
Judge:  ld hl,due
        dec (hl)
        jr z,_miss
        ld a,(pressed)
        and FIRE+FIRE2
        ret z
        ld b,a
        ld a,(drum)
        cp b
        jr nz,_miss
        ld a,(hl)
        cp WINDOW+1
        jr nc,_miss
        ld hl,streak
        inc (hl)
        jr NextBeat
_miss:  xor a
        ld (streak),a           ; and go on into NextBeat

; Picks the next drum and its wait. Changes AF and B.
NextBeat:
        call NextRandom
        ld b,a
        and WAIT_MASK
        add a,SHORTEST_WAIT+WINDOW
        ld (due),a
        ld a,FIRE
        bit 5,b
        jr z,_store
        ld a,FIRE2
_store: ld (drum),a
        ret

; Blanks the screen for half a second, and starts a new run. Changes AF, BC, D and HL.
Curtain:
        if MENDED
        ld c,DISPLAY_OFF+VDP_NMI
        else
        ld c,DISPLAY_OFF
        endif
        call SetDisplay
        ld d,CURTAIN_FRAMES
_dark:  call NextFrame
        dec d
        jr nz,_dark
        xor a
        ld (streak),a
        ld c,DISPLAY_ON
        jp SetDisplay

; Shows the run, and the wait on the row of the drum that is due. Changes AF, BC, DE and HL.
ShowDrums:
        ld a,(streak)
        ld de,GAUGE_AT
        call ShowGauge
        ld de,LEFT_AT
        ld hl,RIGHT_AT
        ld a,(drum)
        cp FIRE
        jr z,_show
        ex de,hl
_show:  ld a,(due)
        call ShowGauge
        ex de,hl
        xor a
        jp ShowGauge

; Nmi, NextFrame, NextRandom, ReadControls, SetDisplay, LoadVideo, AimVram and ShowGauge.
STIRRED         equ 1
KEYPAD          equ 0
        include "coleco-routines.asm"

Banner: db "DRUMS"
BannerEnd:
