; Capsules, which kills earn, and the bonus round's gems.

KILLS_A_CAPSULE equ 7
MOST_LIVES      equ 9
PICKUP_REACH    equ 14
GEMS            equ BULLETS
GEM             equ BLAST+1

; What a capsule holds, which is its kind. One with a weapon shows each of the two in turn.
ARMS            equ 1
ARMOUR          equ 2
LIFE            equ 3

CapsuleOrder:
        db ARMS,ARMOUR,ARMS,ARMS,ARMOUR,ARMS,ARMS,ARMOUR
        db ARMS,LIFE,ARMS,ARMOUR,ARMS,ARMS,ARMOUR,ARMS
CapsuleInks:                    ; for each shape: spread, laser, shield and life
        db LIGHT_YELLOW,CYAN,LIGHT_GREEN,LIGHT_RED

; Counts the death of the enemy at IX, which may leave a capsule. Keeps IX. About 590 cycles.
CountKill:
        ld hl,kills
        inc (hl)
        ld a,(hl)
        cp KILLS_A_CAPSULE
        ret c
        ld iy,capsule
        ld a,(iy+KIND)
        or a
        ret nz
        ld (hl),a
        ld hl,capsules
        ld a,(hl)
        inc (hl)
        and 15
        ld hl,CapsuleOrder
        call ByteAt
        ld d,(ix+POS_Y)
        ld e,(ix+POS_X)
        call Create
        ld (iy+SPEED_Y),12
        ld a,6
        call Inwards
        ld (iy+SPEED_X),a
        ret

; Moves the capsule, and gives the ship what it holds if they touch. About 750 cycles.
RunCapsule:
        ld ix,capsule
        ld a,(ix+KIND)
        or a
        ret z
        inc (ix+AGE)
        cp ARMS
        jr nz,_show
        ld a,(ix+AGE)
        rlca
        rlca
        and 1
_show:  ld b,a
        add a,a
        add a,a
        add a,Capsule_PATTERN
        ld (ix+SHAPE),a
        ld a,b
        ld hl,CapsuleInks
        call ByteAt
        ld (ix+INK),a
        call Move
        ld de,PICKUP_REACH*256+PICKUP_REACH
        call c,NearShip
        ret nc
        call Free
        ld a,b
        push af
        ld de,$20
        call AddScore
        pop af
        cp ARMOUR
        jr c,Arm
        jr nz,GainLife
        ld a,1
        ld (shield),a
        ld hl,Pickup_Effect
        jp Sound

; Takes up weapon A, if this ship can, and raises the power. About 550 cycles.
Arm:    ld hl,weapon
        bit 1,(hl)              ; HOMING or WAVE
        jr nz,_raise
        ld (hl),a
_raise: ld hl,power
        ld a,(hl)
        cp TOP_POWER
        adc a,0
        ld (hl),a
        ld hl,PowerUp_Effect
        jp Sound

; Adds a ship, up to MOST_LIVES. Keeps BC, DE, IX and IY. About 510 cycles.
GainLife:
        ld hl,lives
        ld a,(hl)
        cp MOST_LIVES
        adc a,0
        ld (hl),a
        ld hl,Life_Effect
        jp Sound

; Bursts the gems out from the middle, in the bullets' slots. About 5,600 cycles.
ScatterGems:
        ld iy,bullets
        ld b,GEMS
_gem:   ld de,256*(TOP+56)+128
        ld a,GEM
        call Create
        ld a,b
        add a,a
        add a,b
        call Heading
        ld (iy+SPEED_Y),d
        ld (iy+SPEED_X),e
        ld (iy+SHAPE),Gem_PATTERN
        ld (iy+INK),WHITE
        ld de,OBJECT
        add iy,de
        djnz _gem
        ret

GemInks:
        db LIGHT_YELLOW,CYAN,LIGHT_GREEN,MAGENTA

; Moves the gems, which bounce about the screen. About 7,300 cycles.
MoveGems:
        ld ix,bullets
        ld b,GEMS
_gem:   ld a,(ix+KIND)
        or a
        jr z,_next
        call Move
        call Rebound
        ld a,(ix+POS_Y)
        sub HIGHEST
        cp LOWEST-HIGHEST
        jr c,_glint
        ld a,(ix+SPEED_Y)
        xor (ix+POS_Y)
        jp p,_glint
        xor a
        sub (ix+SPEED_Y)
        ld (ix+SPEED_Y),a
_glint: ld a,(ticks)
        rrca
        and 4
        add a,Gem_PATTERN
        ld (ix+SHAPE),a
        ld a,b
        and 3
        ld hl,GemInks
        call ByteAt
        ld (ix+INK),a
_next:  ld de,OBJECT
        add ix,de
        djnz _gem
        ret

; Gives the four collision slots to the next gems in turn, and takes any of those that the ship touches. A gem waits
; three frames at most, in which it and the fastest ship close by 14 pixels of the 27 that count. About 3,200 cycles.
TouchGems:
        ld hl,gemSlots
        ld bc,GEMS*256+GEM_SLOTS
_turn:  ld a,(gemTurn)
        add a,OBJECT
        cp OBJECT*GEMS
        jr c,_gem
        xor a
_gem:   ld (gemTurn),a
        ld ix,bullets
        ld e,a
        ld d,0
        add ix,de
        ld a,(ix+KIND)
        or a
        jr z,_next
        ld a,ixl
        ld (hl),a
        inc hl
        ld a,ixh
        ld (hl),a
        inc hl
        dec c
        jr z,_test
_next:  djnz _turn
_test:  ld a,GEM_SLOTS
        sub c
        ret z
        ld b,a
_slot:  push bc
        ld a,b
        ld hl,gemSlots-2
        call WordAt
        push hl
        pop ix
        ld de,PICKUP_REACH*256+PICKUP_REACH
        call NearShip
        call c,TakeGem
        pop bc
        djnz _slot
        ret

; Scores the gem at IX, and frees it. Keeps IX and IY. About 920 cycles.
TakeGem:
        call Free
        ld hl,gemsTaken
        inc (hl)
        ld de,$50
        call AddScore
        ld hl,Pickup_Effect
        jp Sound
