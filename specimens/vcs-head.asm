; What each 2600 specimen begins with: names, the first variables, and macros.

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
INK             = $1C
TAPS            = $B4

RIGHT           = $80           ; the bits of `held` and `pressed`
LEFT            = $40
DOWN            = $20
UP              = $10
FIRE            = $01
STICK           = RIGHT|LEFT|DOWN|UP

        seg.u variables
        org $80
ticks   ds 2                    ; frames since power-on
random  ds 1
playing ds 1                    ; 0 on the title
bands   ds BANDS                ; the pattern of each, from the bottom

; The body of a routine that turns A, from 0 to 255, into the pattern of a bar of that length. Uses Y.
        mac BAR_PATTERN
        lsr
        lsr
        lsr
        lsr
        lsr
        tay
        lda .shapes,y
        rts
.shapes .byte $80, $C0, $E0, $F0, $F8, $FC, $FE, $FF
        endm

; The body of a kernel that draws the bands, and then writes BEAM_OFF to VBLANK. Uses A, X and Y.
        mac DRAW_BANDS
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
        endm
