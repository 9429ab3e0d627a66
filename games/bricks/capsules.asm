; Capsules. Player 0 draws them, and shares its colour with the second ball, so they fall only while there is one.

CAPSULE_MIN_X = FIELD_LEFT + 2
CAPSULE_MAX_X = FIELD_RIGHT - 3

; Lets capsule A fall from pixel X and line Y, if there is room for one.
DropCapsule subroutine
        sta temp
        lda phase
        cmp #PLAY
        bne .done
        lda ballCount
        lsr
        ora capsule
        bne .done
        cpx #CAPSULE_MIN_X
        bcs .notLeft
        ldx #CAPSULE_MIN_X
.notLeft
        cpx #CAPSULE_MAX_X
        bcc .placed
        ldx #CAPSULE_MAX_X
.placed stx capsuleX
        sty capsuleY
        lda temp
        sta capsule
.done   rts

MoveCapsule subroutine
        lda capsule
        beq .done
        inc capsuleY
        lda capsuleY
        cmp #BAT_TOP - CAPSULE_LINES
        bcc .done
        cmp #BAT_TOP + BAT_LINES
        bcs .missed
        lda ballCount           ; too late, if the ball has just gone
        beq .done
        lda capsuleX
        ldy #CAPSULE_GRACE
        jsr MeasureFromBat
        bcc Catch
.done   rts
.missed cmp #FIELD_LINES
        bcc .done
        lda #0
        sta capsule
        rts

Catch   subroutine
        lda #CAPSULE_POINTS
        jsr AddPoints
        SOUND 0, CatchTune
        lda #NEWS_TICKS
        sta newsTicks
        ldx capsule
        stx news
        lda #0
        sta capsule
        cpx #WIDE
        beq .wide
        bcc .multi
        cpx #FIRE
        beq .fire
        bcc .slow

        SOUND 0, LifeTune
        lda lives
        cmp #MOST_LIVES
        bcs .done
        inc lives
.done   rts
.multi  sta fireTicks           ; three fireballs could break more in a frame than there is time for
        jmp SplitBall
.wide   lda #WIDE_TICKS
        sta wideTicks
        rts
.fire   lda #FIRE_TICKS
        sta fireTicks
        rts
.slow   lda speed
        sec
        sbc #3 * ANGLES
        bcs .slower
        lda #0
.slower sta speed
        rts

; Runs the powers down, and sends more balls to a player who cannot reach the last few bricks.
AgePowers subroutine
        lda clock
        and #3
        bne .done
        lda wideTicks
        beq .fire
        dec wideTicks
.fire   lda fireTicks
        beq .news
        dec fireTicks
.news   lda newsTicks
        beq .drought
        dec newsTicks
.drought
        inc drought
        lda drought
        cmp #DROUGHT_TICKS
        bcc .done
        jsr Random
        lsr
        adc #FIELD_MIDDLE - 64
        tax
        ldy #0
        sty drought
        lda #MULTI
        jmp DropCapsule
.done   rts

CapsuleKinds  .byte LIFE, MULTI, WIDE, FIRE, SLOW, MULTI, WIDE, MULTI
              .byte FIRE, SLOW, MULTI, WIDE, FIRE, MULTI, WIDE, SLOW
CAPSULE_KINDS = * - CapsuleKinds
