; Rope. SELECT starts. The rope comes round after each wait in Turns, and fire must be pressed in the
; four frames for which the cue shows. A jump at any other time, or none, ends the run. A run of ten
; wins a medal.
;
; The fault is in MEDAL_LINES. Two display list interrupts, eight lines apart, each paint a ribbon. The
; medal's ribbon is taller than that, so the first is still running when the second begins:
; interrupt-nesting. With -D MENDED=1, the ribbon fits.

        include "atari8-head.asm"

SELECT_KEY      = %00000010
JUMPS           = 10
WINDOW          = 4             ; in frames
PLAIN_LINES     = 2
        if MENDED
MEDAL_LINES     = 5
        else
MEDAL_LINES     = 12
        endif

        seg.u variables         ; after ticks, random, held and pressed
clock   ds 1                    ; frames since the last jump or trip
streak  ds 1                    ; jumps in this run
ribbon  ds 1                    ; its height in lines
VariablesEnd

        seg code
        org $2000

Start   START_UP
        lda #PLAIN_LINES
        sta ribbon
        lda #<Ribbon
        sta VDSLST
        lda #>Ribbon
        sta VDSLST+1
        lda #%11000000          ; both kinds of interrupt
        sta NMIEN

; Flickers the gauge until SELECT is pressed.
Title   jsr NextFrame
        lda random
        and #$0F
        jsr ShowGauge
        lda CONSOL
        and #SELECT_KEY
        bne Title

Frame   jsr NextFrame
        jsr Turn
        lda streak
        jsr ShowGauge
        jmp Frame

; Turns the rope by a frame, and judges a jump. Uses A, X and Y.
Turn    subroutine
        inc clock
        ldy #0
        sty Cue
        ldx streak
        lda clock
        sec
        sbc Turns,x
        bcc .early
        cmp #WINDOW
        bcs .trip
        lda #BLOCK
        sta Cue
        lda pressed
        and #FIRE
        beq .done
        inx
        cpx #JUMPS
        bne .keep
        lda #MEDAL_LINES
        sta ribbon
        bne .trip               ; and a new run begins
.early  lda pressed
        and #FIRE
        beq .done
.trip   ldx #0
.keep   stx streak
        sty clock
.done   rts

; The display list interrupt: paints a ribbon that fades to black.
Ribbon  subroutine
        pha
        txa
        pha
        ldx ribbon
.line   dex
        txa
        asl
        sta WSYNC
        sta COLBK
        bne .line
        pla
        tax
        pla
        rti

; NextFrame, WaitForFrame, NextRandom and ShowGauge.
STIRRED         = 0
        include "atari8-routines.asm"

; Frames from each jump until the rope is round again.
Turns   .byte 40, 31, 46, 24, 37, 19, 52, 28, 15, 34

; Three rows of large characters. The screen's code for a capital is 32 less than its ASCII.
capital eqm .. - 32
Banner  dv capital "        ROPE        "
Gauge   ds COLUMNS, 0
Cue     ds COLUMNS, 0

        align 256               ; a list must not cross a 1K boundary
DisplayList
        .byte $70, $70, $70     ; 24 blank lines
        .byte $46               ; three rows of mode 6, from this address
        .word Banner
        .byte $06, $06
        .byte $F0, $F0          ; twice eight blank lines, each with an interrupt
        .byte $70, $70
        .byte $41               ; wait for the vertical blank, and start again
        .word DisplayList
