; The course of a game: title, a wall's introduction, serve, play, and the ways in which play ends.

DEMO_WALL  = 0
FIRST_WALL = 1
DEMO_X     = 20                 ; from here the demo's balls soon meet at the top right, where the specimen slips
DEMO_ANGLE = 5

; One frame of the rules.
RunPhase subroutine
        inc clock
        lda pressed
        beq .noKey
        jsr Random              ; so that when the player presses makes each game different
        lda pressed
        lsr
        bcs NewGame
        ldx phase
        beq .idle
        cpx #DEMO
        beq .idle
        bit attract
        bmi .idle
        cpx #OVER
        bne .noKey
        ldy ticks
        cpy #OVER_DEAF_TICKS
        bcc .noKey
.idle   and #KEY_FIRE >> 1
        bne NewGame
        lda pressed
        and #KEY_SELECT
        beq .noKey
        cpx #DEMO
        beq BeginTitle
        jmp BeginDemo

.noKey  ldx phase
        lda #0
        sta paused
        cpx #SERVE
        bcc .run
        cpx #DEMO
        beq .run
        lda SWCHB
        and #COLOUR_SWITCH
        bne .run
        dec paused
        rts
.run    lda clock
        and #3
        bne .dispatch
        inc ticks
        bne .dispatch
        dec ticks
.dispatch
        lda PhaseHigh,x
        sta target + 1
        lda PhaseLow,x
        sta target
        jmp (target)

NewGame subroutine
        lda #0
        sta attract
        sta newBest
        sta score
        sta score + 1
        sta score + 2
        sta firstSpeed
        sta unpaid
        sta nextNote + 1
        lda #FIRST_LIVES
        sta lives
        lda #FIELD_MIDDLE
        sta batX
        lda #1
        sta level
        SOUND 0, StartTune
        lda #FIRST_WALL
        bne BeginIntro

BeginTitle subroutine
        lda #0
        sta attract
        sta unpaid
        lda attractWall         ; the tune plays only until the game has first played itself
        bne .quiet
        SOUND 0, TitleTune
        SOUND 1, TitleBass
.quiet  lda #FIRST_WALL
        jsr OpenWall
        lda #TITLE
        beq EnterEmpty

; Begins wall A.
BeginIntro
        jsr OpenWall
        lda #INTRO
; Enters phase A with nothing in the air.
EnterEmpty
        ldx #0
        stx ballCount
        stx capsule
        stx wideTicks
        stx fireTicks
        stx newsTicks
; Enters phase A.
Enter   sta phase
        lda #0
        sta ticks
        sta paused
        rts

PhaseLow  .byte <Title, <Intro, <Cleared, <Over, <Serve, <Play, <Lost, <Demo
PhaseHigh .byte >Title, >Intro, >Cleared, >Over, >Serve, >Play, >Lost, >Demo

; Does this frame's share of building the wall. Sets the carry if it was already whole.
LayBricks subroutine
        lda rowsShown
        cmp wallRows
        bcs .done
        lda clock
        lsr
        bcs .wait
        bit staged
        bmi .build
        jsr StageRow
.wait   clc
.done   rts
.build  jsr BuildRow
        clc
        rts

Title   subroutine
        jsr LayBricks
        lda ticks
        cmp #TITLE_TICKS
        bcc .done
        dec attract
        lda #2 * ANGLES
        sta firstSpeed
        lda #FIELD_MIDDLE
        sta batX
        ldx attractWall
        bne .next
        ldx #FIRST_WALL
.next   jsr WallAfter
        sta attractWall
        jmp BeginIntro
.done   rts

; Gives A, the wall that follows wall X.
WallAfter subroutine
        inx
        txa
        cmp #WALL_COUNT
        bcc .done
        lda #FIRST_WALL
.done   rts

Intro   subroutine
        jsr LayBricks
        lda ticks
        cmp #INTRO_TICKS
        bcs BeginServe
        rts

BeginServe subroutine
        lda firstSpeed
        sta speed
        lda #BRICKS_PER_STEP
        sta untilFaster
        lda #0
        sta chain
        sta stale
        sta drought
        lda #SERVE
        jsr EnterEmpty
        inc ballCount
        lda #BALL_ON_BAT
        sta ballY
        bne HoldBall

; The ball rides on the bat, and leaves it towards the middle of the field.
Serve   subroutine
        bit attract
        bmi .serve
        lda ticks
        cmp #SERVE_TICKS
        bcs .serve
        lda pressed
        and #KEY_FIRE
        beq HoldBall
.serve  jsr Random
        and #1
        ora #UPWARD | 2
        ldx batX
        cpx #FIELD_MIDDLE + 1
        bcc .aimed
        ora #LEFTWARD
.aimed  sta heading
        SOUND 0, BatSound
        lda #PLAY
        jsr Enter
HoldBall
        lda batX
        sta ballX
        rts

Play    subroutine
        lda bricksLeft
        beq .cleared
        jsr MoveBalls
        jsr MoveCapsule
        jsr AgePowers
        bit attract
        bmi .attract
        lda ballCount
        bne .done
        lda bricksLeft
        beq .done
        dec lives
        SOUND 0, LostTune
        SOUND 1, Crash
        lda #LOST
        jmp EnterEmpty
.cleared
        lda queued              ; a frame has no time for both a banner and a patch
        ora unpaid
        bne .done
        bit attract
        bmi .title
        SOUND 0, ClearedTune
        SOUND 1, ClearedBass
        lda #CLEARED
        jmp EnterEmpty
.attract
        lda ballCount
        beq .title
        lda ticks
        cmp #ATTRACT_TICKS
        bcc .done
.title  jmp BeginTitle
.done   rts

; The bat crumbles.
Lost    subroutine
        lda ticks
        cmp #LOST_TICKS
        bcc .done
        lda lives
        beq .over
        jmp BeginServe
.over   SOUND 0, OverTune
        SOUND 1, OverBass
        lda #OVER
        jmp Enter
.done   rts

Over    subroutine
        lda ticks
        cmp #OVER_TICKS
        bcc .done
        jmp BeginTitle
.done   rts

; The bonus is counted out, and every other wall starts faster.
Cleared subroutine
        lda clock
        and #3
        bne .done
        lda ticks
        cmp #BONUS_PAYMENTS + 1
        bcs .paid
        lda frameColour         ; the frame runs through the hues
        adc #$10
        sta frameColour
        lda #BONUS_POINTS
        jmp AddPoints
.paid   cmp #CLEARED_TICKS
        bcc .done
        sed
        lda level
        adc #0                  ; the carry is set
        cld
        bcs .next               ; it stops at 99
        sta level
        lsr
        bcc .next
        lda firstSpeed
        cmp #TOP_SPEED - 2 * ANGLES
        bcs .next
        adc #ANGLES
        sta firstSpeed
.next   SOUND 0, StartTune
        ldx wall
        jsr WallAfter
        jmp BeginIntro
.done   rts

BeginDemo subroutine
        lda #DEMO_WALL
        sta attract
        sta unpaid
        sta speed
        sta nextNote
        sta nextNote + 1
        jsr OpenWall
        lda #FIELD_MIDDLE
        sta batX
        lda #DEMO
        jmp EnterEmpty

; The balls are let loose once the wall is built, since the lamps take the bitmap's memory.
Demo    subroutine
        lda ballCount
        bne .fly
        jsr LayBricks
        bcc .done
        lda #BAT_LAMP
        sta batLamp
        lda #NOWHERE
        ldx #litOffset - lampRow - 1
.dark   sta lampRow,x
        dex
        bpl .dark
        lda #DEMO_X
        sta ballX
        lda #BALL_ON_BAT
        sta ballY
        lda #UPWARD | DEMO_ANGLE
        sta heading
        inc ballCount
        jmp SplitBall
.fly    jsr DriftAcross
        jmp MoveLamps
.done   rts
