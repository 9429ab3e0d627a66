; Steer the face onto the dot. It shows a display list, a display list interrupt, a player and a
; missile, a collision and a sound. The program starts at its lowest address.

        processor 6502
        include "atari.h"

LEFTMOST        = 48            ; in colour clocks
RIGHTMOST       = 200
TOPMOST         = 24            ; in pairs of lines
BOTTOMMOST      = 104
FACE_ROWS       = 8
PANEL           = $22
SKY             = $92
FACE_COLOUR     = $1C
DOT_COLOUR      = $0E
BEEP_FRAMES     = 12
PURE_TONE       = $A0
SCREEN_ZERO     = $10           ; the screen's code for "0"

        seg.u variables
        org $80
faceX   ds 1
faceY   ds 1
dotX    ds 1
dotY    ds 1
score   ds 1                    ; decimal
beep    ds 1                    ; frames left, and the volume

        org $3000               ; on a 1K boundary, with a byte for each pair of lines
Objects ds $180
Missiles ds $80
Player0 ds $80

        seg code
        org $2000

Start   lda #0
        sta score
        sta beep
        tax
.clear  sta Missiles,x          ; and player 0, which follows them
        inx
        bne .clear
        lda #124
        sta faceX
        lda #60
        sta faceY
        sta dotY
        jsr PlaceDot

        ; The operating system copies these shadows to the chips in each vertical blank.
        lda #PANEL
        sta COLOR4
        lda #FACE_COLOUR
        sta PCOLR0
        lda #DOT_COLOUR
        sta PCOLR1
        sta COLOR0
        jsr WaitForFrame        ; so that it cannot copy half an address
        lda #<DisplayList
        sta SDLSTL
        lda #>DisplayList
        sta SDLSTH
        lda #%00101110          ; the list, players and missiles, and a normal playfield
        sta SDMCTL

        lda #>Objects
        sta PMBASE
        lda #%11
        sta GRACTL
        lda #60
        sta AUDF1
        lda #<BelowPanel
        sta VDSLST
        lda #>BelowPanel
        sta VDSLST+1
        lda #%11000000          ; both kinds of interrupt
        sta NMIEN

Frame   jsr WaitForFrame
        jsr Catch
        jsr Steer
        jsr DrawFace
        jmp Frame

; Returns just after the vertical blank interrupt. Uses A.
WaitForFrame subroutine
        lda RTCLOK+2
.wait   cmp RTCLOK+2
        beq .wait
        rts

; The display list interrupt. It must leave the registers as it found them.
BelowPanel
        pha
        lda #SKY
        sta WSYNC               ; so that the colour changes while the beam is off the screen
        sta COLBK
        pla
        rti

; Moves the face by the first joystick, whose bits are 0 when pushed. Uses A, X and Y.
Steer   subroutine
        ldx faceX
        ldy faceY
        lda STICK0
        lsr
        bcs .down
        cpy #TOPMOST
        beq .down
        dey
.down   lsr
        bcs .left
        cpy #BOTTOMMOST
        beq .left
        iny
.left   lsr
        bcs .right
        cpx #LEFTMOST
        beq .right
        dex
.right  lsr
        bcs .keep
        cpx #RIGHTMOST
        beq .keep
        inx
.keep   stx faceX
        sty faceY
        rts

; The blank rows above and below the shape rub out the last frame's. Uses A, X and Y.
DrawFace subroutine
        lda faceX
        sta HPOSP0
        ldx faceY
        ldy #0
.row    lda Face,y
        sta Player0-1,x
        inx
        iny
        cpy #FACE_ROWS+2
        bne .row
        rts

; Scores if GTIA saw missile 1 touch player 0 in the last frame, and plays the beep. Uses A and X.
Catch   subroutine
        lda M1PL
        sta HITCLR
        lsr
        bcc .sound
        sed
        lda score
        adc #0                  ; and the carry
        cld
        sta score
        and #$0F
        ora #SCREEN_ZERO
        sta Digits+1
        lda score
        lsr
        lsr
        lsr
        lsr
        ora #SCREEN_ZERO
        sta Digits
        lda #BEEP_FRAMES
        sta beep
        jsr PlaceDot
.sound  lda beep
        beq .set
        dec beep
        ora #PURE_TONE
.set    sta AUDC1
        rts

; Puts the dot somewhere new, in the left or right quarter. Uses A and X.
PlaceDot subroutine
        ldx dotY
        lda #0
        sta Missiles,x
        lda RANDOM
        and #$3F
        clc
        adc #TOPMOST+12
        sta dotY
        tax
        lda #%00001100          ; missile 1
        sta Missiles,x
        lda RANDOM
        and #$1F
        adc #LEFTMOST+8
        bit faceX
        bmi .place              ; the face is on the right
        adc #104
.place  sta dotX
        sta HPOSM1
        rts

Face    .byte 0
        .byte %00111100
        .byte %01111110
        .byte %11011011
        .byte %11011011
        .byte %11111111
        .byte %11011011
        .byte %01100110
        .byte %00111100
        .byte 0

; Twenty large characters. The screen's code for a capital is 32 less than its ASCII.
capital eqm .. - 32
Panel   dv capital "      SCORE "
Digits  dv capital "00      "

;@same-page                     ; more than enough: a list must not cross a 1K boundary
DisplayList
        .byte $70, $70, $70     ; 24 blank lines
        .byte $46               ; a row of mode 6, from this address
        .word Panel
        .byte $B0               ; four blank lines, with an interrupt
        .byte $41               ; wait for the vertical blank, and start again
        .word DisplayList
;@end
