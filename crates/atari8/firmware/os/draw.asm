; S:'s special commands: DRAWTO, and the fill that goes with it.
;
; A line takes as many steps as its longer side. Each axis adds its own length to a sum at every
; step, and moves when the sum passes the number of steps.

STEPS           = ENDPT         ; word

; Draws in colour ATACHR from OLDROW and OLDCOL, not included, to the cursor. FILLIN also fills
; rightwards from each point in colour FILDAT, as far as the first pixel that is set. Status in Y.
ScreenSpecial SUBROUTINE
        lda ICCOMZ
        cmp #DRAWLN
        beq .check
        cmp #FILLIN
        beq .check
        ldy #NVALID
        rts
.check  jsr CheckCursor
        bcs .offScreen
        jsr MeasureLine
        lda OLDROW
        sta ROWCRS
        COPY_WORD COLCRS, OLDCOL
        jsr CheckCursor
        bcc .next
.offScreen
        jmp OffScreen

.step   jsr StepLine
        lda ATACHR
        jsr Plot
        lda ICCOMZ
        cmp #FILLIN
        bne .next
        jsr FillRight
.next   lda COUNTR
        bne .count
        dec COUNTR+1
        bmi .done
.count  dec COUNTR
        jmp .step
.done   jsr RememberCursor
        jmp TakeBreak

; Sets the lengths DELTAR and DELTAC, the directions ROWINC and COLINC, STEPS, COUNTR and the sums.
MeasureLine SUBROUTINE
        ldx #1
        lda ROWCRS
        sec
        sbc OLDROW
        bcs .rows
        ldx #$FF
        eor #$FF
        adc #1
.rows   sta DELTAR
        stx ROWINC

        ldx #1
        lda COLCRS
        sec
        sbc OLDCOL
        sta DELTAC
        lda COLCRS+1
        sbc OLDCOL+1
        bcs .columns
        ldx #$FF
        lda OLDCOL
        sec
        sbc COLCRS
        sta DELTAC
        lda OLDCOL+1
        sbc COLCRS+1
.columns
        sta DELTAC+1
        stx COLINC

        ldx DELTAC
        tay
        bne .longer
        cpx DELTAR
        bcs .longer
        ldx DELTAR
.longer sta STEPS+1
        stx STEPS
        sta COUNTR+1
        stx COUNTR
        lsr                     ; sums that start half way round to the nearest pixel
        sta ROWAC+1
        sta COLAC+1
        txa
        ror
        sta ROWAC
        sta COLAC
        rts

; Moves the cursor to the line's next point. Changes A, X and Y.
StepLine SUBROUTINE
        ldx #0
        lda DELTAR
        ldy #0
        jsr .accumulate
        bcc .column
        lda ROWCRS
        clc
        adc ROWINC
        sta ROWCRS
.column ldx #COLAC-ROWAC
        lda DELTAC
        ldy DELTAC+1
        jsr .accumulate
        bcc .done
        bit COLINC
        bpl StepRight
        lda COLCRS
        bne .left
        dec COLCRS+1
.left   dec COLCRS
.done   rts

.accumulate                     ; adds Y and A to the sum at ROWAC+X; carry set if that axis moves
        clc
        adc ROWAC,x
        sta ROWAC,x
        tya
        adc ROWAC+1,x
        sta ROWAC+1,x
        lda ROWAC,x
        sec
        sbc STEPS
        tay
        lda ROWAC+1,x
        sbc STEPS+1
        bcc .done
        sta ROWAC+1,x
        sty ROWAC,x
        rts

; Moves the cursor a pixel right, whether or not that is on the screen.
StepRight SUBROUTINE
        inc COLCRS
        bne .done
        inc COLCRS+1
.done   rts

; Fills from the cursor, wrapping at the right edge, and leaves the cursor where it was.
FillRight SUBROUTINE
        COPY_WORD TMPCOL, COLCRS
.next   jsr StepRight
        jsr CheckCursor
        bcc .test
        jsr FirstColumn
.test   lda COLCRS              ; a row with nothing set ends where it began
        eor TMPCOL
        bne .locate
        lda COLCRS+1
        cmp TMPCOL+1
        beq .done
.locate jsr FindPixel
        lda (ADRESS),y
        and DMASK
        bne .done
        lda FILDAT
        jsr Plot
        jmp .next
.done   COPY_WORD COLCRS, TMPCOL
        rts
