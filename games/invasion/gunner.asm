; The player: the crosshair, the laser, and the shield.

LEFT_GUN  = 22                  ; where the beams leave the dashboard
RIGHT_GUN = 134

; Centres the crosshair and readies the laser. Uses A. 33 cycles.
ResetGunner subroutine
        lda #SKY_WIDTH / 2
        sta sightX
        lda #SKY_LINES / 2
        sta sightY
        lda #0
        sta pushed
        sta reload
        sta locked
        rts

; Moves the crosshair by the stick, or by the autopilot. Uses A, X and Y. 220 cycles.
Steer subroutine
        lda held
        ldx demo
        beq .steer
        jsr Autopilot
.steer  sta steering
        ldx #1                  ; pixels; a pixel is nearly two lines wide, so it goes a line further than that
        and #KEY_STICK
        bne .pushed
        sta pushed
        rts
.pushed lda pushed
        cmp #CREEP_TICKS
        bcs .fast
        inc pushed
        dex
.fast   inx
        stx temp

        lda steering
        lsr
        tay
        lda sightY
        bcc .down
        clc
        sbc temp
        cmp #SIGHT_TOP
        bcs .newY
.down   tya
        lsr
        bcc .across
        lda sightY
        adc temp
        cmp #SIGHT_BOTTOM + 1
        bcs .across
.newY   sta sightY

.across lda steering
        and #KEY_LEFT
        beq .right
        lda sightX
        sec
        sbc temp
        cmp #SIGHT_LEFT
        bcs .newX
.right  lda steering
        and #KEY_RIGHT
        beq .done
        lda sightX
        clc
        adc temp
        cmp #SIGHT_RIGHT + 1
        bcs .done
.newX   sta sightX
.done   rts

; Fires if the button is down and the laser is ready, and destroys every ship under the crosshair.
; Uses A, X and Y. 850 cycles.
Shoot subroutine
        lda #0
        sta locked
        lda reload
        beq .ready
        dec reload
        bne .search
.ready  lda steering
        and #KEY_FIRE
        beq .search
        jsr FireLaser

.search ldx #SHIPS - 1
.ship   jsr IsUnderSight
        bcs .next
        inc locked
        lda reload
        cmp #RELOAD_TICKS - BURN_TICKS + 1
        bcc .next               ; the beam burns for a few ticks
        jsr DestroyShip
.next   dex
        bpl .ship
        rts

; Clears the carry if ship X can be hit where the crosshair is. Uses A and Y. 70 cycles.
IsUnderSight subroutine
        lda shipState,x
        beq .miss
        cmp #STRUCK
        bcs .done
        ldy shipSize,x
        lda shipX,x
        sec
        sbc sightX
        MAGNITUDE
        cmp .reachAcross,y
        bcs .done
        lda shipY,x
        sec
        sbc sightY
        MAGNITUDE
        cmp .reachDown,y
        rts
.miss   sec
.done   rts

; A little more than half of each size. The two smallest are out of range.
.reachAcross .byte 0, 0, 5, 6, 8, 10
.reachDown   .byte 0, 0, 6, 7, 9, 12

; Orders a beam from each gun to the crosshair, and counts the shot. Uses A, X and Y. 160 cycles.
FireLaser subroutine
        lda #RELOAD_TICKS
        sta reload
        inc shots
        bne .guns
        inc shots + 1
.guns   ldx #RIGHT_BEAM
.gun    lda .muzzles,x
        sta beamFootX,x
        sta beamWanted,x
        ldy sightX
        dey
        tya
        sta beamTopX,x
        lda sightY
        lsr
        sta beamTopRow,x
        dex
        bpl .gun
        SOUND LASER_VOICE, Zap
        rts
.muzzles .byte LEFT_GUN, RIGHT_GUN

; Counts ship X as repelled, and announces a new wave. Uses A and Y. 430 cycles.
DestroyShip subroutine
        lda #STRUCK
        sta shipState,x
        lda #STRUCK_TICKS
        sta shipTimer,x
        lda shield
        clc
        adc #KILL_REWARD
        sta shield
        dec fleet

        ; The beat quickens as the fleet dwindles.
        lda fleet
        cmp #FLEET_SIZE * 2 / 3
        beq .second
        cmp #FLEET_SIZE / 3
        beq .third
        rts
.second SOUND BEAT_VOICE, BriskBeat
        ldy #Raiders - Notices
        jmp PostNotice
.third  SOUND BEAT_VOICE, FastBeat
        ldy #Darts - Notices
        jmp PostNotice

; Lets the fleet's shot strike the shield when its time is up.
; Uses A and Y. 100 cycles, and a notice if it is in danger.
LandBolt subroutine
        lda bolt
        beq .done
        dec bolt
        bne .done
        lda #BRIGHTEST_FLASH
        sta flash
        SOUND BLAST_VOICE, Thud
        lda shield
        sec
        sbc #HIT_DAMAGE
        sta shield
        cmp #LOW_SHIELD
        bcs .done
        SOUND FLEET_VOICE, Alarm
        ldy #Danger - Notices
        jmp PostNotice
.done   rts
