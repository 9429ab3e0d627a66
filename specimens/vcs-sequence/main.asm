; Safe. Game Select starts. The lock wants 24 pushes of the stick, in the order of Combination. A push
; counts as it begins, and a wrong one sends the lock back to its start.
;
; The fault is in Open, which loads the length of the flash without its `#`. That reads the TIA, whose
; low bits nothing drives: undriven-read. With -D MENDED=1, the `#` is there.

        include "vcs-head.asm"

BEAM_OFF        = %00000010

SELECT_SWITCH   = %00000010
MOVES           = 24
FLASH_FRAMES    = 45

        seg.u variables         ; after ticks, random, playing and bands
held    ds 1
pressed ds 1
progress ds 1                   ; right pushes so far
flash   ds 1                    ; frames left, and the background's colour
opened  ds 1                    ; safes so far

        seg code
        org $F000

Start   CLEAN_START
        lda #INK
        sta COLUPF
        sta random

Frame   VERTICAL_SYNC
        lda #BLANK_TICKS
        sta TIM64T
        jsr Tick
        jsr ReadControls
        jsr RunGame
        jsr WaitForTimer
        jsr Draw
        lda #OVERSCAN_TICKS
        sta TIM64T
        jsr WaitForTimer
        jmp Frame

; WaitForTimer, Tick, NextRandom and ReadControls.
JOYSTICK        = 1
STIRRED         = 0
        include "vcs-routines.asm"

; Flickers the title until Game Select is pressed, and from then on plays. Uses A, X and Y.
RunGame subroutine
        lda playing
        bne Play
        lda random
        sta bands+2
        lda SWCHB
        and #SELECT_SWITCH
        bne .done
        inc playing
.done   rts

; One frame of the game. Uses A, X and Y.
Play    subroutine
        jsr TryLock
        lda flash
        sta COLUBK
        beq .show
        dec flash
.show   lda progress
        asl
        asl
        asl
        jsr Bar
        sta bands+1
        lda opened
        sta bands+2
        rts

; Checks a new push against the combination. Uses A and X.
TryLock subroutine
        lda pressed
        and #STICK
        beq .done
        ldx progress
        inx
        cmp Combination-1,x
        beq .keep
        ldx #0
.keep   stx progress
        cpx #MOVES
        beq Open
.done   rts

; Counts the safe, starts the flash and locks up again. Uses A.
Open    subroutine
        inc opened
        if MENDED
        lda #FLASH_FRAMES
        else
        lda FLASH_FRAMES
        endif
        sta flash
        lda #0
        sta progress
        rts

; Turns A, from 0 to 255, into the pattern of a bar of that length. Uses Y.
Bar     BAR_PATTERN

; The kernel: draws the bands, and then blanks the beam. Uses A, X and Y.
Draw    DRAW_BANDS

Combination
        .byte UP, LEFT, LEFT, DOWN, RIGHT, UP, DOWN, DOWN
        .byte LEFT, RIGHT, UP, RIGHT, RIGHT, DOWN, LEFT, UP
        .byte UP, DOWN, RIGHT, LEFT, DOWN, UP, LEFT, RIGHT

        org $FFFC
        .word Start, Start
