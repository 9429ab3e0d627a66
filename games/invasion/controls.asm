; The stick, its button and the console keys.

; Sets `held` and `pressed`. It reads the hardware, since the OS's shadows are most of a frame old by now.
; Uses A and X. 65 cycles.
ReadControls subroutine
        lda TRIG0
        lsr
        lda CONSOL
        rol                     ; OPTION, SELECT, START and the button
        asl
        asl
        asl
        asl
        sta temp
        lda PORTA
        and #KEY_STICK
        ora temp
        eor #$FF
        tax
        eor held
        stx held
        and held
        sta pressed
        lda #0                  ; the OS takes only the keyboard as a sign of life
        sta ATRACT
        rts
