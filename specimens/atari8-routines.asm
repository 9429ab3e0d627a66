; Routines of the Atari 8-bit specimens. With STIRRED = 1, the controls stir the shift register.

; Waits for the next frame, counts it, steps the shift register and reads the controls. Uses A and X.
NextFrame subroutine
        jsr WaitForFrame
        inc ticks
        bne .stir
        inc ticks+1
.stir   jsr NextRandom
        if STIRRED
        jsr Stir
        endif
        lda STICK0
        ldx STRIG0
        beq .keep
        ora #FIRE
.keep   eor #STICK|FIRE         ; a bit was 0 while pushed
        tax
        eor held
        stx held
        and held
        sta pressed
        rts

; Returns just after the vertical blank interrupt. Uses A.
WaitForFrame subroutine
        lda RTCLOK+2
.wait   cmp RTCLOK+2
        beq .wait
        rts

; Steps the shift register, and gives it in A.
NextRandom subroutine
        lda random
        lsr
        bcc .keep
        eor #TAPS
.keep   sta random
        rts

        if STIRRED
; Mixes the controls into the shift register, which must never hold zero. Uses A.
Stir    subroutine
        lda held
        eor random
        beq .done
        sta random
.done   rts
        endif

; Shows a row of A stars. Uses A, X and Y.
ShowGauge subroutine
        tay
        ldx #0
.cell   lda #0
        dey
        bmi .put
        lda #BLOCK
.put    sta Gauge,x
        inx
        cpx #COLUMNS
        bne .cell
        rts
