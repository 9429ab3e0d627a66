; The stick, the paddle and the console's switches.

COLOUR_SWITCH = %00001000
LEFT_EXPERT   = %01000000

; Sets `held` and `pressed`, and notices which controller is plugged in. About 80 cycles.
;
; Only a paddle ever charges INPT0. Until that is seen the capacitor is never emptied, so even a paddle at its
; far end, which needs more than a frame, is found. Once found it is believed until the stick is used, since at
; that end it does not charge within a picture either.
ReadControls subroutine
        lda SWCHB
        ora #<~[KEY_SELECT | KEY_RESET]
        sta temp
        lda SWCHA
        ora #<~[KEY_RIGHT | KEY_LEFT]
        and temp
        eor #$FF
        bit INPT4
        bmi .read
        ora #KEY_FIRE
.read   tax

        ldy #$80
        bit INPT0
        bmi .choose
        and #KEY_LEFT | KEY_FIRE
        beq .chosen
        ldy #0
.choose sty usesPaddle
.chosen lda usesPaddle
        ora #2
        sta VBLANK
        bpl .keep
        txa                     ; a paddle's button is wired where the stick has `right`
        and #KEY_SELECT | KEY_RESET
        cpx #KEY_RIGHT
        bcc .button
        ora #KEY_FIRE
.button tax

.keep   txa
        eor held
        stx held
        and held
        sta pressed
        rts
