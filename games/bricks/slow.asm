; The specimen that -D SLOW_FINDER=1 builds: the write-up's first version, with its fault.
;
; There is no quick test and no queue. Each ball among the rows runs the byte-by-byte finder in every frame, to
; learn from the row's code whether there is a brick, and a hit is patched on the spot. The finder walks from the
; left, so it takes longer the further right the ball is. Overscan has room for most frames' work. With all
; three balls high and to the right the timer runs out first, and the frame is too long. The demo's lamps use the
; same finder, and slip in the same way: slip.replay shows it.

; One finder is all that a ball can afford, so it takes both steps at once, and guesses which face it hit.
MoveBall subroutine
        jsr StepAcross
        jsr StepDown
        jsr Strike
        bcs .bounce
        lda probeX
        sta ballX,x
        lda probeY
        sta ballY,x
        rts
.bounce ldy ballY,x
        ROW_AT_LINE
        tya
        eor hitRow
        and #<~CRACK_IT
        beq .end
        jmp TurnDown
.end    jmp TurnAcross
