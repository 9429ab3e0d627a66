; The player's ship.

PLAIN_SHIPS     equ 3
SHIPS           equ 5
WISP            equ 3           ; the secret ones
NOVA            equ 4

LEFTMOST        equ 20
RIGHTMOST       equ 236
HIGHEST         equ TOP+32
LOWEST          equ TOP+172
START_Y         equ TOP+156
GRACE_FRAMES    equ 150
SHIELD_GRACE    equ 60
ABSENT_FRAMES   equ 90

; Shapes of the hull. Each one's trim is the next.
LEVEL           equ 0
BANKED_LEFT     equ 8
BANKED_RIGHT    equ 16

SHIP_SHAPE      equ 0           ; the first of its six in ships.inc
SHIP_INK        equ 1
SHIP_TRIM_INK   equ 2
SHIP_SPEED      equ 3
SHIP_HASTE      equ 4           ; frames off each reload
SHIP_SHIELD     equ 5           ; with each life
SHIP_WEAPON     equ 6

Ships:  db Kestrel_PATTERN,WHITE,LIGHT_BLUE,32,1,0,SPREAD,0
        db Needle_PATTERN,LIGHT_YELLOW,RED,46,3,0,LASER,0
        db Bastion_PATTERN,GREY,GREEN,23,0,1,SPREAD,0
        db Wisp_PATTERN,CYAN,MAGENTA,38,0,0,HOMING,0
        db Nova_PATTERN,LIGHT_RED,WHITE,28,0,0,WAVE,0

; Gives in IY the record of the ship in use. Changes AF and HL. About 160 cycles.
FindShip:
        ld a,(shipType)
        add a,a
        add a,a
        add a,a
        ld hl,Ships
        call ByteAt
        push hl
        pop iy
        ret

; Loads the ship's shapes, in about 6,000 cycles, and goes on to place it.
LoadShip:
        push de
        call FindShip
        ld l,(iy+SHIP_SHAPE)
        ld h,0
        add hl,hl
        add hl,hl
        add hl,hl
        ld de,Craft_Patterns
        add hl,de
        ld de,SPRITE_PATTERNS
        ld bc,8*Sprites_FIRST
        call CopyToVram
        pop de
; Puts the ship at line D and pixel E. Leaves IY as FindShip does. About 540 cycles.
PlaceShip:
        ld iy,ship
        ld a,1
        call Create
        call FindShip
        ld a,(iy+SHIP_INK)
        ld (ship+INK),a
        ld a,(iy+SHIP_TRIM_INK)
        ld (ship+TRIM_INK),a
        xor a
; Banks the ship to suit the speed A. Changes only AF. About 100 cycles.
Bank:   or a
        jr z,_show              ; LEVEL
        ld a,BANKED_RIGHT
        jp p,_show
        ld a,BANKED_LEFT
_show:  ld (ship+SHAPE),a
        add a,4
        ld (ship+TRIM),a
        ret

; Steers the ship and fires its gun, or waits for the next. About 4,500 cycles.
RunShip:
        ld ix,ship
        ld a,(ix+KIND)
        or a
        jp z,AwaitShip
        ld hl,grace
        ld a,(hl)
        or a
        jr z,_steer
        dec (hl)
_steer: call FindShip
        ld a,(stick)
        ld b,a
        ld c,(iy+SHIP_SPEED)
        ld hl,shipY
        ld de,HIGHEST*256+LOWEST
        call Steer
        ld (ix+SPEED_Y),a
        ld a,b                  ; left to where up was, and right to where down was
        rlca
        and STICK_DOWN
        bit LEFT_BIT,b
        ld b,a
        jr z,_across
        inc b
_across:
        ld hl,shipX
        ld de,LEFTMOST*256+RIGHTMOST
        call Steer
        ld (ix+SPEED_X),a
        call Bank
        call Move
        call Shoot
; Puts the shield before the ship, or else its flame behind it. About 470 cycles.
ShowAura:
        ld iy,aura
        ld a,(shipY)
        ld d,a
        ld a,(shipX)
        ld e,a
        ld a,1
        call Create
        ld a,(ticks)
        and 2
        add a,a
        ld c,a
        ld a,(shield)
        or a
        ld hl,256*Shield_PATTERN+CYAN
        ld a,-12
        jr nz,_show
        ld hl,256*Flame_PATTERN+LIGHT_RED
        ld a,16
_show:  add a,d
        ld (iy+POS_Y),a
        ld a,h
        add a,c
        ld (iy+SHAPE),a
        ld (iy+INK),l
        ret

; Gives in A the speed C, -C or 0 that the up and down bits of B ask for, keeping the place at HL from D to E. About 90
; cycles.
Steer:  ld a,(hl)
        bit UP_BIT,b
        jr nz,_back
        bit DOWN_BIT,b
        jr z,_still
        cp e
        ld a,c
        ret c
_still: xor a
        ret
_back:  dec a
        cp d
        jr c,_still
        xor a
        sub c
        ret

; The wreck burns in the aura's slot, and then comes the next ship or the end.
AwaitShip:
        ld hl,absence
        ld a,(hl)
        or a
        ret z
        dec (hl)
        jr z,_next
        cp ABSENT_FRAMES
        jr z,Shatter
        ld ix,aura
        ld a,(ix+KIND)
        or a
        jp nz,Burn
        ld a,(hl)
        cp ABSENT_FRAMES/2
        ret c
        ld iy,aura
        ld ix,ship
        jp BlastHere
_next:  ld a,(lives)
        or a
        jp z,EndGame
        ld a,GRACE_FRAMES
        ld (grace),a
        ld de,START_Y*256+128
        call PlaceShip
        ld a,(iy+SHIP_SHIELD)
        ld (shield),a
        ret

; Throws out sparks. They are shots that reach nothing. About 3,600 cycles.
Shatter:
        ld iy,shots
        ld b,SHOTS
_spark: ld a,(shipY)
        ld d,a
        ld a,(shipX)
        ld e,a
        ld a,STRAIGHT
        call Create
        ld a,b
        add a,a
        add a,a
        add a,b
        ld hl,HardSines
        call HeadingFrom
        ld (iy+SPEED_Y),d
        ld (iy+SPEED_X),e
        ld (iy+SHAPE),Seeker_PATTERN
        ld (iy+INK),LIGHT_YELLOW
        ld de,OBJECT
        add iy,de
        djnz _spark
        ret

; Costs the ship its shield or its life, and sets the carry, unless it is in grace. Keeps BC, IX and IY. About 590
; cycles.
HurtShip:
        ld a,(grace)
        or a
        ret nz
        ld hl,shield
        or (hl)
        jr z,_lost
        dec (hl)
        ld a,SHIELD_GRACE
        ld (grace),a
        ld hl,Shield_Effect
        jr _sound
_lost:  ld (ship+KIND),a
        ld (aura+KIND),a
        ld a,ABSENT_FRAMES
        ld (absence),a
        ld hl,lives
        dec (hl)
        ld hl,power
        ld a,(hl)
        or a
        jr z,_weakest
        dec (hl)
_weakest:
        ld hl,Die_Effect
_sound: call Sound
        scf
        ret
