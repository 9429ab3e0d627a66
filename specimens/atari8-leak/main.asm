; Well. Fire starts. Wind the handle by rolling the stick clockwise: up, right, down, left. A quarter
; turn that is too quick, too slow or the wrong way lets the bucket fall.
;
; The fault is in Wind. After a good quarter turn it jumps back to the main loop, and leaves its return
; address on the stack. A fall resets the stack, so only a long wind brings it down to the score, which
; is kept in page 1: stack-overflow. With -D MENDED=1, Wind returns.

        processor 6502
        include "atari.h"

        ifnconst MENDED
MENDED          = 0
        endif

COLUMNS         = 20
BLOCK           = $0A           ; the screen's code for "*"
TAPS            = $B4

UP              = $01           ; the bits of `held` and `pressed`
DOWN            = $02
LEFT            = $04
RIGHT           = $08
FIRE            = $10
STICK           = UP|DOWN|LEFT|RIGHT

QUICKEST        = 5             ; frames for a quarter turn
SLOWEST         = 24
DIGITS          = 3
SCREEN_ZERO     = $10           ; the screen's code for "0"

        seg.u variables
        org $80
ticks   ds 2                    ; frames since the start
random  ds 1
held    ds 1
pressed ds 1
handle  ds 1                    ; an index into Quarters: the one that is due
clock   ds 1                    ; frames since the last quarter turn
height  ds 1
VariablesEnd

        org $0120               ; the stack should never come this far
score   ds DIGITS               ; quarter turns, a digit to a byte

        seg code
        org $2000

Start   lda #0
        ldx #VariablesEnd-ticks-1
.clear  sta ticks,x
        dex
        bpl .clear
        lda #1
        sta random
        sta COLDST              ; so that RESET boots the game again
        jsr WaitForFrame        ; so that the vertical blank cannot copy half an address
        lda #<DisplayList
        sta SDLSTL
        lda #>DisplayList
        sta SDLSTH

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

; Waits for the next frame, counts it, steps the shift register and reads the controls. Uses A and X.
NextFrame subroutine
        jsr WaitForFrame
        inc ticks
        bne .stir
        inc ticks+1
.stir   jsr NextRandom
        lda STICK0
        ldx STRIG0
        beq .keep
        ora #FIRE
.keep   eor #STICK|FIRE         ; a bit was 0 while pushed
        tax
        eor held
        stx held
        and held
        sta pressed
        rts

; Returns just after the vertical blank interrupt. Uses A.
WaitForFrame subroutine
        lda RTCLOK+2
.wait   cmp RTCLOK+2
        beq .wait
        rts

; Steps the shift register, and gives it in A.
NextRandom subroutine
        lda random
        lsr
        bcc .keep
        eor #TAPS
.keep   sta random
        rts

; Shows a row of A stars. Uses A, X and Y.
ShowGauge subroutine
        tay
        ldx #0
.cell   lda #0
        dey
        bmi .put
        lda #BLOCK
.put    sta Gauge,x
        inx
        cpx #COLUMNS
        bne .cell
        rts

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
