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

SHIP_SHAPE      equ 0           ; its trim is the next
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

; Gives in IY the record of the ship in use. Changes AF and HL.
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

; Puts the ship at line D and pixel E. Leaves IY as FindShip does.
PlaceShip:
        ld iy,ship
        ld a,1
        call Create
        call FindShip
        ld a,(iy+SHIP_SHAPE)
        ld (ship+SHAPE),a
        add a,4
        ld (ship+TRIM),a
        ld a,(iy+SHIP_INK)
        ld (ship+INK),a
        ld a,(iy+SHIP_TRIM_INK)
        ld (ship+TRIM_INK),a
        ret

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
        call Move
        call Shoot
; Puts the shield before the ship, or else its flame behind it.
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

; Gives in A the speed C, -C or 0 that the up and down bits of B ask for, keeping the place at HL from D to E.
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

; Costs the ship its shield or its life, and sets the carry, unless it is in grace. Keeps BC, IX and IY.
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
