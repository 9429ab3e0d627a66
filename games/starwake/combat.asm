; What an enemy meets, and how it dies. IX is its object and IY its kind's record.

SHOT_REACH      equ 11
RAM_REACH       equ 10
OPENING_AGE     equ 12

; Moves the enemy, shows its two shapes in turn, and sees what it meets. On hard it also fires as it comes in. About
; 1,000 cycles.
Fly:    ld a,(ix+AGE)
        cp OPENING_AGE
        jr nz,_shape
        ld a,(difficulty)
        cp HARD
        call z,Fire
_shape: ld a,(ix+AGE)
        and 4
        add a,(iy+KIND_SHAPE)
        ld (ix+SHAPE),a
; The same, with no change of shape. About 890 cycles.
Drift:  call Move
        ret nc
; Rams the ship if it is near, and otherwise looks for shots. Keeps IX. About 520 cycles.
Meet:   ld de,RAM_REACH*256+RAM_REACH
        call NearShip
        jr nc,MeetShots
        call HurtShip
        ld c,2
        jp c,Harm
; Takes the first shot that touches the enemy. About 50 cycles for one that is above or below it.
MeetShots:
        ld a,(ix+POS_Y)
        sub SHOT_REACH
        ld c,a
        ld hl,shots+POS_Y
        ld de,OBJECT
        ld b,SHOTS
_shot:  ld a,(hl)
        sub c
        cp 2*SHOT_REACH+1
        jr c,_level
_next:  add hl,de
        djnz _shot
        ret
_level: push hl
        ex (sp),iy
        ld a,(iy+POS_X-POS_Y)
        sub (ix+POS_X)
        jr nc,_apart
        neg
_apart: cp (iy+EXTRA-POS_Y)     ; its reach
        jr nc,_miss
        ld a,(iy-POS_Y)         ; its kind
        or a
        jr nz,_hit
_miss:  pop iy
        jr _next
_hit:   ld c,(iy+ENERGY-POS_Y)
        cp PIERCING
        jr nz,_spent
        ld a,(ix+KIND)
        cp GUN
        jr nc,_spent
        ld a,c
        cp (ix+ENERGY)
        jr nc,_through
_spent: ld (iy-POS_Y),0
_through:
        pop iy
; Takes C from the enemy's energy. About 600 cycles.
Harm:   ld a,(ix+KIND)
        cp CORE
        jr nz,_open
        ld a,(bossDamage)
        cp BOTH_GUNS
        ret nz
_open:  ld a,(ix+ENERGY)
        sub c
        jr z,Destroy
        jr c,Destroy
        ld (ix+ENERGY),a
        ld (ix+INK),RED
        ld hl,Hit_Effect
        jp Sound

; Scores the enemy and blows it up, or one pod of it. Keeps IX. About 1,400 cycles.
Destroy:
        ld e,(iy+KIND_SCORE)
        ld d,0
        call AddScore
        ld a,(ix+KIND)
        cp GUN
        jp nc,WreckPart
        ld hl,Boom_Effect
        call Sound
        call CountKill
        ld a,(ix+KIND)
        cp BEAMER
        jp nz,Explode
        call OwnBullet          ; the beam's slot shows the blast, and the other pod flies on
        call BlastHere
        call OtherPod
        ld (ix+KIND),DUD
        ld (ix+ENERGY),1
        ld (ix+TRIM_INK),0
        ret
