; Small services for the rest of the play bank.

; Gives A, the next of 255 numbers in a shuffled order. Keeps X and Y.
Random  subroutine
        lda random
        lsr
        bcc .done
        eor #$B8
.done   sta random
        rts

; Starts the sound at offset A of Notes on voice Y, unless that would cut a tune short for a mere knock.
; The game is silent while it plays itself. Keeps X.
StartSound subroutine
        bit attract
        bmi .done
        cmp #Tunes - Notes
        bcs .start
        pha
        lda nextNote,y
        cmp #Tunes - Notes + 1
        pla
        bcs .done
.start  sta nextNote,y
        lda #1
        sta noteFrames,y
.done   rts

; Gives A, how far pixel A is from the bat's middle, and `temp`, LEFTWARD if it is to the left.
; Clears the carry if that is within Y pixels of the bat. Uses Y.
MeasureFromBat subroutine
        sty index
        ldy #0
        sec
        sbc batX
        bcs .right
        ldy #LEFTWARD
        eor #$FF
        adc #1
.right  sty temp
        pha
        ldy batSize
        lda BatHalf,y
        sec
        adc index
        sta index
        pla
        cmp index
        rts

BatHalf .byte NARROW_HALF, NORMAL_HALF, WIDE_HALF
