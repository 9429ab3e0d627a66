; Comet. Fire starts, and is then the throttle. Swerve from side to side with it held, and each swerve
; sheds a spark. Let go, or fly straight for half a second, and the trail is gone.
;
; The fault is in MoveSparks. A spark that has burnt out is no longer shown, but it keeps its slot and
; is still moved. A long weave fills the list with them, until moving them takes longer than the
; vertical blank: timer-overrun. With -D MENDED=1, a spark gives up its slot as it burns out.

        include "vcs-head.asm"

BEAM_OFF        = %00000010

MOST_SPARKS     = 48
SPARK_LIFE      = 60            ; in frames, as are the next two
SHORTEST_SWERVE = 12            ; a quicker one sheds nothing
LONGEST_SWERVE  = 30            ; a slower one is straight flight
SHIP_BAND       = 2
TRAIL_BAND      = 1

        seg.u variables         ; after ticks, random, playing and bands
held    ds 1
pressed ds 1
shipX   ds 1
heading ds 1                    ; LEFT or RIGHT
straight ds 1                   ; frames since the last swerve
sparks  ds 1                    ; slots in use
sparkX  ds MOST_SPARKS
sparkLife ds MOST_SPARKS        ; frames left; 0 when burnt out

        seg code
        org $F000

Start   CLEAN_START
        lda #INK
        sta COLUPF
        sta random
        lda #128                ; the middle
        sta shipX

Frame   VERTICAL_SYNC
        lda #BLANK_TICKS
        sta TIM64T
        jsr Tick
        jsr ReadControls
        jsr Stir
        jsr RunGame
        jsr WaitForTimer
        jsr Draw
        lda #OVERSCAN_TICKS
        sta TIM64T
        jsr WaitForTimer
        jmp Frame

; WaitForTimer, Tick, NextRandom, Stir and ReadControls.
JOYSTICK        = 1
STIRRED         = 1
STIR_WITH       = held
        include "vcs-routines.asm"

; Flickers the title until fire is pressed, and from then on plays. Uses A, X and Y.
RunGame subroutine
        lda playing
        bne Play
        lda random
        sta bands+2
        lda pressed
        and #FIRE
        beq .done
        inc playing
.done   rts

; One frame of the game. Uses A, X and Y.
Play    subroutine
        jsr Steer
        jsr MoveShip
        jmp MoveSparks

; Follows the stick. A swerve at full throttle sheds a spark, and slack flying ends the trail. Uses A and X.
Steer   subroutine
        lda held
        and #FIRE
        beq .slack
        inc straight
        ldx straight
        cpx #LONGEST_SWERVE
        bcs .slack
        lda held
        and #STICK
        cmp heading
        beq .done
        cmp #LEFT
        beq .swerve
        cmp #RIGHT
        bne .done
.swerve sta heading
        lda #0
        sta straight
        cpx #SHORTEST_SWERVE
        bcs AddSpark
.slack  lda #0
        sta sparks
        sta straight
.done   rts

; Lights a spark where the ship is, if there is a slot. Uses A and X.
AddSpark subroutine
        ldx sparks
        cpx #MOST_SPARKS
        bcs .done
        lda shipX
        sta sparkX,x
        lda #SPARK_LIFE
        sta sparkLife,x
        inc sparks
.done   rts

; Moves the ship the way it is heading, and shows it. Uses A and Y.
MoveShip subroutine
        ldy shipX
        lda heading
        beq .show
        iny
        cmp #RIGHT
        beq .show
        dey
        dey
.show   sty shipX
        tya
        jsr Column
        sta bands+SHIP_BAND
        rts

; Jiggles and ages each spark, and shows those that still burn. Uses A, X and Y.
MoveSparks subroutine
        lda #0
        sta bands+TRAIL_BAND
        ldx sparks
        beq .done
.spark  jsr NextRandom
        and #3
        clc
        adc sparkX-1,x
        sec
        sbc #2
        sta sparkX-1,x
        jsr Column
        ldy sparkLife-1,x
        beq .burnt
        dec sparkLife-1,x
        ora bands+TRAIL_BAND
        sta bands+TRAIL_BAND
        jmp .next
.burnt
        if MENDED
        ldy sparks              ; the last spark takes this slot
        lda sparkX-1,y
        sta sparkX-1,x
        lda sparkLife-1,y
        sta sparkLife-1,x
        dec sparks
        endif
.next   dex
        bne .spark
.done   rts

; Turns a place in A into the playfield bit that shows it. Uses Y.
Column  subroutine
        lsr
        lsr
        lsr
        lsr
        lsr
        tay
        lda .bits,y
        rts
.bits   .byte $80, $40, $20, $10, $08, $04, $02, $01

; The kernel: draws the bands, and then blanks the beam. Uses A, X and Y.
Draw    DRAW_BANDS

        org $FFFC
        .word Start, Start
