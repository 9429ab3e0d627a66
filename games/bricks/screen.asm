; The picture, from top to bottom: score, status, roof, and the field, with the wall, a banner and the bat in it.

BALLS_2_WIDE = $10              ; in NUSIZ
THREE_CLOSE  = 3
DOUBLE       = 5
QUADRUPLE    = 7
ROOF_LINES   = 4
STATUS_TINT  = $0F
FADE_TICKS   = 3                ; a banner is hidden until all its columns are rendered

; Notes in `knob` that the paddle is still charging on line Y. 8 cycles at most.
        mac WATCH_PADDLE
        bit INPT0
        bmi .charged
        sty knob
.charged
        endm

; Readies the players for strips, and clears what the last picture left. Three lines.
PrepareScreen subroutine
        lda #STRIP_X - PLAYER_LAG
        PLACE RESP0
        lda #STRIP_X + 8 - PLAYER_LAG
        PLACE RESP1
        sta WSYNC
        sta HMOVE
        lda #THREE_CLOSE
        sta NUSIZ0
        sta NUSIZ1
        sta VDELP0
        sta VDELP1
        lda #1
        sta CTRLPF              ; reflected
        lda #0
        sta COLUBK
        sta PF0
        sta PF1
        sta PF2
        sta ENAM0
        sta ENAM1
        sta GRP0
        sta GRP1
        sta GRP0
        USE_PAGE TEXT_PAGE
        rts

; Draws 198 lines, beginning with the next, and returns during the last.
DrawScreen subroutine
        lda usesPaddle          ; the capacitor stays empty a little longer
        sta WSYNC
        sta VBLANK
        sta HMCLR
        lda #$FF
        sta tint
        ldy #SCORE_STRIP
        jsr DrawStrip
        lda #STATUS_TINT
        ldx newsTicks
        beq .status
        ldx news
        lda NewsTints - 1,x
.status sta tint
        ldy #STATUS_STRIP
        jsr DrawStrip
        sta VBLANK              ; A is 0. The paddle charges from here

        USE_PAGE LINE_PAGE
        lda phase
        cmp #SERVE
        bcs .sprites
        sta WSYNC               ; a banner needs the players where they are
        sta WSYNC
        sta WSYNC
        bcc .roof
.sprites
        lda #BALLS_2_WIDE
        sta NUSIZ0
        sta VDELP0
        sta VDELP1
        ldx batSize
        lda BatStretches,x
        sta NUSIZ1
        lda player0X
        PLACE RESP0
        lda player1X
        PLACE RESP1
        sta WSYNC
        sta HMOVE

.roof   lda player0Colour
        sta COLUP0
        lda ballColour
        sta COLUP1
        lda #WALL_TOP
        sta line
        sta stopLine
        lda #>PAGE_READ
        sta line + 1
        ldx #ROOF_LINES - 1
.beam   lda frameColour
        clc
        adc RoofShades,x
        sta WSYNC
        sta COLUBK
        dex
        bpl .beam

        ldy #0
        sty wallRow
        sty knob                ; a paddle turned fully right has charged already
        lda PAGE_READ
        sta WSYNC
        SHOW_BALLS
        lda #$C0                ; the playfield covers all but the sides
        sta PF0
        stx PF1                 ; X is $FF
        stx PF2
        iny
        jsr DrawOpenLines
        lda #LOGO_TOP
        sta stopLine
        lda rowsShown
        beq .below
        jsr DrawWall
.below  jsr DrawOpenLines
        ldx phase
        cpx #SERVE
        bcc DrawBanner

; From line Y to the bottom of the field.
DrawFloor subroutine
        lda #BAT_TOP
        sta stopLine
        jsr DrawOpenLines
;@cycles <= 76
.line   ldx BatColours - BAT_TOP,y
        lda batShape
        sta temp
        cpy #BAT_TOP + BAT_LINES
        bcc .draw
        ldx ballColour
        lda #0
        sta temp
.draw   lda PAGE_READ,y
        sta WSYNC
;@cycles <= 24
        SHOW_BALLS
        stx COLUP1
        lda temp
        sta GRP1                ; 22
;@end
        WATCH_PADDLE
        iny
        cpy #FIELD_LINES
        bne .line
;@end
        rts

; From line Y on, with the logo on the title, and then two lines of text. X is the phase.
DrawBanner subroutine
        lda #BANNER_TOP
        cpx #TITLE
        bne .text
        jsr DrawLogo
        ldy #LOGO_TOP + LOGO_LINES + 1
        lda #TITLE_TEXT_TOP
.text   sta stopLine
        pha
        jsr DrawOpenLines

        sta WSYNC
        USE_PAGE TEXT_PAGE
        ldx phase
        lda UpperTints,x
        ldy #UPPER_STRIP
        jsr DrawFadingStrip
        sta WSYNC
        sta WSYNC
        ldx phase
        lda LowerTints,x
        ldy #LOWER_STRIP
        jsr DrawFadingStrip
        USE_PAGE LINE_PAGE
        pla
        clc
        adc #2 * [BANNER_LINES + 2] + 3
        tay
        jmp DrawFloor

DrawFadingStrip subroutine
        ldx ticks
        cpx #FADE_TICKS
        bcs .shown
        lda #0
.shown  sta tint
        jmp DrawStrip

; Draws the lines from Y up to `stopLine`, with nothing but balls. Call it by cycle 60 of the line before;
; it returns by cycle 34 of the last, with Y the next. Uses A.
DrawOpenLines subroutine
;@cycles <= 76
.line   lda PAGE_READ,y
        sta WSYNC
        SHOW_BALLS
        WATCH_PADDLE
        iny
        cpy stopLine
        bne .line
;@end
        rts

RoofShades   .byte 0, 0, 2, 4   ; bottom up
BatColours   .byte $9E, $9A, $98, $96, $94
BatStretches .byte BALLS_2_WIDE | DOUBLE, BALLS_2_WIDE | DOUBLE, BALLS_2_WIDE | QUADRUPLE
; By capsule.
NewsTints    .byte $AF, $CF, $7F, $2F, $4F
; By phase.
UpperTints   .byte $0F, $9F, $CF, $4F
LowerTints   .byte $9F, $1F, $1F, $1F
