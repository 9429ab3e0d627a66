; The enemies' fire. An angle is 0 to 31: 0 is down and 8 is right.

BULLET          equ 1
BEAM            equ 2
ANGLES          equ 32
BULLET_REACH    equ 5

; The sines of the angles, and a quarter turn more. Their slopes are quarters, which is what Aim can tell apart.
SINES   macro speed
        irp sine,0,62,114,154,181,205,229,248,256,248,229,205,181,154,114,62
        db (sine*speed+128)/256
        endm
        irp sine,0,62,114,154,181,205,229,248,256,248,229,205,181,154,114,62
        db low (0-(sine*speed+128)/256)
        endm
        irp sine,0,62,114,154,181,205,229,248
        db (sine*speed+128)/256
        endm
        endm

Sines:  SINES 24                ; for each difficulty
MediumSines:
        SINES 32
HardSines:
        SINES 42
BulletSines:
        dw Sines,MediumSines,HardSines

; Gives the speeds for angle A: down in D, and right in E. Changes AF and HL. About 190 cycles.
Heading:
        ld hl,Sines
; The same, from the sines at HL. About 180 cycles.
HeadingFrom:
        and ANGLES-1
        call ByteAt
        ld e,a
        ld a,ANGLES/4
        call ByteAt
        ld d,a
        ret

; Gives in A the angle from the object at IX to the ship. Changes F, BC, DE and HL. About 490 cycles.
Aim:    ld hl,(ship+POS_Y)
        ld a,(shipX)
        ld h,a
; Gives in A the angle from the object at IX to line L and pixel H. Changes F, BC, DE and HL. At most 520 cycles.
AimAt:  ld c,0
        ld a,h
        sub (ix+POS_X)
        jr nc,_across
        neg
        set 0,c
_across:
        ld e,a
        ld a,l
        sub (ix+POS_Y)
        jr nc,_down
        neg
        set 1,c
_down:  cp e
        jr nc,_slope
        ld d,a
        ld a,e
        ld e,d
        set 2,c
_slope: ld l,e                  ; E is now the shorter way, and A the longer
        ld h,0
        ld d,h
        ld e,a
        add hl,hl
        add hl,hl
        srl a
        add a,l
        ld l,a
        jr nc,_divide
        inc h
_divide:
        xor a
_quarter:
        sbc hl,de
        jr c,_fold
        inc a
        cp 4
        ccf
        jr nc,_quarter
_fold:  bit 2,c
        jr z,_steep
        neg
        add a,ANGLES/4
_steep: bit 1,c
        jr z,_below
        neg
        add a,ANGLES/2
_below: bit 0,c
        ret z
        neg
        ret

; Gives in IY the bullet of the enemy at IX. Changes F and DE. About 90 cycles.
OwnBullet:
        push ix
        pop iy
        ld de,bullets-enemies
        add iy,de
        ret

; The enemy at IX fires at the ship, if its bullet is free and it is not at point-blank range. Keeps IX and IY. About
; 1,600 cycles.
Fire:   ld de,40*256+40
        call NearShip
        ret c
        push iy
        call OwnBullet
        ld a,(iy+KIND)
        or a
        jr nz,_busy
        call Aim
        call Launch
_busy:  pop iy
        ret

; Sends the bullet at IY from the object at IX at angle A. Easy has only eight ways. Changes AF, C, DE and HL. About 710
; cycles.
Launch: ld c,a
        ld d,(ix+POS_Y)
        ld e,(ix+POS_X)
        ld a,BULLET
        call Create
        ld (iy+SHAPE),Bullet_PATTERN
        ld (iy+INK),WHITE
        ld a,(difficulty)
        or a
        jr nz,_speed
        ld a,c
        add a,2
        and %11100
        ld c,a
        xor a
_speed: ld hl,BulletSines
        call WordAt
        ld a,c
        call HeadingFrom
        ld (iy+SPEED_Y),d
        ld (iy+SPEED_X),e
        ret

; Runs a frame of each bullet. About 620 cycles for each bullet in flight.
RunBullets:
        ld ix,bullets
        ld b,BULLETS
_next:  ld a,(ix+KIND)
        or a
        call nz,RunBullet
        ld de,OBJECT
        add ix,de
        djnz _next
        ret

; Moves the bullet at IX, of kind A, and tests it against the ship. Keeps B and IX. About 640 cycles.
RunBullet:
        cp BEAM
        jr z,_beam
        jp nc,Burn
        call Move
        ret nc
        ld a,(ticks)
        and 4
        ld a,WHITE
        jr z,_ink
        ld a,LIGHT_RED
_ink:   ld (ix+INK),a
        ld de,BULLET_REACH*256+BULLET_REACH
        call NearShip
        ret nc
        jr _strike
_beam:  call Free               ; its pods renew it in every frame
        ld de,7*256+12
        call NearShip
        ret nc
_strike:
        call Free
        jp HurtShip
