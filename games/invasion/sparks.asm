; The sparks of the latest explosion: single pixels of the sky's bitmap. Half of them move in each frame.

; Sends the sparks out from pixel A of row Y. Uses A. 32 cycles.
StartBurst subroutine
        sta burstX
        sty burstRow
        lda #SPARKS
        sta sparksDue
        lda #HOTTEST_EMBERS
        sta embers
        rts

; Moves the next spark. Uses A, X and Y. 240 cycles.
MoveSpark subroutine
        dec sparkTurns
        ldx nextSpark
        dex
        bpl .chosen
        ldx #SPARKS - 1
.chosen stx nextSpark
        lda sparkLife,x
        beq .due
        jsr .find
        lda #0
        sta (target),y
        dec sparkLife,x

.due    lda sparksDue
        beq .move
        dec sparksDue
        lda burstX
        sta sparkX,x
        lda burstRow
        sta sparkRow,x
        lda RANDOM
        and #7
        ora #8
        sta sparkLife,x

.move   lda sparkLife,x
        beq .done
        lda sparkRow,x
        clc
        adc .down,x
        sta sparkRow,x
        cmp #SKY_ROWS
        bcs .lost
        lda sparkX,x
        adc .across,x
        sta sparkX,x
        cmp #SKY_WIDTH
        bcs .lost
        and #3
        tay
        lda .pixels,y
        pha
        jsr .find
        pla
        sta (target),y
.done   rts
.lost   lda #0
        sta sparkLife,x
        rts

; Points `target` and Y at the spark's byte.
.find   ldy sparkRow,x
        lda RowLow,y
        sta target
        lda RowHigh,y
        sta target + 1
        lda sparkX,x
        lsr
        lsr
        tay
        rts

.across .byte 3, -2, 1, -3, 2, 0, -1, 2, -3, 1, -1, 3
.down   .byte 1, -2, 3, 0, -2, -3, 2, 2, 2, -1, -1, -1
.pixels .byte %10000000, %00100000, %00001000, %00000010
