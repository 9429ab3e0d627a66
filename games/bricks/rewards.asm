; What a broken brick brings: points, a note, speed, and perhaps a capsule.

; Deals with one broken brick, in the vertical blank, where there is time. At most 400 cycles.
; Each brick since the bat was last touched is worth ten more than the one before, and sounds a note higher.
PayForBrick subroutine
        lda unpaid
        beq .done
        dec unpaid
        lda #0
        sta stale
        sta drought
        ldx chain
        cpx #LONGEST_CHAIN
        bcs .longest
        inx
        stx chain
.longest
        lda ChainSounds - 1,x
        ldy #1
        jsr StartSound
        txa
        asl
        asl
        asl
        asl
        jsr AddPoints

        dec untilFaster
        bne .drop
        lda #BRICKS_PER_STEP
        sta untilFaster
        lda firstSpeed
        clc
        adc #SPEED_RANGE - 1
        cmp speed
        bcc .drop
        lda speed
        cmp #TOP_SPEED
        bcs .drop
        adc #ANGLES
        sta speed

.drop   jsr Random
        cmp #CAPSULE_CHANCE
        bcs .done
        and #CAPSULE_KINDS - 1
        tax
        lda CapsuleKinds,x
        ldx brokeX
        ldy brokeY
        jmp DropCapsule
.done   rts

; Adds A, in decimal, to the score, which stops at 999999; the best score keeps pace. Uses X.
AddPoints subroutine
        bit attract
        bmi .done
        sed
        clc
        ldx #2
.add    adc score,x
        sta score,x
        lda #0
        dex
        bpl .add
        cld
        bcc .compare
        lda #$99
        sta score
        sta score + 1
        sta score + 2
.compare
        lda best + 2
        cmp score + 2
        lda best + 1
        sbc score + 1
        lda best
        sbc score
        bcs .done
        ldx #2
.copy   lda score,x
        sta best,x
        dex
        bpl .copy
        stx newBest
.done   rts

ChainSounds
LINK    set 0
        repeat LONGEST_CHAIN
        .byte BrickSounds - Notes + LINK * BRICK_SOUND_SIZE
LINK    set LINK + 1
        repend
