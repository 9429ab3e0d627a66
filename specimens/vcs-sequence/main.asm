; Safe. Game Select starts. The lock wants 24 pushes of the stick, in the order of Combination. A push
; counts as it begins, and a wrong one sends the lock back to its start.
;
; The fault is in Open, which loads the length of the flash without its `#`. That reads the TIA, whose
; low bits nothing drives: undriven-read. With -D MENDED=1, the `#` is there.

        processor 6502
        include "vcs.h"
        include "macro.h"

        ifnconst MENDED
MENDED          = 0
        endif

BLANK_TICKS     = 43            ; of 64 cycles: with the sync, 40 lines
OVERSCAN_TICKS  = 33            ; 30 lines
BANDS           = 4             ; the picture is bands of playfield
BAND_LINES      = 48
BEAM_OFF        = %00000010
INK             = $1C
TAPS            = $B4

RIGHT           = $80           ; the bits of `held` and `pressed`
LEFT            = $40
DOWN            = $20
UP              = $10
FIRE            = $01
STICK           = RIGHT|LEFT|DOWN|UP

SELECT_SWITCH   = %00000010
MOVES           = 24
FLASH_FRAMES    = 45

        seg.u variables
        org $80
ticks   ds 2                    ; frames since power-on
random  ds 1
playing ds 1                    ; 0 on the title
bands   ds BANDS                ; the pattern of each, from the bottom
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

; Returns at the start of the line after the timer runs out.
WaitForTimer
        bit TIMINT
        bpl WaitForTimer
        sta WSYNC
        rts

; Counts the frame, and steps the shift register. Uses A.
Tick    subroutine
        inc ticks
        bne NextRandom
        inc ticks+1             ; and go on into NextRandom

; Steps the shift register, and gives it in A.
NextRandom subroutine
        lda random
        lsr
        bcc .keep
        eor #TAPS
.keep   sta random
        rts

; Sets `held` to the left joystick and its button, and `pressed` to what is new of them. Uses A and X.
ReadControls subroutine
        lda SWCHA
        and #STICK
        eor #STICK              ; a bit is 0 while pushed
        bit INPT4
        bmi .keep
        ora #FIRE
.keep   tax
        eor held
        stx held
        and held
        sta pressed
        rts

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
Bar     subroutine
        lsr
        lsr
        lsr
        lsr
        lsr
        tay
        lda .shapes,y
        rts
.shapes .byte $80, $C0, $E0, $F0, $F8, $FC, $FE, $FF

; The kernel: draws the bands, and then blanks the beam. Uses A, X and Y.
Draw    subroutine
        lda #0
        sta VBLANK
        ldx #BANDS-1
.band   lda bands,x
        sta PF1
        ldy #BAND_LINES
.line   sta WSYNC
        dey
        bne .line
        dex
        bpl .band
        lda #BEAM_OFF
        sta VBLANK
        rts

Combination
        .byte UP, LEFT, LEFT, DOWN, RIGHT, UP, DOWN, DOWN
        .byte LEFT, RIGHT, UP, RIGHT, RIGHT, DOWN, LEFT, UP
        .byte UP, DOWN, RIGHT, LEFT, DOWN, UP, LEFT, RIGHT

        org $FFFC
        .word Start, Start
