; Steer the face onto the dot. A 4K cartridge that shows one whole frame's work:
; sync, the game's logic under a timer, a kernel that draws, and the overscan.

        processor 6502
        include "vcs.h"
        include "macro.h"

ROWS            = 96            ; each is two lines of the picture
FACE_ROWS       = 8
RIGHTMOST       = 150
BLANK_TICKS     = 44            ; of 64 cycles: with the sync, 40 lines
OVERSCAN_TICKS  = 35            ; 30 lines
SKY             = $92
FACE_COLOUR     = $1C
DOT_COLOUR      = $0E
BEEP_FRAMES     = 12

        seg.u variables
        org $80
faceX   ds 1
faceY   ds 1                    ; in rows from the bottom
dotX    ds 1
dotY    ds 1
score   ds 1
beep    ds 1                    ; frames left, and the volume
random  ds 1

        seg code
        org $F000

Start   CLEAN_START             ; RAM, the TIA and the stack hold anything until this
        lda #76
        sta faceX
        lda #44
        sta faceY
        sta random
        jsr PlaceDot
        lda #SKY
        sta COLUBK
        lda #FACE_COLOUR
        sta COLUP0
        lda #DOT_COLOUR
        sta COLUPF
        lda #%00100001          ; a ball four pixels wide, and a mirrored playfield
        sta CTRLPF
        lda #12                 ; a pure tone
        sta AUDC0
        sta AUDF0

Frame   VERTICAL_SYNC
        lda #BLANK_TICKS
        sta TIM64T
        jsr Steer
        jsr Catch
        lda faceX
        ldx #0
        jsr Position
        lda dotX
        ldx #RESBL-RESP0
        jsr Position
        sta WSYNC
        sta HMOVE
        jsr WaitForTimer
        sta VBLANK
        jsr Draw
        lda #OVERSCAN_TICKS
        sta TIM64T
        jsr WaitForTimer
        jmp Frame

; Returns at the start of a line, with A = 0.
WaitForTimer
        lda INTIM
        bne WaitForTimer
        sta WSYNC
        rts

; Moves the face by the left joystick, whose bits are 0 when pushed. Uses A, X and Y.
Steer   subroutine
        ldx faceX
        ldy faceY
        lda SWCHA
        asl
        bcs .left
        inx
.left   asl
        bcs .down
        dex
.down   asl
        bcs .up
        dey
.up     asl
        bcs .keep
        iny
.keep   cpx #RIGHTMOST+1        ; a step below zero fails this too
        bcs .keepY
        stx faceX
.keepY  cpy #ROWS-FACE_ROWS
        bcs .done
        sty faceY
.done   rts

; Scores if the TIA saw the face touch the dot in the last frame, and plays the beep. Uses A.
Catch   subroutine
        bit CXP0FB              ; only bits 7 and 6 of a TIA read can be trusted
        sta CXCLR
        bvc .sound
        inc score
        lda #BEEP_FRAMES
        sta beep
        jsr PlaceDot
.sound  lda beep
        sta AUDV0
        beq .done
        dec beep
.done   rts

; Puts the dot somewhere new. Uses A.
PlaceDot subroutine
        jsr NextRandom
        lsr
        adc #16
        sta dotX
        jsr NextRandom
        lsr
        lsr
        adc #16
        sta dotY
        rts

; The next of 255 numbers, in A.
NextRandom subroutine
        lda random
        lsr
        bcc .keep
        eor #$B4
.keep   sta random
        rts

; Readies object X to stand at pixel A after the next HMOVE. Takes up to two lines.
Position subroutine
        sec
        sta WSYNC
;@same-page
.divide sbc #15                 ; a turn of this loop is 15 pixels
        bcs .divide
;@end
        eor #7                  ; what is left over becomes the fine move
        asl
        asl
        asl
        asl
        sta.wx HMP0,x
        sta RESP0,x
        rts

; The kernel: 192 lines, and then the beam is blanked. Uses A, X and Y.
Draw    subroutine
        ldy #ROWS-1
.row
;@cycles <= 60
        tya
        sec
        sbc faceY
        tax
        lda #0
        cpx #FACE_ROWS
        bcs .dot
        lda Face,x
.dot    ldx #0
        cpy dotY
        bne .show
        ldx #2
.show
;@end
        sta WSYNC
        sta GRP0                ; early in the line, before the beam is in the picture
        stx ENABL
        dey
        bmi .done
        sta WSYNC
        bpl .row
.done   lda #2
        sta WSYNC
        sta VBLANK
        rts

; From the bottom up.
Face    .byte %00111100
        .byte %01100110
        .byte %11011011
        .byte %11111111
        .byte %11011011
        .byte %11011011
        .byte %01111110
        .byte %00111100

        org $FFFC
        .word Start, Start
