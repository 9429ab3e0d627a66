; The write-up's demo: bricks light up under the three balls, and over the bat in rows 1, 3 and 5. Fixed ROM.
;
; A lamp is a store that has been patched to the row's bright register. Six finders and twelve patches do not
; fit in a frame. So every vertical blank finds one of the bat's lamps. Even overscans find the balls', and odd
; ones put all six out and light them again where they now belong.

BAT_LAMP = MOST_BALLS           ; the first of three
NOWHERE  = $FF

; The overscan's share. Called from the play bank.
MoveLamps subroutine
        USE_BANK ROWS_BANK
        lda clock
        lsr
        bcs .odd
        ldx #MOST_BALLS - 1
.ball   lda #NOWHERE
        sta lampRow,x
        ldy ballY,x
        ROW_AT_LINE
        bcs .next
        lda ballX,x
        jsr FindLamp
.next   dex
        bpl .ball
        bmi .done

.odd    ldx #LAMPS - 1          ; last lit, first out, because two lamps may be on one brick
.out    ldy litRow,x
        bmi .wasOut
        jsr PointAtRow
        ldy litOffset,x
        lda litOpcode,x
        jsr SetOpcode
.wasOut dex
        bpl .out

        inx
.on     ldy lampRow,x
        sty litRow,x
        bmi .staysOut
        stx ball
        jsr PointAtRow
        tya
        ldy lampOffset,x
        sty litOffset,x
        MARK_OF_ROW
        jsr Recolour
        txa
        ldx ball
        sta litOpcode,x
.staysOut
        inx
        cpx #LAMPS
        bne .on
.done   USE_BANK PLAY_BANK
        rts

; The vertical blank's share. Leaves the rows' RAM in the bank window.
FindBatLamp subroutine
        USE_BANK ROWS_BANK
        ldx batLamp
        inx
        cpx #LAMPS
        bcc .chosen
        ldx #BAT_LAMP
.chosen stx batLamp
        ldy BatLampRows - BAT_LAMP,x
        lda batX
        cpy rowsShown
        bcc FindLamp
        rts

BatLampRows .byte 0, 2, 4

; Puts lamp X on the brick in row Y at pixel A. Keeps X.
FindLamp subroutine
        stx ball
        sty lampRow,x
        tax
        jsr PointAtRow
        lda CellOfPixel,x
        jsr Find
        ldx ball
        sty lampOffset,x
        lda (pointer),y
        and #STORE_REGISTER
        bne .done
        lda #NOWHERE            ; a gap stays dark
        sta lampRow,x
.done   rts
