; The bat: its size, and the three things that can move it.

; Values of `batSize`.
NARROW_BAT = 0
NORMAL_BAT = 1
WIDE_BAT   = 2

KNOB_FIRST = WALL_BOTTOM        ; the rows have no time to read the paddle, so only the lines below them count
AUTO_STEP  = 3

; At most 190 cycles.
MoveBat subroutine
        lda phase
        cmp #SERVE
        bcc .still
        cmp #LOST
        beq .still
        bit paused
        bpl .size
.still  rts

.size   ldy #NORMAL_BAT
        bit SWCHB               ; LEFT_EXPERT is the overflow flag's bit
        bvc .amateur
        dey
.amateur
        lda wideTicks
        beq .sized
        iny
.sized  sty batSize

        bit attract
        bmi .itself
        bit usesPaddle
        bmi .paddle

        ldx batRun              ; a tap is a fine step, and holding gathers speed
        lda batX
        bit held
        bmi .right
        bvs .left
        ldx #0
        beq .ran
.right  clc
        adc StickSteps,x
        bne .faster
.left   sec
        sbc StickSteps,x
.faster cpx #STICK_STEPS - 1
        bcs .ran
        inx
.ran    stx batRun
        jmp .limit

.paddle lda knob                ; 11/8 of a pixel for each line
        sec
        sbc #KNOB_FIRST
        bcs .turned
        lda #0
.turned sta temp
        lsr
        clc
        adc temp
        lsr
        lsr
        clc
        adc temp
        eor #$FF
        sec
        adc #FIELD_RIGHT - 6
        bne .limit

.itself lda batX
        ldx #0                  ; goes for the lowest ball, a little to one side or the other
        ldy ballCount
        beq .placed
.lowest dey
        beq .chase
        lda ballY,y
        cmp ballY,x
        bcc .lowest
        tya
        tax
        bne .lowest
.chase  lda bricksLeft
        and #7
        clc
        adc ballX,x
        sec
        sbc #4
        sec
        sbc batX
        bcc .behind
        cmp #AUTO_STEP
        bcc .step
        lda #AUTO_STEP
        bne .step
.behind cmp #<-AUTO_STEP
        bcs .step
        lda #<-AUTO_STEP
.step   clc
        adc batX

.limit  ldy batSize
        cmp BatMinX,y
        bcs .notLeft
        lda BatMinX,y
.notLeft
        cmp BatMaxX,y
        bcc .placed
        lda BatMaxX,y
.placed sta batX
        rts

StickSteps  .byte 1, 2, 2, 3, 3, 3, 3, 3, 4
STICK_STEPS = * - StickSteps

BatMinX .byte FIELD_LEFT + NARROW_HALF, FIELD_LEFT + NORMAL_HALF, FIELD_LEFT + WIDE_HALF
BatMaxX .byte FIELD_RIGHT - NARROW_HALF, FIELD_RIGHT - NORMAL_HALF, FIELD_RIGHT - WIDE_HALF
