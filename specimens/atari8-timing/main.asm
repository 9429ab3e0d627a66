; Rope. SELECT starts. The rope comes round after each wait in Turns, and fire must be pressed in the
; four frames for which the cue shows. A jump at any other time, or none, ends the run. A run of ten
; wins a medal.
;
; The fault is in MEDAL_LINES. Two display list interrupts, eight lines apart, each paint a ribbon. The
; medal's ribbon is taller than that, so the first is still running when the second begins:
; interrupt-nesting. With -D MENDED=1, the ribbon fits.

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

SELECT_KEY      = %00000010
JUMPS           = 10
WINDOW          = 4             ; in frames
PLAIN_LINES     = 2
        if MENDED
MEDAL_LINES     = 5
        else
MEDAL_LINES     = 12
        endif

        seg.u variables
        org $80
ticks   ds 2                    ; frames since the start
random  ds 1
held    ds 1
pressed ds 1
clock   ds 1                    ; frames since the last jump or trip
streak  ds 1                    ; jumps in this run
ribbon  ds 1                    ; its height in lines
VariablesEnd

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
