; What each Atari 8-bit specimen begins with: names, the first variables, and its start-up.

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

        seg.u variables
        org $80
ticks   ds 2                    ; frames since the start
random  ds 1
held    ds 1
pressed ds 1

; Clears the variables up to VariablesEnd, seeds the shift register and shows DisplayList.
        mac START_UP
        lda #0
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
        endm
