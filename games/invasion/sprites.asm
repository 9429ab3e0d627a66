; Puts the crosshair and the ships into the players' memory.

SIGHT_COLOUR  = $AC
LOCKED_COLOUR = $4C
WHITE         = $0E
CHARGE_COLOUR = $46

; About 250 cycles, and up to 650 for each ship.
ShowSprites subroutine
        jsr ShowSight
        ldx #SHIPS - 1
.ship   jsr ShowShip
        dex
        bpl .ship
        rts

ShowSight subroutine
        lda #SIGHT_COLOUR
        ldx locked
        beq .colour
        lda #LOCKED_COLOUR
.colour sta PCOLR0
        sta COLPM0
        lda sightX
        clc
        adc #SKY_LEFT - 3
        sta HPOSP0

        ; Its picture has blank lines at both ends, which wipe out the last one: it never moves further than that.
        lda sightY
        clc
        adc #SKY_TOP + SIGHT_HEIGHT / 2
        cmp sightTop
        beq .done
        sta sightTop
        tax
        ldy #SIGHT_HEIGHT - 1
.line   lda SightShape,y
        sta Players,x
        dex
        dey
        bpl .line
.done   rts

; Shows ship X in player X + 1. Uses A and Y.
ShowShip subroutine
        lda shipState,x
        bne .seen
        sta HPOSP1,x
        rts

.seen   cmp #EXPLODING
        bne .whole
        ldy shipSize,x
        lda BurstColours,y
        sta temp
        tya
        clc
        adc #KINDS * SIZES
        bne .shape

.whole  ldy #WHITE
        cmp #STRUCK
        beq .lit
        lda shipCharge,x
        beq .calm
        lda ticks
        and #4
        beq .lit
        ldy #CHARGE_COLOUR
.lit    tya
        bne .colour
.calm   ldy shipKind,x
        lda KindHues,y
        ldy shipSize,x
        ora SizeLuminances,y
.colour sta temp
        ldy shipKind,x
        lda .firstShapes,y
        clc
        adc shipSize,x

.shape  asl
        sta temp + 1
        tay
        lda Shapes,y
        sta source
        lda Shapes + 1,y
        sta source + 1
        lda temp                ; the vertical blank may have copied the shadows already
        sta PCOLR1,x
        sta COLPM1,x

        ldy #SHAPE_WIDTH
        lda (source),y
        sta SIZEP1,x
        tay
        lda .leftEdges,y
        clc
        adc shipX,x
        sta HPOSP1,x

        ldy #SHAPE_HEIGHT
        lda (source),y
        lsr
        eor #$FF
        sec
        adc shipY,x
        clc
        adc #SKY_TOP - SHAPE_LINES
        sta temp                ; the line at which the shape's heading would lie
        cmp shownTop,x
        bne .draw
        lda temp + 1
        cmp shownShape,x
        beq .done

.draw   lda .pages,x
        sta target + 1
        lda shownTop,x
        sta target
        ldy shownHeight,x
        lda #0
.wipe   sta (target),y
        dey
        bpl .wipe

        lda temp + 1
        sta shownShape,x
        lda temp
        sta shownTop,x
        sta target
        ldy #SHAPE_HEIGHT
        lda (source),y
        tay
        iny
        tya
        sta shownHeight,x
.line   lda (source),y
        sta (target),y
        dey
        cpy #SHAPE_LINES
        bcs .line
.done   rts

.firstShapes .byte 0, SIZES, 2 * SIZES
.leftEdges   .byte SKY_LEFT - 4, SKY_LEFT - 8, 0, SKY_LEFT - 16
.pages       .byte [>Players] + 1, [>Players] + 2, [>Players] + 3
