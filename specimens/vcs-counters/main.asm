; Stoker. Game Reset starts. The paddle carries a shovel past three boilers, and its button feeds the
; one it is at. They cool all the time, and coal that is spilt between them chokes all three. When all
; are hot at once, the whistle blows.
;
; The fault is in Draw. The whistle's stripe is drawn below the picture, on lines that are taken from
; nothing else, so the frame grows: line-count. With -D MENDED=1, the last band gives up those lines.

        include "vcs-head.asm"

BEAM_OFF        = %10000010     ; and the paddles grounded

RESET_SWITCH    = %00000001
BOILERS         = 3
DOOR_WIDTH      = 20            ; in lines of the paddle's charging
HOT             = 224
COOLING_MASK    = 7             ; a boiler loses one degree in eight frames
SPILL           = 3             ; degrees that each loses in a frame of spilling
STRIPE_LINES    = 4
STRIPE_COLOUR   = $0E

        seg.u variables         ; after ticks, random, playing and bands
paddle  ds 1                    ; lines that it took to charge
shovel  ds 1                    ; not 0 while its button is held
heat    ds BOILERS
loss    ds 1                    ; what Cool takes from each
whistle ds 1                    ; not 0 while all are hot

        seg code
        org $F000

Start   CLEAN_START
        lda #INK
        sta COLUPF
        sta random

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

; WaitForTimer, Tick, NextRandom and Stir.
JOYSTICK        = 0
STIRRED         = 1
STIR_WITH       = paddle
        include "vcs-routines.asm"

; Reads the paddle's button, which is 0 while held. Draw reads the knob. Uses A.
ReadControls subroutine
        lda SWCHA
        and #$80
        eor #$80
        sta shovel
        rts

; Flickers the title until Game Reset is pressed, and from then on plays. Uses A, X and Y.
RunGame subroutine
        lda playing
        bne Play
        lda random
        sta bands+2
        lda SWCHB
        and #RESET_SWITCH
        bne .done
        inc playing
.done   rts

; One frame of the game. Uses A, X and Y.
Play    subroutine
        jsr Stoke
        lda ticks
        and #COOLING_MASK
        bne .show
        lda #1
        jsr Cool
.show   lda paddle
        jsr Bar
        sta bands+BOILERS
        lda #1
        sta whistle
        ldx #BOILERS-1
.boiler lda heat,x
        cmp #HOT
        bcs .bar
        lsr whistle
.bar    jsr Bar
        sta bands,x
        dex
        bpl .boiler
        rts

; Feeds the boiler whose door the shovel is at, or else spills. Uses A and X.
Stoke   subroutine
        lda shovel
        beq .done
        ldx #BOILERS-1
.door   lda paddle
        sec
        sbc Doors,x
        cmp #DOOR_WIDTH
        bcc .feed
        dex
        bpl .door
        lda #SPILL
        bne Cool
.feed   inc heat,x
        bne .done
        dec heat,x              ; it can get no hotter
.done   rts

; Takes A degrees from every boiler. Uses X.
Cool    subroutine
        sta loss
        ldx #BOILERS-1
.boiler lda heat,x
        sec
        sbc loss
        bcs .keep
        lda #0
.keep   sta heat,x
        dex
        bpl .boiler
        rts

; Turns A, from 0 to 255, into the pattern of a bar of that length. Uses Y.
Bar     BAR_PATTERN

; The kernel: draws the bands, times the paddle, and then blanks the beam. Uses A, X and Y.
Draw    subroutine
        lda #0
        sta VBLANK
        sta paddle
        ldx #BANDS-1
.band   lda bands,x
        sta PF1
        ldy #BAND_LINES
        if MENDED
        txa
        bne .line
        lda whistle
        beq .line
        ldy #BAND_LINES-STRIPE_LINES
        endif
.line   bit INPT0
        bmi .next
        inc paddle
.next   sta WSYNC
        dey
        bne .line
        dex
        bpl .band
        lda whistle
        beq .blank
        lda #STRIPE_COLOUR
        sta COLUBK
        ldy #STRIPE_LINES
.stripe sta WSYNC
        dey
        bne .stripe
        sty COLUBK
.blank
        lda #BEAM_OFF
        sta VBLANK
        rts

; Where each boiler's door begins.
Doors   .byte 24, 84, 144

        org $FFFC
        .word Start, Start
