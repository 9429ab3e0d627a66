; Well. Fire starts. Wind the handle by rolling the stick clockwise: up, right, down, left. A quarter
; turn that is too quick, too slow or the wrong way lets the bucket fall.
;
; The fault is in Wind. After a good quarter turn it jumps back to the main loop, and leaves its return
; address on the stack. A fall resets the stack, so only a long wind brings it down to the score, which
; is kept in page 1: stack-overflow. With -D MENDED=1, Wind returns.

        include "atari8-head.asm"

QUICKEST        = 5             ; frames for a quarter turn
SLOWEST         = 24
DIGITS          = 3
SCREEN_ZERO     = $10           ; the screen's code for "0"

        seg.u variables         ; after ticks, random, held and pressed
handle  ds 1                    ; an index into Quarters: the one that is due
clock   ds 1                    ; frames since the last quarter turn
height  ds 1
VariablesEnd

        org $0120               ; the stack should never come this far
score   ds DIGITS               ; quarter turns, a digit to a byte

        seg code
        org $2000

Start   START_UP

; Flickers the gauge until fire is pressed.
Title   jsr NextFrame
        lda random
        and #$0F
        jsr ShowGauge
        lda pressed
        and #FIRE
        beq Title

; Puts the bucket at the bottom. Any routine may jump here.
Fall    subroutine
        ldx #$FF
        txs
        lda #0
        sta handle
        sta clock
        sta height
        ldx #DIGITS-1
.digit  sta score,x
        dex
        bpl .digit

Frame   jsr ShowScore
        jsr NextFrame
        jsr Wind
        jmp Frame

; Judges a new push of the stick, and raises the bucket for a good one. Uses A and X.
Wind    subroutine
        inc clock
        lda clock
        cmp #SLOWEST
        bcs Fall
        lda pressed
        and #STICK
        bne .pushed
        rts
.pushed ldx handle
        cmp Quarters,x
        bne Fall
        lda clock
        cmp #QUICKEST
        bcc Fall
        inx
        txa
        and #3
        sta handle
        lda #0
        sta clock
        inc height
        jsr AddPoint
        if MENDED
        rts
        else
        jmp Frame
        endif

; Adds one to the score. Uses A and X.
AddPoint subroutine
        ldx #DIGITS-1
.digit  inc score,x
        lda score,x
        cmp #10
        bcc .done
        lda #0
        sta score,x
        dex
        bpl .digit
.done   rts

; Shows the score, and the bucket's height. Uses A, X and Y.
ShowScore subroutine
        ldx #DIGITS-1
.digit  lda score,x
        ora #SCREEN_ZERO
        sta Cue,x
        dex
        bpl .digit
        lda height
        lsr
        lsr
        lsr
        jmp ShowGauge

; NextFrame, WaitForFrame, NextRandom and ShowGauge.
STIRRED         = 0
        include "atari8-routines.asm"

Quarters .byte UP, RIGHT, DOWN, LEFT

; Three rows of large characters. The screen's code for a capital is 32 less than its ASCII.
capital eqm .. - 32
Banner  dv capital "        WELL        "
Gauge   ds COLUMNS, 0
Cue     ds COLUMNS, 0

        align 256               ; a list must not cross a 1K boundary
DisplayList
        .byte $70, $70, $70     ; 24 blank lines
        .byte $46               ; three rows of mode 6, from this address
        .word Banner
        .byte $06, $06
        .byte $41               ; wait for the vertical blank, and start again
        .word DisplayList
