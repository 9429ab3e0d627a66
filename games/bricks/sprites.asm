; Puts the balls and the capsule into the line table, and works out how the bat looks.
;
; The first ball is missile 1, the second missile 0, and the third, or else the capsule, is player 0. Player 1 is
; the bat. The TIA's own ball is no use: it has the playfield's colour, so it would vanish against the bricks.

PLAYER_BALL   = %01100000       ; in the line table
BALL_IN_SHAPE = 3               ; the pixel of player 0 at which that puts a ball's position
FIRE_COLOUR   = $28
WARNING_TICKS = 24              ; a power flickers when it has fewer left

; Rubs out {1} lines from Y.
        mac RUB_OUT
LINE    set 0
        repeat {1}
        lda PAGE_READ + LINE,y
        and #ENDS_ROW
        sta PAGE_WRITE + LINE,y
LINE    set LINE + 1
        repend
        endm

; At most 650 cycles.
StageSprites subroutine
        USE_PAGE LINE_PAGE
        ldy drawnAt + 2
        RUB_OUT CAPSULE_LINES
        ldx #1
.rub    ldy drawnAt,x
        RUB_OUT BALL_LINES
        dex
        bpl .rub

        ldx ballCount
        beq .colour
.ball   ldy ballY - 1,x
        dey
        dey
        sty drawnAt - 1,x
LINE    set 0
        repeat BALL_LINES
        lda PAGE_READ + LINE,y
        ora BallBits - 1,x
        sta PAGE_WRITE + LINE,y
LINE    set LINE + 1
        repend
        dex
        bne .ball

.colour lda #WHITE
        ldx fireTicks
        beq .plain
        lda clock
        and #6
        ora #FIRE_COLOUR
        cpx #WARNING_TICKS
        bcs .plain
        and #$0E
        cmp #$0C
        bcs .plain
        ora #FIRE_COLOUR
.plain  sta ballColour

        ldx capsule
        bne .capsule
        sta player0Colour
        lda ballX + 2
        bne .place
.capsule
        lda clock
        lsr
        and #4
        ora CapsuleColours - 1,x
        sta player0Colour
        lda CapsuleShapeAt - 1,x
        tax
        ldy capsuleY
        sty drawnAt + 2
.line   lda PAGE_READ,y
        ora CapsuleShapes,x
        sta PAGE_WRITE,y
        iny
        inx
        lda CapsuleShapes,x
        bne .line
        lda capsuleX
.place  sec
        sbc #BALL_IN_SHAPE + PLAYER_LAG
        sta player0X

        ldx batSize
        lda batX
        sbc BatOffsets,x
        sta player1X
        lda BatShapes,x
        ldy phase
        cpy #SERVE
        bcs .shown
        lda #0
.shown  cpy #LOST
        bne .whole
        ldy ticks
        and Crumbs,y
.whole  sta batShape
        rts

BallBits   .byte ON_MISSILE1, ON_MISSILE0, PLAYER_BALL
BatOffsets .byte NARROW_HALF + STRETCHED_LAG, NORMAL_HALF + STRETCHED_LAG, WIDE_HALF + STRETCHED_LAG
BatShapes  .byte %11111100, %11111111, %11111110

; What is left of the bat at each tick after a ball is lost.
Crumbs  .byte %11111111, %11101111, %11101011, %10101011, %10100101, %10000101, %10000001, %00000001
        ds LOST_TICKS - 7, 0

CapsuleColours .byte $AA, $CA, $7A, $2A, $4A
CapsuleShapeAt .byte 0, 8, 16, 24, 32

; Each is CAPSULE_LINES tall, and ends with 0.
        mac CAPSULE
        .byte %{1}000, %{2}000, %{3}000, %{4}000, %{5}000, %{6}000, %{7}000, 0
        endm

CapsuleShapes
        CAPSULE 10001,11011,11111,10101,10001,10001,10001 ; M
        CAPSULE 10001,10001,10001,10101,11111,11011,10001 ; W
        CAPSULE 01111,11000,11000,01110,00011,00011,11110 ; S
        CAPSULE 11111,11000,11000,11110,11000,11000,11000 ; F
        CAPSULE 01010,11111,11111,11111,01110,01110,00100 ; a heart
