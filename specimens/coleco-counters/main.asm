; Plates. The right button starts. Each way of the stick reaches for one of four plates, and the left
; button flicks it faster. They all slow down with time. A flick at no plate, or too soon after the
; last, shakes all four. When all spin fast at once, the crowd calls for an encore.
;
; The fault is in CLEARED_END. `encores` was added after the variables that Start clears, so Encore
; tests whatever RAM woke up with: uninitialized-read. With -D MENDED=1, it is cleared too.

        include "coleco-head.asm"

PLATES          equ 4
FLICK           equ 10          ; speed that a flick adds
SHAKE           equ 12          ; speed that a bad one takes from each plate
RECOVERY        equ 4           ; frames from one flick to the next
FRICTION_MASK   equ 3           ; a plate loses one in four frames
FAST            equ 200
MOST_ENCORES    equ 9
ENCORES_AT      equ GAUGE_AT+6*COLUMNS

; Variables, after vblank, ticks, random, held and pressed.
speeds:         ds PLATES
recovery:       ds 1            ; frames until the hand is ready
VariablesEnd:
encores:        ds 1

        if MENDED
CLEARED_END     equ encores+1
        else
CLEARED_END     equ VariablesEnd
        endif

; Start, which clears RAM up to CLEARED_END and goes on into Title.
        include "coleco-start.asm"

; Flickers the gauge until the right button is pressed.
Title:  call NextFrame
        ld a,(random)
        and $1F
        ld de,GAUGE_AT
        call ShowGauge
        ld a,(pressed)
        and FIRE2
        jr z,Title

Frame:  call NextFrame
        call ShowPlates
        call Flick
        ld a,(ticks)
        and FRICTION_MASK
        ld c,1
        call z,Slow
        call Encore
        jr Frame

; Judges a press of the left button. Changes AF, BC, DE and HL.
Flick:  ld hl,recovery
        ld a,(hl)
        or a
        jr z,_ready
        dec (hl)
_ready: ld a,(pressed)
        and FIRE
        ret z
        ld a,(hl)
        ld (hl),RECOVERY
        ld c,SHAKE
        or a
        jr nz,Slow
        ld a,(held)
        and STICK
        ld hl,speeds
        ld d,STICK_UP           ; the plates are in the order of the stick's bits
        ld b,PLATES
_find:  cp d
        jr z,_spin
        inc hl
        sla d
        djnz _find
        jr Slow
_spin:  ld a,(hl)
        add a,FLICK
        jr nc,_store
        ld a,255
_store: ld (hl),a
        ret

; Takes C from the speed of every plate. Changes AF, B and HL.
Slow:   ld hl,speeds
        ld b,PLATES
_plate: ld a,(hl)
        sub c
        jr nc,_store
        xor a
_store: ld (hl),a
        inc hl
        djnz _plate
        ret

; If every plate is fast, counts an encore and stops them. Changes AF, BC, DE and HL.
Encore: ld hl,speeds
        ld b,PLATES
_plate: ld a,(hl)
        cp FAST
        ret c
        inc hl
        djnz _plate
        ld a,(encores)
        cp MOST_ENCORES
        jr nc,_show
        inc a
        ld (encores),a
_show:  ld de,ENCORES_AT
        call ShowGauge
        ld c,255
        jr Slow

; Shows a gauge for each plate. Changes AF, BC, DE and HL.
ShowPlates:
        ld hl,speeds
        ld de,GAUGE_AT
_plate: ld a,(hl)
        rrca
        rrca
        rrca
        and $1F
        call ShowGauge
        inc hl
        ld a,e
        add a,COLUMNS
        ld e,a
        cp PLATES*COLUMNS       ; GAUGE_AT begins a page
        jr nz,_plate
        ret

; Nmi, NextFrame, NextRandom, ReadControls, SetDisplay, LoadVideo, AimVram and ShowGauge.
STIRRED         equ 1
KEYPAD          equ 0
        include "coleco-routines.asm"

Banner: db "PLATES"
BannerEnd:
