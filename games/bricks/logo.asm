; The title's logo. The playfield is a black stencil, and the letters are the background seen through it. That
; changes colour behind the stencil's margins, so the sides of the field keep theirs.

LOGO_ROWS      = 7
LOGO_ROW_LINES = 6
LOGO_LINES     = LOGO_ROWS * LOGO_ROW_LINES

; Draws LOGO_LINES lines, beginning with the next, and returns at cycle 18 of the one after them.
; Uses A, X, Y and `temp`.
DrawLogo subroutine
        lda clock               ; the hues roll downwards
        asl
        and #$F0
        sta temp
        ldy #LOGO_LINES - 1
        sta WSYNC
;@same-page
;@cycles == 76
.line   ldx LogoRowOfLine,y ;@no-cross
        lda Logo,x
        sta PF1                 ; 11
        lda LogoColours,y ;@no-cross
        clc
        adc temp
        SLEEP 3
        sta COLUBK              ; 26
        lda Logo + 1,x ;@no-cross
        sta PF2                 ; 33
        lda Logo + 3,x ;@no-cross
        sta.w PF1               ; 41
        lda Logo + 2,x ;@no-cross
        sta PF2                 ; 48, exactly as the beam crosses the middle
        SLEEP 17
        lda frameColour
        sta COLUBK              ; 71
        dey
        bpl .line               ; 76
;@end
;@end
        lda #$FF
        sta PF1
        sta PF2
        rts

; Lays down the complement of {1}, with its bits in the opposite order.
        mac MIRRORED
BITS    set 0
PLACES  set 0
        repeat 8
BITS    set BITS * 2 + [[{1} >> PLACES] & 1]
PLACES  set PLACES + 1
        repend
        .byte BITS ^ $FF
        endm

; The playfield's registers run in alternate directions.
        mac LOGO_ROW
        .byte %{1} ^ $FF
        MIRRORED %{2}
        .byte %{3} ^ $FF
        MIRRORED %{4}
        endm

        align 256
;@same-page
Logo
        LOGO_ROW 11110011,11001100,11110110,11001111 ; ####  ####  ##  #### ## ##  ####
        LOGO_ROW 11011011,01101101,10000110,11011000 ; ## ## ## ## ## ##    ## ## ##
        LOGO_ROW 11011011,01101101,10000111,10011000 ; ## ## ## ## ## ##    ####  ##
        LOGO_ROW 11110011,11001101,10000111,00001110 ; ####  ####  ## ##    ###    ###
        LOGO_ROW 11011011,01101101,10000111,10000011 ; ## ## ## ## ## ##    ####     ##
        LOGO_ROW 11011011,01101101,10000110,11000011 ; ## ## ## ## ## ##    ## ##    ##
        LOGO_ROW 11110011,01101100,11110110,11011110 ; ####  ## ## ##  #### ## ## ####

LogoRowOfLine
LINE    set LOGO_LINES - 1
        repeat LOGO_LINES
        .byte LINE / LOGO_ROW_LINES * 4
LINE    set LINE - 1
        repend

; Bottom up. Each row is shaded as a course of bricks.
LogoColours
HUE     set 0
        repeat LOGO_ROWS
        .byte HUE + 2, HUE + 6, HUE + 8, HUE + 8, HUE + 8, HUE + 12
HUE     set HUE + $10
        repend
;@end
