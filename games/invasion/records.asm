; The battle's clock, and the best result at each level and speed: the most repelled, and then the quickest win.

TICKS_A_SECOND   = 60
SECONDS_A_MINUTE = 60
MOST_MINUTES     = 9

; Counts a tick of the battle. The clock stops at 9:59. Uses A and X. 60 cycles.
RunClock subroutine
        inc clockTicks
        lda clockTicks
        eor #TICKS_A_SECOND
        bne .done
        sta clockTicks
        ldx seconds
        inx
        cpx #SECONDS_A_MINUTE
        bcc .second
        ldx minutes
        cpx #MOST_MINUTES
        beq .done
        inc minutes
        tax
.second stx seconds
.done   rts

; Gives X, the place in the tables of records for this level and speed. Uses A. 27 cycles.
FindRecord subroutine
        lda level
        asl
        adc level
        adc speed
        sbc #SETTINGS           ; and one more, as the carry is clear
        tax
        rts

; Sets the carry if this game beat the record, and stores it. Uses A and X. 110 cycles.
KeepRecord subroutine
        jsr FindRecord
        lda bestCount,x
        cmp repelled
        bcc .better
        lda fleet
        bne .worse
        lda seconds             ; two wins
        cmp bestSeconds,x
        lda minutes
        sbc bestMinutes,x
        bcc .better
.worse  clc
        rts

.better lda repelled
        sta bestCount,x
        lda minutes
        sta bestMinutes,x
        lda seconds
        sta bestSeconds,x
        sec
        rts

; Writes Y minutes and A seconds to the three of `digits`. Uses A, X and Y. 150 cycles.
TimeToDigits subroutine
        sty temp
        clc
        adc #100                ; so that the seconds keep a leading zero
        jsr ToDigits
        lda temp
        ora #ZERO
        sta digits
        rts
