; The rules. Unless it says otherwise, a routine changes AF, BC, DE, HL, IX and IY.

FIRST_LIVES     equ 3
SHIP_SPEED      equ 2           ; pixels a frame
SHOT_SPEED      equ 6
RELOAD_FRAMES   equ 10
BURN_FRAMES     equ 16
SPAWN_FRAMES    equ 32          ; a power of two
LEFTMOST        equ 8
RIGHTMOST       equ 232
HIGHEST         equ 64
LOWEST          equ 150
START_X         equ 120
START_Y         equ 144
TOP_EDGE        equ 8
BOTTOM_EDGE     equ 190
REACH           equ 11          ; actors touch when they are this near each way

RunGame:
        call MoveShots
        call MoveRaiders
        ld a,(lives)
        or a
        jr z,AwaitFire
        call SpawnRaider
        ld ix,ship
        ld a,(ix+STATE)
        cp BURNING
        jr z,BurnShip
        call SteerShip
        jp Shoot

AwaitFire:
        ld hl,pressed
        bit FIRE_BIT,(hl)
        ret z
        ld a,(ticks)            ; the moment of the press makes each game different
        ld (seed),a
        ld a,FIRST_LIVES
        ld (lives),a
        ld hl,0
        ld (score),hl
        ld hl,Flight_Tune
        call MusicPlay
; Clears the sky, and puts a ship at the bottom.
LaunchShip:
        ld hl,ship
        ld de,ship+1
        ld bc,ACTOR*(1+SHOTS+RAIDERS)-1
        ld (hl),ABSENT
        ldir
        ld a,FLYING
        ld (ship+STATE),a
        ld hl,256*START_X+START_Y
        ld (shipY),hl
        ret

BurnShip:
        call Burn
        ret nz
        ld hl,lives
        dec (hl)
        jr nz,LaunchShip
        ld hl,Ending_Tune
        jp MusicPlay

; Ages the blast at IX, and sets Z when it is over. Changes only AF.
Burn:   inc (ix+AGE)
        ld a,(ix+AGE)
        cp BURN_FRAMES
        ret nz
        ld (ix+STATE),ABSENT
        ret

SteerShip:
        ld a,(stick)
        ld c,a
        ld hl,shipX
        ld de,LEFTMOST*256+RIGHTMOST
        bit LEFT_BIT,c
        call nz,StepBack
        bit RIGHT_BIT,c
        call nz,StepOn
        ld hl,shipY
        ld de,HIGHEST*256+LOWEST
        bit UP_BIT,c
        call nz,StepBack
        bit DOWN_BIT,c
        ret z
; These move the coordinate at HL, keeping it from D to E. They change only AF.
StepOn: ld a,(hl)
        add a,SHIP_SPEED
        cp e
        ld (hl),a
        ret c
        ld (hl),e
        ret
StepBack:
        ld a,(hl)
        sub SHIP_SPEED
        cp d
        ld (hl),a
        ret nc
        ld (hl),d
        ret

Shoot:  ld hl,reload
        ld a,(hl)
        or a
        jr z,Loaded
        dec (hl)
        ret
Loaded: ld a,(stick)
        bit FIRE_BIT,a
        ret z
        ld ix,shotList
        ld b,SHOTS
        call FindAbsent
        ret nz
        ld (hl),RELOAD_FRAMES
        ld (ix+STATE),FLYING
        ld a,(shipY)
        sub 8
        ld (ix+POS_Y),a
        ld a,(shipX)
        ld (ix+POS_X),a
        ld hl,Laser_Effect
        jp MusicEffect

; Moves IX to the first of B actors that is absent, and sets Z if there is one. Changes only AF, B and DE besides.
FindAbsent:
        ld de,ACTOR
FindNext:
        ld a,(ix+STATE)
        or a
        ret z
        add ix,de
        djnz FindNext
        ret

MoveShots:
        ld ix,shotList
        ld de,ACTOR
        ld b,SHOTS
MoveShot:
        ld a,(ix+POS_Y)
        sub SHOT_SPEED
        ld (ix+POS_Y),a
        cp TOP_EDGE
        jr nc,NextShot
        ld (ix+STATE),ABSENT
NextShot:
        add ix,de
        djnz MoveShot
        ret

SpawnRaider:
        ld a,(ticks)
        and SPAWN_FRAMES-1
        ret nz
        ld ix,raiderList
        ld b,RAIDERS
        call FindAbsent
        ret nz
PickColumn:
        call Random
        cp RIGHTMOST-LEFTMOST-32        ; a weave is 32 pixels wide
        jr nc,PickColumn
        add a,LEFTMOST
        ld (ix+POS_X),a
        ld (ix+POS_Y),TOP_EDGE
        ld (ix+AGE),0
        and 1
        add a,FLYING
        ld (ix+STATE),a
        ret

MoveRaiders:
        ld ix,raiderList
        ld b,RAIDERS
NextRaider:
        push bc
        call MoveRaider
        pop bc
        ld de,ACTOR
        add ix,de
        djnz NextRaider
        ret

; Moves the raider at IX, and sees what it has hit. Keeps IX.
MoveRaider:
        ld a,(ix+STATE)
        cp BURNING
        ret c
        jp z,Burn
        inc (ix+AGE)
        cp WEAVING
        jr z,Weave
        inc (ix+POS_Y)
        jr Descend
Weave:  inc (ix+POS_X)
        bit 5,(ix+AGE)
        jr z,Descend
        dec (ix+POS_X)
        dec (ix+POS_X)
Descend:
        inc (ix+POS_Y)
        ld a,(ix+POS_Y)
        cp BOTTOM_EDGE
        jr c,MeetShip
        ld (ix+STATE),ABSENT
        ret
MeetShip:
        ld iy,ship
        call Touches
        jr c,Rammed
        ld de,ACTOR
        ld b,SHOTS
MeetShot:
        add iy,de               ; the shots follow the ship
        call Touches
        jr c,ShotDown
        djnz MeetShot
        ret

Rammed: ld (iy+STATE),BURNING
        ld (iy+AGE),0
        ld hl,Crash_Effect
        jr Ignite
ShotDown:
        ld (iy+STATE),ABSENT
        ld hl,score
        ld a,(hl)
        add a,1
        daa
        ld (hl),a
        inc hl
        ld a,(hl)
        adc a,0
        daa
        ld (hl),a
        ld hl,Hit_Effect
Ignite: ld (ix+STATE),BURNING
        ld (ix+AGE),0
        jp MusicEffect

; Sets the carry if the actor at IY is flying and touches the one at IX. Changes only AF.
Touches:
        ld a,BURNING
        cp (iy+STATE)
        ret nc
        ld a,(ix+POS_Y)
        sub (iy+POS_Y)
        add a,REACH
        cp 2*REACH+1
        ret nc
        ld a,(ix+POS_X)
        sub (iy+POS_X)
        add a,REACH
        cp 2*REACH+1
        ret
