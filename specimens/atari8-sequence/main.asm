; Dance. START deals a dance of 20 poses from the shift register, which the stick stirs. The cue shows
; the next pose. Every change of the stick counts as one, even letting go, and a wrong one sets the
; dancer back by three.
;
; The fault is in Floor, the display list interrupt. Once the dance is done it lights the floor from a
; table, through X, which it does not save: interrupt-clobber. With -D MENDED=1, it saves X.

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

START_KEY       = %00000001
STEPS           = 20
POSES           = 5
SETBACK         = 3
FLOOR_COLOUR    = $22
LIGHTS          = 4

        seg.u variables
        org $80
ticks   ds 2                    ; frames since the start
random  ds 1
held    ds 1
pressed ds 1
pose    ds 1                    ; the stick, as last judged
progress ds 1                   ; right poses so far
applause ds 1                   ; frames left
dance   ds STEPS                ; indexes into Poses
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

; Waits for the next frame, counts it, steps the shift register and reads the controls. Uses A and X.
NextFrame subroutine
        jsr WaitForFrame
        inc ticks
        bne .stir
        inc ticks+1
.stir   jsr NextRandom
        jsr Stir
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

; Mixes the controls into the shift register, which must never hold zero. Uses A.
Stir    subroutine
        lda held
        eor random
        beq .done
        sta random
.done   rts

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
