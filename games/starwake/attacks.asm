; The bosses' attacks. Each has a calm script for while it has a gun, and a raging one for its bare core.

; Parts
LEFT            equ 0
RIGHT           equ OBJECT
MIDDLE          equ 2*OBJECT

; What a step does. The first three fire `count` bullets, `apart` angles apart, from `angle`.
FIXED           equ 0
AIMED           equ 1           ; the angle is from the ship's
TURNING         equ 2           ; it is added to the last such angle
RELEASE         equ 3           ; it is a kind of enemy
PAUSE           equ 4           ; stands still, or moves on
AGAIN           equ 5

STEP    macro part,action,angle,count,apart,frames
        db action,part,low (angle),count,apart,frames
        endm
STEP_PART       equ 1
STEP_ANGLE      equ 2
STEP_COUNT      equ 3
STEP_APART      equ 4
STEP_FRAMES     equ 5
STEP_SIZE       equ 6
SALVO           equ 5           ; bullets

CrabCalm:
        STEP LEFT,AIMED,0,1,0,35
        STEP RIGHT,AIMED,0,1,0,35
        STEP LEFT,AIMED,0,1,0,35
        STEP RIGHT,AIMED,0,1,0,35
        STEP MIDDLE,FIXED,-4,3,4,60
        db AGAIN
CrabRage:
        STEP MIDDLE,AIMED,-3,3,3,50
        STEP MIDDLE,RELEASE,ROCK,0,0,40
        STEP MIDDLE,FIXED,-8,5,4,60
        db AGAIN

MantaCalm:                      ; curtains of icicles
        rept 3
        STEP LEFT,FIXED,0,1,0,6
        STEP RIGHT,FIXED,0,1,0,10
        endm
        STEP MIDDLE,AIMED,0,1,0,40
        STEP MIDDLE,RELEASE,HAWK,0,0,40
        db AGAIN
MantaRage:                      ; a sweep each way
        irp angle,-6,-3,0,3,6,4,1,-2,-5
        STEP MIDDLE,FIXED,angle,1,0,9
        endm
        STEP MIDDLE,AIMED,-1,2,2,50
        db AGAIN

QueenCalm:                      ; broods
        STEP LEFT,RELEASE,MINE,0,0,40
        STEP RIGHT,AIMED,-2,2,4,45
        STEP RIGHT,RELEASE,SPINNER,0,0,40
        STEP LEFT,AIMED,-2,2,4,45
        db AGAIN
QueenRage:
        STEP MIDDLE,PAUSE,0,0,0,15
        STEP MIDDLE,TURNING,2,8,4,45
        STEP MIDDLE,PAUSE,0,0,0,5
        STEP MIDDLE,RELEASE,MINE,0,0,30
        STEP MIDDLE,AIMED,0,1,0,30
        db AGAIN

AnvilCalm:                      ; crossfire, and bursts
        STEP LEFT,FIXED,0,3,2,30
        STEP RIGHT,FIXED,-4,3,2,45
        STEP MIDDLE,PAUSE,0,0,0,10
        rept 3
        STEP MIDDLE,AIMED,0,1,0,7
        endm
        STEP MIDDLE,PAUSE,0,0,0,40
        db AGAIN
AnvilRage:                      ; a catherine wheel
        rept 6
        STEP MIDDLE,TURNING,3,2,16,7
        endm
        STEP MIDDLE,RELEASE,DART,0,0,6
        STEP MIDDLE,AIMED,0,1,0,12
        db AGAIN

TyrantCalm:
        STEP LEFT,AIMED,-2,3,2,35
        STEP RIGHT,AIMED,-2,3,2,35
        STEP MIDDLE,RELEASE,BEAMER,0,0,30
        STEP MIDDLE,FIXED,-6,4,4,50
        db AGAIN
TyrantRage:
        STEP MIDDLE,PAUSE,0,0,0,12
        STEP MIDDLE,FIXED,-6,7,2,50
        STEP MIDDLE,PAUSE,0,0,0,10
        rept 4
        STEP MIDDLE,AIMED,0,1,0,9
        endm
        STEP MIDDLE,RELEASE,HAWK,0,0,15
        STEP MIDDLE,TURNING,1,8,4,40
        db AGAIN

; Takes the script's next step when it is due. On easy the waits are twice as long, and on medium a third longer.
; Steps come on even frames, which have less to draw. A bullet takes about 900 cycles to fire.
RunAttacks:
        ld a,(difficulty)
        ld hl,WaitMasks
        call ByteAt
        ld hl,ticks
        ld c,(hl)
        and c
        ret z
        ld hl,bossWait
        ld a,(hl)
        or a
        jr z,_due
        dec (hl)
        ret
_due:   bit 0,c
        ret nz
        ld iy,(bossScript)
        ld a,(iy+0)
        cp AGAIN
        jr nz,_step
        ld iy,(calmScript)
        ld a,(bossDamage)
        cp BOTH_GUNS
        jr nz,_step
        ld iy,(rageScript)
_step:  ld a,(iy+STEP_FRAMES)
        ld (hl),a
        push iy
        pop hl
        ld de,STEP_SIZE
        add hl,de
        ld (bossScript),hl
        ld ix,enemies
        ld e,(iy+STEP_PART)
        add ix,de
        ld a,(ix+KIND)
        sub GUN
        cp 2
        ret nc
        ld a,(iy+0)
        cp PAUSE
        jr z,_pause
        cp RELEASE
        jr z,Release
        or a
        jr z,_fan
        dec a
        jr nz,_turning
        call Aim
        jr _fan
_turning:
        ld hl,bossSpin
        ld a,(hl)
        add a,(iy+STEP_ANGLE)
        ld (hl),a
_fan:   add a,(iy+STEP_ANGLE)
        ld c,a
        ld h,(iy+STEP_COUNT)
        ld l,(iy+STEP_APART)
        ld iy,bullets
        ld b,BULLETS
_bullet:
        call FindFree
        ret nz
        push bc
        push hl
        ld a,c
        call Launch
        pop hl
        pop bc
        ld a,c
        add a,l
        ld c,a
        dec h
        jr nz,_bullet
        ret
_pause: ld hl,bossHeading
        ld a,(hl)
        xor 1
        ld (hl),a
        ret

; Sets Z if this frame may see a step that fires many bullets. Changes AF and IY. About 170 cycles.
IsSalvoDue:
        ld a,(phase)
        cp FIGHT
        ret nz
        ld a,(bossWait)
        or a
        ret nz
        ld a,(ticks)
        and 1
        ret nz
        ld iy,(bossScript)
        ld a,(iy+STEP_COUNT)
        cp SALVO
        sbc a,a
        ret

WaitMasks:                      ; a frame counts if it has one of these bits
        db %010,%110,$FF

; Lets an escort out of the part at IX, for the step at IY. Easy has one at a time. About 740 cycles.
Release:
        ld c,(iy+STEP_ANGLE)
        ld iy,escorts
        ld a,(difficulty)
        inc a
        ld b,a
        call FindFree
        ret nz
        ld a,(ix+POS_Y)
        add a,8
        ld d,a
        ld e,(ix+POS_X)
        ld a,c
        jp MakeEnemy
