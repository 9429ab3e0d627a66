; Dance. START deals a dance of 20 poses from the shift register, which the stick stirs. The cue shows
; the next pose. Every change of the stick counts as one, even letting go, and a wrong one sets the
; dancer back by three.
;
; The fault is in Floor, the display list interrupt. Once the dance is done it lights the floor from a
; table, through X, which it does not save: interrupt-clobber. With -D MENDED=1, it saves X.

        include "atari8-head.asm"

START_KEY       = %00000001
STEPS           = 20
POSES           = 5
SETBACK         = 3
FLOOR_COLOUR    = $22
LIGHTS          = 4

        seg.u variables         ; after ticks, random, held and pressed
pose    ds 1                    ; the stick, as last judged
progress ds 1                   ; right poses so far
applause ds 1                   ; frames left
dance   ds STEPS                ; indexes into Poses
VariablesEnd

        seg code
        org $2000

Start   START_UP
        lda #<Floor
        sta VDSLST
        lda #>Floor
        sta VDSLST+1
        lda #%11000000          ; both kinds of interrupt
        sta NMIEN

; Flickers the gauge until START is pressed.
Title   jsr NextFrame
        lda random
        and #$0F
        jsr ShowGauge
        lda CONSOL
        and #START_KEY
        bne Title

NewDance
        jsr Deal
Frame   jsr NextFrame
        jsr Judge
        lda progress
        jsr ShowGauge
        ldx progress
        cpx #STEPS
        beq Bow
        ldy dance,x
        lda Letters,y
        sta Cue
        jmp Frame

; Lights the floor for about four seconds, and starts again.
Bow     subroutine
        dec applause
.wait   jsr NextFrame
        dec applause
        bne .wait
        beq NewDance

; Deals a dance in which no pose follows itself. Uses A, X and Y.
Deal    subroutine
        ldx #0
        stx progress
        ldy #0
.step   jsr NextRandom
        jsr NextRandom
        and #3                  ; go on by one to four poses
        sty dance,x
        sec
        adc dance,x
        cmp #POSES
        bcc .keep
        sbc #POSES
.keep   sta dance,x
        tay
        inx
        cpx #STEPS
        bne .step
        rts

; If the stick has changed, checks it against the dance. Uses A, X and Y.
Judge   subroutine
        lda held
        and #STICK
        cmp pose
        beq .done
        sta pose
        ldx progress
        ldy dance,x
        cmp Poses,y
        bne .wrong
        inc progress
        rts
.wrong  txa
        sec
        sbc #SETBACK
        bcs .keep
        lda #0
.keep   sta progress
.done   rts

; The display list interrupt: colours the floor.
Floor   subroutine
        pha
        lda applause
        bne .lights
        lda #FLOOR_COLOUR
        sta WSYNC
        sta COLBK
        pla
        rti
.lights
        if MENDED
        txa
        pha
        endif
        lda applause
        lsr
        lsr
        and #LIGHTS-1
        tax
        lda Lights,x
        sta WSYNC
        sta COLBK
        if MENDED
        pla
        tax
        endif
        pla
        rti

; NextFrame, WaitForFrame, NextRandom and ShowGauge.
STIRRED         = 1
        include "atari8-routines.asm"

Poses   .byte 0, UP, RIGHT, DOWN, LEFT
Letters .byte '.-32, 'U-32, 'R-32, 'D-32, 'L-32
Lights  .byte $36, $76, $B6, $E8

; Three rows of large characters. The screen's code for a capital is 32 less than its ASCII.
capital eqm .. - 32
Banner  dv capital "       DANCE        "
Gauge   ds COLUMNS, 0
Cue     ds COLUMNS, 0

        align 256               ; a list must not cross a 1K boundary
DisplayList
        .byte $70, $70, $70     ; 24 blank lines
        .byte $46               ; three rows of mode 6, from this address
        .word Banner
        .byte $06, $06
        .byte $F0               ; eight blank lines, with an interrupt
        .byte $41               ; wait for the vertical blank, and start again
        .word DisplayList
