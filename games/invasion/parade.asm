; The title's row of ships: the battle's largest shapes, stamped into the poster.

PARADE_LINE  = 54
PARADE_SHIPS = 5
PARADE_TURNS = 8                ; each ship is drawn once in so many ticks
POSE_BIT     = %00010000        ; of `ticks`

; Colours the row, and draws every ship. Uses A, X and Y. Slow.
DrawParade subroutine
        lda #PARADE_LINE
        sta signLine
        ldx #0
.tint   lda .colours,x
        jsr TintLine
        inx
        cpx #.end - .colours
        bne .tint
        ldx #PARADE_SHIPS - 1
.ship   jsr StampShip
        dex
        bpl .ship
        rts
.colours
        .byte $5E, $5E, $5C, $5C, $5C, $5A, $5A, $4A, $4A, $4A, $48, $48, $48, $48, $46, $46, $46, $44, $44
.end

; Redraws the ship whose turn it is, so that a change of pose ripples along the row. Uses A, X and Y. 1,900 cycles.
MarchParade subroutine
        lda ticks
        and #PARADE_TURNS - 1
        tax
        cpx #PARADE_SHIPS
        bcc StampShip
        rts

; Draws ship X of the row, at double width. Uses A and Y. 1,850 cycles.
StampShip subroutine
        lda ticks
        and #POSE_BIT
        beq .pose
        lda #POSED_SIZES
.pose   clc
        adc .shapes,x
        tay
        lda ShapesLow,y
        sta source
        lda ShapesHigh,y
        sta source + 1
        lda ShapeHeights,y
        sta temp + 1
        ldy #PARADE_LINE
        jsr FindLine
        lda .columns,x
        ora target
        sta target

        ldy #0
.line   sty temp
        lda (source),y
        pha
        lsr
        lsr
        lsr
        lsr
        tay
        lda .doubled,y
        ldy #0
        sta (target),y
        pla
        and #%1111
        tay
        lda .doubled,y
        ldy #1
        sta (target),y
        jsr NextLine
        ldy temp
        iny
        cpy temp + 1
        bne .line
        rts

.saucer  = SIZES - 1
.raider  = .saucer + SHAPES_A_KIND
.dart    = .raider + SHAPES_A_KIND
.shapes  .byte .dart, .raider, .saucer, .raider, .dart
.columns .byte 1, 4, 7, 10, 13
.doubled .byte $00, $03, $0C, $0F, $30, $33, $3C, $3F, $C0, $C3, $CC, $CF, $F0, $F3, $FC, $FF
