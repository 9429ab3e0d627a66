; Vault. The left button starts. The door wants the 16 keys of Code, from the keypad. A key counts once
; it has been steady for three frames, and a wrong one takes back the last four.
;
; The fault is in OpenDoor. It fills the whole screen with `otir`, which is safe in the vertical blank,
; but the copy outlasts that: vram-too-fast. With -D MENDED=1, it uses a slower loop.

        include "coleco-head.asm"

KEYS            equ 16
STEADY          equ 3           ; in frames
SETBACK         equ 4

; Variables, after vblank, ticks, random, held and pressed.
key:            ds 1            ; the keypad's code
lastKey:        ds 1
steady:         ds 1            ; frames for which it has been so, up to STEADY
progress:       ds 1            ; right keys so far
VariablesEnd:

CLEARED_END     equ VariablesEnd

; Start, which clears RAM up to CLEARED_END and goes on into Title.
        include "coleco-start.asm"

; Flickers the gauge until the left button is pressed.
Title:  call NextFrame
        ld a,(random)
        and $1F
        ld de,GAUGE_AT
        call ShowGauge
        ld a,(pressed)
        and FIRE
        jr z,Title

Frame:  call NextFrame
        call TryKey
        ld a,(progress)
        ld de,GAUGE_AT
        call ShowGauge
        ld a,(progress)
        cp KEYS
        call z,OpenDoor
        jr Frame

; Checks a key against the code, in the frame in which it becomes steady. Changes AF, BC, DE and HL.
TryKey: ld a,(key)
        ld b,a
        ld hl,lastKey
        cp (hl)
        ld (hl),a
        ld hl,steady
        jr z,_same
        ld (hl),0
_same:  cp KEY_NONE
        ret z
        ld a,(hl)
        cp STEADY
        ret z
        inc a
        ld (hl),a
        cp STEADY
        ret nz
        ld a,(progress)
        ld e,a
        ld d,0
        ld hl,Code
        add hl,de
        ld a,b
        cp (hl)
        ld a,e
        jr nz,_wrong
        inc a
        jr _store
_wrong: sub SETBACK
        jr nc,_store
        xor a
_store: ld (progress),a
        ret

; Fills the screen with gold, and locks up again. Changes AF, BC, DE and HL.
OpenDoor:
        xor a
        ld (progress),a
        ld de,NAME_TABLE
        call AimVram
        ld d,ROWS
_row:   ld hl,Gold
        ld bc,COLUMNS*256+VDP_DATA
        if MENDED
_tile:  outi
        jp nz,_tile
        else
        otir
        endif
        dec d
        jr nz,_row
        ret

; Nmi, NextFrame, NextRandom, ReadControls, SetDisplay, LoadVideo, AimVram and ShowGauge.
STIRRED         equ 0
KEYPAD          equ 1
        include "coleco-routines.asm"

Banner: db "VAULT"
BannerEnd:

Code:   db KEY_7,KEY_2,KEY_9,KEY_9,KEY_0,KEY_4,KEY_STAR,KEY_1
        db KEY_8,KEY_3,KEY_5,KEY_HASH,KEY_6,KEY_2,KEY_0,KEY_7
Gold:   ds COLUMNS,'$'
