; The balls' flight.
;
; A ball is a point that is never inside a brick. It moves across and then down, and a step that would end in a
; brick is not taken. No step is as long as a brick is thick, so a ball cannot pass through one, nor between two
; that meet at a corner.
;
; The balls in play are always the first `ballCount`. In all these routines X is the ball.

MoveBalls subroutine
        ldx ballCount
        dex
.next   stx ball
        jsr MoveBall
        lda ballY,x
        cmp #BALL_ON_BAT
        bcc .moved
        jsr MeetBat
.moved  dex
        bpl .next
        rts

        if !SLOW_FINDER
MoveBall subroutine
        jsr StepAcross
        lda ballY,x
        sta probeY
        jsr Strike
        bcs TurnAcross
        lda probeX
        sta ballX,x
        jsr StepDown
        jsr Strike
        bcs TurnDown
        lda probeY
        sta ballY,x
        rts
        endif

TurnAcross
        lda heading,x
        eor #LEFTWARD
        sta heading,x
        rts

; A ball that has bounced for a while and broken nothing may be in a loop, so it leaves at a random angle.
TurnDown subroutine
        lda heading,x
        eor #UPWARD
        sta heading,x
        lda stale
        cmp #STALE_BOUNCES
        bcs .scatter
        inc stale
        rts
.scatter
        jsr Random
        eor heading,x
        and #ANGLE_MASK
        eor heading,x
        sta heading,x
        rts

; Gives Y, the index of the ball's velocity.
        mac VELOCITY
        lda heading,x
        and #ANGLE_MASK
        ora speed
        tay
        endm

; Sets `probeX` to where the ball goes next. At a side, that is where it is, and it turns.
StepAcross subroutine
        VELOCITY
        lda heading,x
        bmi .left
        clc
        lda ballXFine,x
        adc AcrossFine,y
        sta ballXFine,x
        lda ballX,x
        adc Across,y
        cmp #BALL_MAX_X + 1
        bcs .side
        sta probeX
        rts
.left   sec
        lda ballXFine,x
        sbc AcrossFine,y
        sta ballXFine,x
        lda ballX,x
        sbc Across,y
        cmp #BALL_MIN_X
        bcc .side
        sta probeX
        rts
.side   lda ballX,x
        sta probeX
        SOUND 0, SideSound
        jmp TurnAcross

; The same for `probeY` and the roof.
StepDown subroutine
        VELOCITY
        lda heading,x
        and #UPWARD
        bne .up
        clc
        lda ballYFine,x
        adc DownFine,y
        sta ballYFine,x
        lda ballY,x
        adc Down,y
        sta probeY
        rts
.up     sec
        lda ballYFine,x
        sbc DownFine,y
        sta ballYFine,x
        lda ballY,x
        sbc Down,y
        bcc .roof
        cmp #BALL_MIN_Y
        bcc .roof
        sta probeY
        rts
.roof   lda #BALL_MIN_Y
        sta probeY
        SOUND 0, SideSound
        jmp TurnDown

; For a ball that is level with the bat or below it. The further from the middle it lands, the flatter it leaves.
MeetBat subroutine
        cmp #BAT_TOP + BAT_LINES
        bcs .below
        lda heading,x
        and #UPWARD
        bne .done
        lda ballX,x
        ldy #BAT_GRACE
        jsr MeasureFromBat
        bcs .done
        adc AnglesOfBat,y
        tay
        lda BounceAngles,y
        ora temp
        ora #UPWARD
        sta heading,x
        lda #0
        sta chain
        SOUND 0, BatSound
.done   rts
.below  cmp #BALL_LOST_Y
        bcc .done
        dec ballCount           ; the last ball takes its place
        ldy ballCount
; Makes ball X a copy of ball Y.
CopyBall
        lda ballX,y
        sta ballX,x
        lda ballXFine,y
        sta ballXFine,x
        lda ballY,y
        sta ballY,x
        lda ballYFine,y
        sta ballYFine,x
        lda heading,y
        sta heading,x
        rts

; Makes up the number to three, with copies of the first ball that fan out upwards.
SplitBall subroutine
        ldx ballCount
.copy   ldy #0
        jsr CopyBall
        eor SplitTurns - 1,x
        ora #UPWARD
        sta heading,x
        inx
        cpx #MOST_BALLS
        bcc .copy
        stx ballCount
        rts

SplitTurns .byte LEFTWARD | 1, 6

; For the demo: the balls go through the bricks, and bounce off the floor too. The step across must come
; before the missiles are placed. The step down can wait for the vertical blank, which leaves the finders more time.
DriftAcross subroutine
        ldx #MOST_BALLS - 1
.next   jsr StepAcross
        lda probeX
        sta ballX,x
        dex
        bpl .next
        rts

DriftDown subroutine
        ldx #MOST_BALLS - 1
.next   jsr StepDown
        lda probeY
        sta ballY,x
        cmp #BALL_ON_BAT
        bcc .moved
        lda heading,x
        ora #UPWARD
        sta heading,x
.moved  dex
        bpl .next
        rts

; The angle for each distance from the middle of a bat whose half is {1}.
        mac BOUNCE_ANGLES
REACH   set 0
        repeat {1} + BAT_GRACE + 1
        .byte REACH * ANGLES / [{1} + BAT_GRACE + 1]
REACH   set REACH + 1
        repend
        endm

BounceAngles
NarrowAngles BOUNCE_ANGLES NARROW_HALF
NormalAngles BOUNCE_ANGLES NORMAL_HALF
WideAngles   BOUNCE_ANGLES WIDE_HALF
AnglesOfBat  .byte NarrowAngles - BounceAngles, NormalAngles - BounceAngles, WideAngles - BounceAngles

; For each speed, {1} of its product with each of eight fractions of 256.
        mac VELOCITIES
PACE    set SLOWEST
        repeat SPEEDS
        .byte {1}[PACE * {2} / 256], {1}[PACE * {3} / 256], {1}[PACE * {4} / 256], {1}[PACE * {5} / 256]
        .byte {1}[PACE * {6} / 256], {1}[PACE * {7} / 256], {1}[PACE * {8} / 256], {1}[PACE * {9} / 256]
PACE    set PACE + SPEED_STEP
        repend
        endm

; The angles are 12, 21, 30, 38, 45, 52, 58 and 64 degrees from upright. Down has their cosines. Across has
; their sines times 7/12, since a pixel is that much wider than a line is tall.
DownFine   VELOCITIES <, 250, 239, 222, 202, 181, 158, 136, 112
Down       VELOCITIES >, 250, 239, 222, 202, 181, 158, 136, 112
AcrossFine VELOCITIES <, 31, 54, 75, 92, 106, 118, 127, 134
Across     VELOCITIES >, 31, 54, 75, 92, 106, 118, 127, 134
