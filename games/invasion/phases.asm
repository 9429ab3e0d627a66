; The course of a game: launch, battle, and the win or the loss.

BLAST_TICKS = 32                ; between the explosions of a lost battle

; Sees to pausing, giving up and leaving the demonstration, and runs one tick of the present phase. Uses A, X and Y.
RunPhase subroutine
        lda phase
        cmp #LAUNCH
        bcc .run
        lda demo
        beq .player
        lda pressed
        and #KEY_FIRE | KEY_START
        bne BeginGame
        lda ticks + 1
        cmp #DEMO_TIME
        bcs .title
        lda pressed
        beq .run
.title  jmp BeginTitle

.player lda pressed
        bmi .title              ; OPTION
        and #KEY_START
        beq .paused
        eor paused
        sta paused
        ldy #Quiet - Notices
        tax
        beq .notice
        ldy #Paused - Notices
.notice jsr PostNotice
.paused lda paused
        beq .run
        rts

.run    inc ticks
        bne .phase
        inc ticks + 1
.phase  lda phase
        asl
        tay
        DISPATCH PhaseTicks
PhaseTicks
        .word TitleTick - 1, EndingTick - 1, LaunchTick - 1, BattleTick - 1, WonTick - 1, LostTick - 1

; Starts a game for the player. Uses A, X and Y. Slow.
BeginGame subroutine
        lda #0
        ; falls through

; Starts a game, which plays itself if A is not 0. Uses A, X and Y. Slow.
BeginFlight subroutine
        sta demo
        jsr CloseScreen
        lda #0
        ldx #BattleEnd - Battle
.clear  sta Battle - 1,x
        dex
        bne .clear
        lda #FIRST_SHIELD
        sta shield
        lda #FLEET_SIZE
        sta reserve
        sta fleet
        jsr ResetGunner
        jsr ResetShips
        jsr ResetPanel
        ldy #Ready - Notices
        jsr PostNotice
        SOUND BLAST_VOICE, WarpOut
        lda #LAUNCH
        jsr EnterPhase
        jmp OpenCockpit

; Starts phase A. Uses A. 26 cycles.
EnterPhase subroutine
        sta phase
        lda #0
        sta ticks
        sta ticks + 1
        sta paused
        rts

; The stars slow down from warp. Uses A, X and Y. 160 cycles.
LaunchTick subroutine
        jsr Steer
        lda #WARP_TICKS
        sec
        sbc ticks
        bne SetWarp
        SOUND BEAT_VOICE, SlowBeat
        lda #BATTLE
        bne EnterPhase

; Gives the stars an extra move in each frame for every 32 in A, which is under 96. Uses A. 26 cycles.
SetWarp subroutine
        asl
        rol
        rol
        rol
        and #3
        sta warp
        rts

; One tick of the rules, and then the test for a win or a loss. Uses A, X and Y. 1,900 cycles.
BattleTick subroutine
        jsr RunClock
        jsr Steer
        jsr MoveShips
        jsr Shoot
        lda fleet
        beq .won                ; even if a bolt is about to land
        jsr LandBolt
        lda shield
        bmi .lost
        rts

.lost   jsr Silence
        SOUND BLAST_VOICE, Wreck
        ldy #Breach - Notices
        jsr PostNotice
        lda #LOST
        bne EnterPhase

.won    SOUND BEAT_VOICE, WarpIn
        ldy #Clear - Notices
        jsr PostNotice
        lda #WON
        jmp EnterPhase

; The last explosion dies away as the stars speed up. Uses A, X and Y.
WonTick subroutine
        jsr Steer
        jsr MoveShips
        lda ticks
        cmp #WARP_TICKS
        bcc SetWarp
        cmp #AFTER_TICKS
        bcs Finish
        rts

; The cockpit breaks up while the fleet flies on. Uses A, X and Y.
LostTick subroutine
        jsr MoveShips
        lda ticks
        cmp #AFTER_TICKS
        bcs Finish
        and #BLAST_TICKS - 1
        cmp #1
        bne .done
        lda #BRIGHTEST_FLASH
        sta flash
        jsr Random
        and #63
        adc #[SKY_WIDTH - 64] / 2
        ldy #SKY_ROWS - 16
        jmp StartBurst
.done   rts

; Goes on to the ending, which a demonstration does not earn. Uses A, X and Y. Slow.
Finish subroutine
        lda demo
        bne .title
        jmp BeginEnding
.title  jmp BeginTitle
