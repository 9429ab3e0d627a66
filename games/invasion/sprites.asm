; Puts the crosshair and the ships into the players' memory.

SIGHT_COLOUR  = $9E
LOCKED_COLOUR = $4C
WHITE         = $0E
CHARGE_COLOUR = $48

NOT_DRAWN = $FF                 ; in `shownTop`
FLASH_BIT = %0100               ; of `ticks`, while a ship charges
FLAP_BIT  = %1000               ; of `shipLeg`

; Shows the crosshair and every ship. Uses A, X and Y. 2,200 cycles.
ShowSprites subroutine
        jsr ShowSight
        ldx #SHIPS - 1
.ship   jsr ShowShip
        dex
        bpl .ship
        rts

; Shows the crosshair in player 0, red if it is on a ship. Uses A, X and Y. 460 cycles.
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

; Shows ship X in player X + 1. It redraws the shape only if that, or its line, has changed. Uses A and Y. 610 cycles.
ShowShip subroutine
        lda shipState,x
        bne .seen
        sta HPOSP1,x
        ldy shownBottom,x
        beq .gone
        sta target              ; the next ship starts elsewhere, so this one is wiped whole
        sta shownBottom,x
        lda .pages,x
        sta target + 1
        lda shownTop,x
        sta temp
        lda #NOT_DRAWN
        sta shownTop,x
        lda #0
.clear  sta (target),y
        dey
        cpy temp
        bcs .clear
.gone   rts

.seen   cmp #EXPLODING
        bne .whole
        ldy shipSize,x
        lda BurstColours,y
        sta temp
        tya
        clc
        adc #KINDS * SHAPES_A_KIND
        bne .shape

.whole  ldy #WHITE
        cmp #STRUCK
        beq .lit
        lda shipCharge,x
        beq .calm
        lda ticks
        and #FLASH_BIT
        bne .red
        lda shipCharge,x
        cmp #URGENT_TICKS
        bcs .calm
        bcc .lit
.red    ldy #CHARGE_COLOUR
.lit    tya
        bne .colour
.calm   ldy shipKind,x
        lda KindHues,y
        ldy shipSize,x
        ora SizeLuminances,y
.colour sta temp
        ldy shipKind,x
        lda shipSize,x
        cmp #SIZES - POSED_SIZES
        bcc .pose
        lda shipLeg,x           ; as a clock that differs from ship to ship
        and #FLAP_BIT
        beq .size
        lda #POSED_SIZES
.size   clc
        adc shipSize,x
.pose   adc .firstShapes,y

.shape  tay
        lda temp                ; the vertical blank may have copied the shadows already
        sta PCOLR1,x
        sta COLPM1,x
        lda ShapeWidths,y
        sta SIZEP1,x
        lda shipX,x
        clc
        adc ShapeLefts,y
        sta HPOSP1,x

        lda shipY,x
        clc
        adc ShapeTops,y
        cmp shownTop,x
        bne .draw
        sta temp
        tya
        cmp shownShape,x
        beq .done
        lda temp

.draw   sta temp                ; the new top line,
        clc
        adc ShapeHeights,y
        sta temp + 1            ; and the line below the new bottom
        tya
        sta shownShape,x
        lda ShapesLow,y
        sta source
        lda ShapesHigh,y
        sta source + 1
        lda .pages,x
        sta target + 1

        ; Wipe only the lines of the old picture that the new one will not cover.
        lda #0
        sta target
        ldy shownTop,x
        bcc .above              ; always
.wipe   sta (target),y
        iny
.above  cpy temp
        bcc .wipe
        ldy shownBottom,x
        bcs .below              ; always
.trim   sta (target),y
        dey
.below  cpy temp + 1
        bcs .trim

        lda temp
        sta shownTop,x
        sta target
        ldy temp + 1
        dey
        tya
        sta shownBottom,x
        sec
        sbc temp
        tay
.line   lda (source),y
        sta (target),y
        dey
        bpl .line
.done   rts

.firstShapes .byte 0, SHAPES_A_KIND, 2 * SHAPES_A_KIND
.pages       .byte [>Players] + 1, [>Players] + 2, [>Players] + 3
