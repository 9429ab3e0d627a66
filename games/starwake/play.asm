; A game: its stages, and the phases of each.

FIRST_LIVES     equ 3           ; easy has two more
DEMO_FRAMES     equ 1800
BONUS_FRAMES    equ 540
BOSS_WARP       equ 2
FLASH_FRAMES    equ 5

; Phases
ARRIVAL         equ 0
WAVES           equ 1
WARNING         equ 2
ENTRY           equ 3
FIGHT           equ 4
WRECK           equ 5
BONUS           equ 6
DEPARTURE       equ 7
GAME_OVER       equ 8

Phases: dw Arrive,RunWaves,Warn,Enter,Fight,Wreck,RunBonus,Depart,Mourn

; Starts a game at `stage`, with `shipType` and `difficulty`. About 260,000 cycles.
OpenGame:
        ld hl,score
        ld bc,ending-score
        call ClearRam
        ld a,(difficulty)
        or a
        ld a,FIRST_LIVES
        jr nz,_lives
        add a,2
_lives: ld (lives),a
        call FindShip
        ld a,(iy+SHIP_WEAPON)
        ld (weapon),a
        ld a,(iy+SHIP_SHIELD)
        ld (shield),a
; Opens `stage`, with the score and the ship as they are. About 260,000 cycles.
OpenStage:
        ld a,(stage)
        ld l,a                  ; the same luck each time, so that a boss can be learnt too
        ld h,a
        ld (luck),hl
        ld hl,Stages
        call WordAt
        ld de,stageRecord
        ld bc,stageRecordEnd-stageRecord
        ldir
        ld hl,starInks
        call LoadStars
        call LoadWalls
        call StartGenerators
        ld de,START_Y*256+128
        call LoadShip
        ld hl,(stageText)
        ld (message),hl
        ld hl,(stageTune)
        call MusicPlay
        ld hl,Play
        ret

; The scene. What shows is drawn first, ahead of the beam.
Play:   call ReadControls
        ld a,(demo)
        or a
        jr nz,_demo
        ld hl,paused
        ld a,(key)
        cp KEY_STAR
        jr nz,_paused
        ld a,(hl)
        xor 1
        ld (hl),a
        call MusicPause
_paused:
        ld a,(paused)
        or a
        jr z,_run
        ld hl,ticks             ; the boss's two frames must stay in step
        dec (hl)
        jp DrawMiddle
_demo:  call LeaveOnPress
        ld hl,(distance)
        ld de,-DEMO_FRAMES
        add hl,de
        call c,BackToTitle
        call Autopilot
        ld (stick),a
_run:   ld a,(phase)
        sub ENTRY
        cp WRECK-ENTRY
        call c,DrawBoss
        call IsSalvoDue
        call nz,MoveStars       ; a salvo needs their time
        call DrawMessage
        call MoveWalls
        call DrawPanel
        call RunShip
        call RunShots
        ld a,(phase)
        ld hl,Phases
        call WordAt
        call JumpHl
        ld a,(phase)
        cp BONUS
        call nz,RunBullets
        call RunEnemies
        jp RunCapsule

; Begins phase A, with the text at HL or none if that is 0. About 2,000 cycles.
Begin:  ld (phase),a
        call Announce
        ld hl,0
        ld (timer),hl
        ret

; The stage's name shows, and then the waves begin. About 150 cycles.
Arrive: ld de,100
        call Elapse
        ret c
        ld hl,0
        ld a,(demo)
        or a
        jr z,_begin
        ld hl,DemoText
_begin: ld a,WAVES
        jr Begin

; The generators run, until the stage's length is flown. About 5,500 cycles.
RunWaves:
        call RunGenerators
        ret nz
        ld hl,Warning_Effect
        call Sound
        call MusicStop
        ld hl,(bossText)
        ld a,WARNING
        jr Begin

; The walls end, the last enemies leave, and the boss's tiles take the walls' place in the top third.
Warn:   ld de,250
        call Elapse
        jr nc,_ready
        ld a,l
        push af
        and 7
        call z,ShortenWalls
        pop af
        cp 100
        ld hl,Warning_Effect
        jp z,Sound
        sub 200
        cp LOAD_FRAMES
        jp c,LoadBoss
        ret
_ready: ld a,(ticks)            ; start with a whole view
        rrca
        ret c
        call StartBoss
        call BeginView
        ld a,BOSS_WARP
        ld (warp),a
        ld hl,Boss_Tune
        call MusicPlay
        ld hl,0
        ld a,ENTRY
        jr Begin

; The boss comes down, a row in every four frames.
Enter:  call BeginView
        ld a,(ticks)
        and 3
        ret nz
        ld hl,bossRow
        ld a,(hl)
        or a
        jr z,_arm
        inc (hl)
        ret
_arm:   call ArmBoss
        ld a,FIGHT
        ld (phase),a
        ret

; The boss sways and attacks. Its parts run with the enemies. About 11,000 cycles.
Fight:  call MoveBoss
        call BeginView
        call MeetHull
        ld a,(ticks)            ; fires break out, in the slots of lost guns
        and 31
        ld iy,leftGun
        ld b,2
        call z,BlastBoss
        jp RunAttacks

; The core is gone, and takes every enemy and bullet with it. Keeps IX. About 3,400 cycles.
StartWreck:
        push ix
        ld ix,escorts
        ld b,ENEMIES-3+BULLETS
_object:
        ld (ix+KIND),0
        ld de,OBJECT
        add ix,de
        djnz _object
        ld de,$500
        call AddScore
        call MusicStop
        ld hl,0
        ld a,WRECK
        call Begin
        pop ix
        ret

; The boss burns and crumbles. About 2,100 cycles.
Wreck:  ld de,200
        call Elapse
        jr nc,_gone
        ld a,l
        push af
        cp FLASH_FRAMES         ; the sky lights up, once
        ld a,LIGHT_YELLOW
        jr c,_sky
        ld a,BLACK
_sky:   call TintSky
        ld a,l
        and 31
        ld hl,BigBoom_Effect
        call z,Sound
        ld a,(timer)
        rrca
        ld iy,enemies
        ld b,ENEMIES+4
        call c,BlastBoss
        pop af
        sub 60
        cp 128
        jp c,Crumble
        ret
_gone:  ld a,NO_BOSS
        ld (bossColumn),a
        ld a,(ship+KIND)        ; if the ship fell with the boss, wait for the next
        or a
        ret z
        ld a,(stage)
        rrca
        jr nc,StartDeparture
        call ScatterGems        ; after the second and the fourth
        ld hl,Bonus_Tune
        call MusicPlay
        ld hl,BonusText
        ld a,BONUS
        jp Begin

; The gems fly until all are caught or the time is up. About 9,600 cycles.
RunBonus:
        call MoveGems
        call TouchGems
        ld a,(gemsTaken)
        cp GEMS
        jr z,_perfect
        ld de,BONUS_FRAMES
        call Elapse
        jr nc,_over
        ld a,l
        cp 100
        call z,Hush
        ret
_over:  ld hl,bullets
        ld bc,OBJECT*BULLETS
        call ClearRam
        jr StartDeparture
_perfect:
        call GainLife
        call StartDeparture
        ld hl,PerfectText
        jp Announce

; The stage is won. About 3,000 cycles.
StartDeparture:
        ld hl,Clear_Tune
        call MusicPlay
        ld hl,ClearText
        ld a,DEPARTURE
        jp Begin

; The stars stretch out to warp speed. About 210 cycles.
Depart: ld de,220
        call Elapse
        ld a,l
        jr nc,_next
        rrca
        rrca
        rrca
        rrca
        and 15
        add a,BOSS_WARP
        ld (warp),a
        ret
_next:  ld hl,stage
        ld a,(hl)
        cp Waves_STAGES-1
        ld hl,OpenEnding
        jp z,Open
        inc a
        ld (stage),a
        ld hl,OpenStage
        jp Open

; The last ship is lost. A boss stays as it is, and its parts with it. About 5,100 cycles.
EndGame:
        ld a,(demo)
        or a
        jp nz,BackToTitle
        call DarkenSky          ; the core may have fallen a moment ago
        ld hl,shots             ; so that none wins the stage now
        ld bc,OBJECT*SHOTS
        call ClearRam
        ld hl,GameOver_Tune
        call MusicPlay
        ld hl,OverText
        ld a,GAME_OVER
        jp Begin

; GAME OVER shows for seven seconds. After four, fire cuts it short. About 180 cycles.
Mourn:  ld de,420
        call Elapse
        jp nc,BackToTitle
        ld a,h
        or a
        jp nz,LeaveOnPress
        ret

DemoText:
        LINE MESSAGE_ROW,"PRESS FIRE"
        db LAST_LINE
BonusText:
        LINE MESSAGE_ROW,"BONUS ROUND"
        LINE MESSAGE_ROW+2,"CATCH ALL TEN"
        db LAST_LINE
PerfectText:
        LINE MESSAGE_ROW,"PERFECT!"
        LINE MESSAGE_ROW+2,"EXTRA SHIP"
        db LAST_LINE
ClearText:
        LINE MESSAGE_ROW,"STAGE CLEAR"
        db LAST_LINE
OverText:
        LINE MESSAGE_ROW,"GAME OVER"
        db LAST_LINE
