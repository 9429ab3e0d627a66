; Comet. Fire starts, and is then the throttle. Swerve from side to side with it held, and each swerve
; sheds a spark. Let go, or fly straight for half a second, and the trail is gone.
;
; The fault is in MoveSparks. A spark that has burnt out is no longer shown, but it keeps its slot and
; is still moved. A long weave fills the list with them, until moving them takes longer than the
; vertical blank: timer-overrun. With -D MENDED=1, a spark gives up its slot as it burns out.

        processor 6502
        include "vcs.h"
        include "macro.h"

        ifnconst MENDED
MENDED          = 0
        endif

BLANK_TICKS     = 43            ; of 64 cycles: with the sync, 40 lines
OVERSCAN_TICKS  = 33            ; 30 lines
BANDS           = 4             ; the picture is bands of playfield
BAND_LINES      = 48
BEAM_OFF        = %00000010
INK             = $1C
TAPS            = $B4

RIGHT           = $80           ; the bits of `held` and `pressed`
LEFT            = $40
DOWN            = $20
UP              = $10
FIRE            = $01
STICK           = RIGHT|LEFT|DOWN|UP

MOST_SPARKS     = 48
SPARK_LIFE      = 60            ; in frames, as are the next two
SHORTEST_SWERVE = 12            ; a quicker one sheds nothing
LONGEST_SWERVE  = 30            ; a slower one is straight flight
SHIP_BAND       = 2
TRAIL_BAND      = 1

        seg.u variables
        org $80
ticks   ds 2                    ; frames since power-on
random  ds 1
playing ds 1                    ; 0 on the title
bands   ds BANDS                ; the pattern of each, from the bottom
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

; Mixes the controls into the shift register, which must never hold zero. Uses A.
Stir    subroutine
        lda held
        eor random
        beq .done
        sta random
.done   rts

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
Draw    subroutine
        lda #0
        sta VBLANK
        ldx #BANDS-1
.band   lda bands,x
        sta PF1
        ldy #BAND_LINES
.line   sta WSYNC
        dey
        bne .line
        dex
        bpl .band
        lda #BEAM_OFF
        sta VBLANK
        rts

        org $FFFC
        .word Start, Start
