; The demonstration's gunner, who follows one ship until it is gone.

AIM_SLACK = 3

; Gives A, the controls to hold. Uses X and Y. 120 cycles.
Autopilot subroutine
        ldx prey
        lda shipState,x
        cmp #DARTING
        beq .chase
        dex
        bpl .next
        ldx #SHIPS - 1
.next   stx prey
        lda #0
        rts

.chase  lda locked
        beq .aim
        lda #KEY_FIRE
.aim    sta temp
        lda shipX,x
        sec
        sbc sightX
        ldy #KEY_RIGHT
        bcs .across
        ldy #KEY_LEFT
.across jsr .push
        lda shipY,x
        sec
        sbc sightY
        ldy #KEY_DOWN
        bcs .push
        ldy #KEY_UP

; Adds Y to the controls if the difference in A is worth it.
.push   MAGNITUDE
        cmp #AIM_SLACK
        lda temp
        bcc .done
        tya
        ora temp
        sta temp
.done   rts
