; The ship's fire. The first two weapons come in capsules; the secret ships have the others.

SPREAD          equ 0
LASER           equ 1
HOMING          equ 2
WAVE            equ 3
TOP_POWER       equ 2

; Kinds of shot
STRAIGHT        equ 1
SEEKING         equ 2
PIERCING        equ 3           ; goes on through what it destroys

; A volley's shots are alike but for their offsets and their speeds to the side, which follow in pairs.
VOLLEY  macro frames,effect,kind,speed,shape,ink,harm,reach,count
        db frames
        dw effect
        db kind,low (0-speed),shape,ink,harm,reach,count
        endm
VOLLEY_EFFECT   equ 1
VOLLEY_KIND     equ 3
VOLLEY_COUNT    equ 9

Volleys:
        dw Spread1,Spread2,Spread3,Laser1,Laser2,Laser3,Homing1,Homing2,Homing3,Wave1,Wave2,Wave3
Spread1:
        VOLLEY 10,Shot_Effect,STRAIGHT,104,Bolt_PATTERN,LIGHT_YELLOW,1,11,1
        db 0,0
Spread2:
        VOLLEY 11,Shot_Effect,STRAIGHT,104,Bolt_PATTERN,LIGHT_YELLOW,1,11,2
        db -5,-5,5,5
Spread3:
        VOLLEY 12,Shot_Effect,STRAIGHT,110,Bolt_PATTERN,WHITE,1,11,3
        db 0,0,-7,-20,7,20
Laser1: VOLLEY 16,Laser_Effect,PIERCING,110,Ray_PATTERN,CYAN,2,9,1
        db 0,0
Laser2: VOLLEY 15,Laser_Effect,PIERCING,110,Ray_PATTERN+4,CYAN,3,11,1
        db 0,0
Laser3: VOLLEY 14,Laser_Effect,PIERCING,110,Ray_PATTERN+8,WHITE,4,13,1
        db 0,0
Homing1:
        VOLLEY 14,Shot_Effect,SEEKING,76,Seeker_PATTERN,LIGHT_GREEN,1,11,1
        db 0,0
Homing2:
        VOLLEY 18,Shot_Effect,SEEKING,76,Seeker_PATTERN,LIGHT_GREEN,1,11,2
        db -7,-30,7,30
Homing3:
        VOLLEY 18,Shot_Effect,SEEKING,76,Seeker_PATTERN,WHITE,2,11,2
        db -7,-30,7,30
Wave1:  VOLLEY 22,Laser_Effect,PIERCING,72,Crescent_PATTERN,LIGHT_RED,3,16,1
        db 0,0
Wave2:  VOLLEY 24,Laser_Effect,PIERCING,72,Crescent_PATTERN,LIGHT_YELLOW,3,16,2
        db -8,0,8,0
Wave3:  VOLLEY 26,Laser_Effect,PIERCING,72,Crescent_PATTERN,WHITE,3,16,3
        db 0,0,-14,-8,14,8

; Fires a volley if the button is down and the gun is loaded. IY is the ship's record. At most 3,500 cycles.
Shoot:  ld hl,reload
        ld a,(hl)
        or a
        jr z,_loaded
        dec (hl)
        ret
_loaded:
        ld a,(stick)
        and BUTTON_MASK
        ret z
        ld hl,(weapon)          ; and `power`
        ld a,l
        add a,a
        add a,l
        add a,h
        ld hl,Volleys
        call WordAt
        ld a,(hl)
        sub (iy+SHIP_HASTE)
        ld (reload),a
        push hl
        pop ix
        ld l,(ix+VOLLEY_EFFECT)
        ld h,(ix+VOLLEY_EFFECT+1)
        call Sound
        push ix
        pop hl
        ld a,VOLLEY_COUNT
        call ByteAt
        ld c,a
        ld iy,shots
        ld b,SHOTS
_shot:  call FindFree
        ret nz
        ld a,(shipY)
        sub 4
        ld d,a
        inc hl
        ld a,(shipX)
        add a,(hl)
        ld e,a
        ld a,(ix+VOLLEY_KIND)
        call Create
        inc hl
        ld a,(hl)
        ld (iy+SPEED_X),a
        ld a,(ix+VOLLEY_KIND+1)
        ld (iy+SPEED_Y),a
        ld a,(ix+VOLLEY_KIND+2)
        ld (iy+SHAPE),a
        ld a,(ix+VOLLEY_KIND+3)
        ld (iy+INK),a
        ld a,(ix+VOLLEY_KIND+4)
        ld (iy+ENERGY),a
        ld a,(ix+VOLLEY_KIND+5)
        ld (iy+EXTRA),a
        dec c
        jr nz,_shot
        ret

; Moves the shots. A seeking one changes its course in every fourth frame. About 2,800 cycles.
RunShots:
        ld ix,shots
        ld b,SHOTS
_next:  ld a,(ix+KIND)
        or a
        jr z,_skip
        cp SEEKING
        jr nz,_move
        ld a,(ticks)
        xor b
        and 3
        call z,Seek
_move:  call Move
_skip:  ld de,OBJECT
        add ix,de
        djnz _next
        ret

SEEK_TURNS      equ 16          ; after these it flies straight, so that none orbits for ever

; Bends the shot at IX towards the first enemy that can be hurt. Keeps B and IX. About 1,100 cycles.
Seek:   ld a,(ix+AGE)
        cp SEEK_TURNS
        ret nc
        inc (ix+AGE)
        push bc
        ld iy,enemies
        ld de,OBJECT
        ld b,ENEMIES
_enemy: ld a,(iy+KIND)
        dec a
        cp BLAST-1
        jr c,_found
        add iy,de
        djnz _enemy
        pop bc
        ret
_found: ld l,(iy+POS_Y)
        ld h,(iy+POS_X)
        call AimAt
        ld hl,HardSines
        call HeadingFrom
        ld a,(ix+SPEED_Y)       ; half the old speed and all of the new
        sra a
        add a,d
        ld (ix+SPEED_Y),a
        ld a,(ix+SPEED_X)
        sra a
        add a,e
        ld (ix+SPEED_X),a
        pop bc
        ret
