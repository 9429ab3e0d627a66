; The fleet. A ship grows out of the stars, darts along a random number of random vectors, and recedes to rejoin
; the reserve. Before it fires it flashes, and killing it then stops the shot. X is the ship throughout.

SIZES      = 6
KINDS      = 3                  ; saucer, raider and dart
BURSTS     = 6                  ; the pictures of an explosion
FEWEST_LEGS  = 4                ; in a pass, and up to three more
SHORTEST_GAP = 8                ; ticks from one ship to the next on the same player, and up to 23 more

; Empties the sky, and staggers the first arrivals. Uses A and X. 105 cycles.
ResetShips subroutine
        ldx #SHIPS - 1
.ship   lda #AWAY
        sta shipState,x
        sta shipCharge,x
        lda #NOT_DRAWN
        sta shownTop,x
        lda .delays,x
        sta shipTimer,x
        dex
        bpl .ship
        rts
.delays .byte 1, 90, 200

; One tick for every ship: its flight, and what its state calls for when `shipTimer` runs out.
; Uses A, X and Y. 1,300 cycles.
MoveShips subroutine
        lda volley
        beq .ships
        dec volley
.ships  ldx #SHIPS - 1
.ship   lda shipState,x
        beq .timer
        cmp #STRUCK
        bcs .timer
        jsr Fly
.timer  dec shipTimer,x
        bne .next
        jsr .timeUp
.next   dex
        bpl .ship
        rts

.timeUp lda shipState,x
        asl
        tay
        DISPATCH ShipAlarms
ShipAlarms
        .word Arrive - 1, Resize - 1, Resize - 1, Explode - 1, Smoulder - 1

; Brings on a ship of the reserve, if there is one, as a speck. Uses A and Y. 290 cycles.
Arrive subroutine
        lda #GROW_TICKS
        sta shipTimer,x
        lda reserve
        beq .done
        dec reserve
        lda #DARTING
        sta shipState,x
        lda #0
        sta shipSize,x
        sta shipXFine,x
        sta shipYFine,x
        jsr Random
        lsr
        clc
        adc #ARENA_LEFT + 2
        sta shipX,x
        jsr Random
        lsr
        clc
        adc #ARENA_TOP + 7
        sta shipY,x
        jsr Random
        and #3
        clc
        adc #FEWEST_LEGS
        sta shipLegs,x

        ; Each third of the fleet has its own kind, but one in four is of the kind before.
        ldy #0
        lda fleet
        cmp #FLEET_SIZE * 2 / 3 + 1
        bcs .kind
        cmp #FLEET_SIZE / 3 + 1
        bcs .mix
        iny
.mix    jsr Random
        and #3
        beq .kind
        iny
.kind   tya
        sta shipKind,x
        lda #1                  ; so that it picks a vector on the next tick
        sta shipLeg,x
.done   rts

; Moves along the vector, turning back at the arena's edges, and fires when the charge is full.
; Uses A and Y. 580 cycles.
Fly subroutine
        dec shipLeg,x
        bne .across
        jsr Turn
.across clc
        lda shipXFine,x
        adc shipDXFine,x
        sta shipXFine,x
        lda shipX,x
        adc shipDX,x
        cmp #ARENA_LEFT
        bcc .side
        cmp #ARENA_RIGHT + 1
        bcs .side
        sta shipX,x
        bcc .down
.side   jsr ReverseAcross

.down   clc
        lda shipYFine,x
        adc shipDYFine,x
        sta shipYFine,x
        lda shipY,x
        adc shipDY,x
        cmp #ARENA_TOP
        bcc .edge
        cmp #ARENA_BOTTOM + 1
        bcs .edge
        sta shipY,x
        bcc .charge
.edge   jsr ReverseDown

.charge lda shipCharge,x
        beq .done
        dec shipCharge,x
        bne .done
        lda volley
        beq FireBolt
        inc shipCharge,x        ; another has just fired
.done   rts

; Sends a bolt from the ship to the cockpit. Uses A and Y. 110 cycles.
FireBolt subroutine
        lda #VOLLEY_TICKS
        sta volley
        lda #BOLT_TICKS
        sta bolt
        sta beamWanted + FLEET_BEAM
        lda shipX,x
        sta beamTopX + FLEET_BEAM
        lsr
        adc #SKY_WIDTH / 4      ; halfway to the middle
        sta beamFootX + FLEET_BEAM
        lda shipY,x
        lsr
        sta beamTopRow + FLEET_BEAM
        SOUND FLEET_VOICE, Crackle
        rts

; Starts the next dart, or the retreat: a new vector, a new distance and a new time. Uses A and Y. 410 cycles.
Turn subroutine
        jsr Random
        ldy shipKind,x
        and .legSpread,y
        clc
        adc .shortestLeg,y
        sta shipLeg,x

        lda shipCharge,x
        bne .vector             ; it stays until it has fired
        lda shipState,x
        cmp #RECEDING
        beq .vector
        dec shipLegs,x
        bne .depth
        inc shipState,x
        lda #0
        beq .goal
.depth  lda seed
        and #3
        tay
        lda .depths,y
.goal   sta shipGoal,x

        ; A random number of sixteenths of the pace goes across, and the rest goes down.
.vector lda speed
        asl
        adc speed
        adc shipKind,x
        tay
        lda .paces - KINDS,y
        sta temp
        jsr Random
        sta temp + 1
        lda #0
        ldy #4
.times  lsr temp + 1
        bcc .halve
        clc
        adc temp
.halve  ror
        dey
        bne .times
        sta temp + 2

        sty target              ; Y is 0
        asl
        rol target
        asl
        rol target
        sta shipDXFine,x
        lda target
        sta shipDX,x

        lda temp                ; doubled, since a line is about half a pixel
        sec
        sbc temp + 2
        sty target
        repeat 3
        asl
        rol target
        repend
        sta shipDYFine,x
        lda target
        sta shipDY,x

        lsr temp + 1
        bcc .updown
        jsr ReverseAcross
.updown lsr temp + 1
        bcs ReverseDown
        rts

.shortestLeg .byte 40, 28, 16
.legSpread   .byte 63, 31, 31
.depths      .byte SIZES - 3, SIZES - 2, SIZES - 1, SIZES - 1
.paces       .byte SPEED1_PACE, SPEED1_PACE * 5 / 4, SPEED1_PACE * 3 / 2
             .byte SPEED2_PACE, SPEED2_PACE * 5 / 4, SPEED2_PACE * 3 / 2
             .byte SPEED3_PACE, SPEED3_PACE * 5 / 4, SPEED3_PACE * 3 / 2

; These two turn the vector back by its ones' complement, which is a 256th of a pixel out. Uses A. 34 cycles.
ReverseAcross subroutine
        lda shipDXFine,x
        eor #$FF
        sta shipDXFine,x
        lda shipDX,x
        eor #$FF
        sta shipDX,x
        rts

ReverseDown subroutine
        lda shipDYFine,x
        eor #$FF
        sta shipDYFine,x
        lda shipDY,x
        eor #$FF
        sta shipDY,x
        rts

; Comes one size nearer to its goal, and may start to charge. Uses A and Y. 170 cycles.
Resize subroutine
        lda #GROW_TICKS
        sta shipTimer,x
        lda shipSize,x
        cmp shipGoal,x
        beq .steady
        bcs .shrink
        inc shipSize,x
        bcc .arm
.shrink dec shipSize,x
        bpl .arm
.steady cmp #0
        bne .arm
        inc reserve
        bne Leave

.arm    lda shipState,x
        cmp #DARTING
        bne .done
        lda shipCharge,x
        bne .done
        jsr Random
        ldy level
        cmp .chances - 1,y
        bcs .done
        lda #CHARGE_TICKS
        sta shipCharge,x
        lda shield
        cmp #LOW_SHIELD
        bcc .done               ; the alarm has the voice
        SOUND FLEET_VOICE, Whine
.done   rts
.chances .byte LEVEL1_CHANCE, LEVEL2_CHANCE, LEVEL3_CHANCE

; Bursts a ship that was struck. From here on, `shipSize` counts the pictures. Uses A and Y. 170 cycles.
Explode subroutine
        inc shipState,x
        lda #BURST_TICKS
        sta shipTimer,x
        lda #0
        sta shipSize,x
        sta shipCharge,x
        SOUND BLAST_VOICE, Boom
        SOUND LASER_VOICE, Chime
        lda shipY,x
        lsr
        tay
        lda shipX,x
        jmp StartBurst

; Goes on to the explosion's next picture. Uses A. 90 cycles.
Smoulder subroutine
        lda #BURST_TICKS
        sta shipTimer,x
        inc shipSize,x
        lda shipSize,x
        cmp #BURSTS
        beq Leave
        rts

; Frees the player for the next ship. Uses A. 70 cycles.
Leave subroutine
        lda #AWAY
        sta shipState,x
        jsr Random
        and #31
        ora #SHORTEST_GAP
        sta shipTimer,x
        rts
