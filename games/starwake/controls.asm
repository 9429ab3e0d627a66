; The first controller, and the pilot that stands in for it in attract mode.

UP_BIT          equ 0
RIGHT_BIT       equ 1
DOWN_BIT        equ 2
LEFT_BIT        equ 3
FIRE_BIT        equ 6

; Sets `stick`, `pressed` and `key`, and obeys `#`. Either button is fire. About 300 cycles.
ReadControls:
        in a,(CONTROLLER_1)
        ld c,a
        out (KEYPAD_MODE),a
        ex (sp),hl              ; the lines need time to settle
        ex (sp),hl
        in a,(CONTROLLER_1)
        out (STICK_MODE),a
        ld b,a
        or $FF-BUTTON_MASK
        and c
        cpl
        and BUTTON_MASK+15
        ld (stick),a
        ld hl,heldStick
        ld c,(hl)
        ld (hl),a
        xor c
        and (hl)
        ld (pressed),a
        ld a,b
        and KEYPAD_MASK
        ld hl,heldKey
        cp (hl)
        ld (hl),a
        jr nz,_key
        ld a,KEY_NONE
_key:   ld (key),a
        cp KEY_HASH
        ret nz
        ld a,(muted)
        xor 1
        ld (muted),a
        jp MusicMute

; Gives in A a stick that fires, flees from a near bullet, and otherwise goes for a capsule or lines up on an enemy.
; About 1,500 cycles.
Autopilot:
        ld ix,bullets
        ld b,ENEMIES
_bullet:
        ld a,(ix+KIND)
        or a
        ld de,256*36+18
        call nz,NearShip
        jr c,_flee
        ld de,OBJECT
        add ix,de
        djnz _bullet
        ld ix,capsule
        ld a,(ix+KIND)
        or a
        jr nz,_chase
        ld ix,enemies
        ld b,ENEMIES
_enemy: ld a,(ix+KIND)
        dec a
        cp BLAST-1
        jr nc,_next
        ld a,(shipY)
        sub 30
        cp (ix+POS_Y)
        jr nc,_chase
_next:  add ix,de
        djnz _enemy
_stay:  ld a,BUTTON_MASK
        ret
_chase: ld a,(shipX)
        sub 4
        cp (ix+POS_X)
        jr nc,_left
        add a,8
        cp (ix+POS_X)
        jr nc,_stay
_right: ld a,BUTTON_MASK+STICK_RIGHT
        ret
_flee:  ld a,(shipX)
        cp (ix+POS_X)
        jr nc,_right
_left:  ld a,BUTTON_MASK+STICK_LEFT
        ret
