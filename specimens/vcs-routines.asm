; Routines of the 2600 specimens. STIRRED = 1 adds Stir, which mixes in the variable STIR_WITH.
; JOYSTICK = 1 adds ReadControls, which needs the variables `held` and `pressed`.

; Returns at the start of the line after the timer runs out.
WaitForTimer
        bit TIMINT
        bpl WaitForTimer
        sta WSYNC
        rts

; Counts the frame, and steps the shift register. Uses A.
Tick    subroutine
        inc ticks
        bne NextRandom
        inc ticks+1             ; and go on into NextRandom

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
        lda STIR_WITH
        eor random
        beq .done
        sta random
.done   rts
        endif

        if JOYSTICK
; Sets `held` to the left joystick and its button, and `pressed` to what is new of them. Uses A and X.
ReadControls subroutine
        lda SWCHA
        and #STICK
        eor #STICK              ; a bit is 0 while pushed
        bit INPT4
        bmi .keep
        ora #FIRE
.keep   tax
        eor held
        stx held
        and held
        sta pressed
        rts
        endif
