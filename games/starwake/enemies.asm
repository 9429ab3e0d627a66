; The enemies. While one runs, IX is its object and IY its kind's record.

; The first eight follow stages.txt.
DART            equ Dart_KIND+1
SAUCER          equ Saucer_KIND+1
ROCK            equ Rock_KIND+1
HAWK            equ Hawk_KIND+1
MINE            equ Mine_KIND+1
SPINNER         equ Spinner_KIND+1
GUNSHIP         equ Gunship_KIND+1
BEAMER          equ Beamer_KIND+1
DUD             equ 9
GUN             equ 10          ; a boss's parts
CORE            equ 11
BLAST           equ 12

KIND_SHAPE      equ 2
KIND_INK        equ 3
KIND_TRIM       equ 4
KIND_TRIM_INK   equ 5
KIND_ENERGY     equ 6
KIND_SCORE      equ 7

EASY_SLOTS      equ 2
POD_GAP         equ 48

ENEMY   macro routine,shape,ink,trim,trimInk,energy,tens
        dw routine
        db shape,ink,trim,trimInk,energy,tens
        endm

Kinds:  ENEMY FlyDart,Dart_PATTERN,LIGHT_RED,DartTrim_PATTERN,WHITE,1,$05
        ENEMY FlySaucer,Saucer_PATTERN,LIGHT_GREEN,SaucerTrim_PATTERN,WHITE,1,$08
        ENEMY FlyRock,Rock_PATTERN,YELLOW,0,0,4,$15
        ENEMY FlyHawk,Hawk_PATTERN,MAGENTA,HawkTrim_PATTERN,LIGHT_YELLOW,1,$12
        ENEMY FlyMine,Mine_PATTERN,GREY,Eye_PATTERN,RED,3,$20
        ENEMY FlySpinner,Spinner_PATTERN,CYAN,Eye_PATTERN,LIGHT_YELLOW,2,$25
        ENEMY FlyGunship,Gunship_PATTERN,LIGHT_BLUE,GunshipTrim_PATTERN,LIGHT_YELLOW,5,$40
        ENEMY FlyBeamer,Pod_PATTERN,WHITE,Eye_PATTERN,RED,2,$50
        ENEMY FlyDud,Pod_PATTERN,GREY,0,0,1,$10
        ENEMY RideGun,Gun_PATTERN,WHITE,0,0,0,$99
        ENEMY RideCore,Core_PATTERN,WHITE,0,0,0,$99

; Gives in HL the record of kind A. Changes AF. About 100 cycles.
FindKind:
        add a,a
        add a,a
        add a,a
        ld hl,Kinds-8
        jp ByteAt

; Lets in an enemy of the generators' kind A at their position C, or drops it if no slot is free. Keeps IX. About 1,200
; cycles.
Spawn:  inc a
        ld h,a
        ld iy,enemies
        ld b,ENEMIES
        ld a,(difficulty)
        or a
        jr nz,_slot
        ld b,EASY_SLOTS
_slot:  call FindFree
        ret nz
        push hl
        ld a,c                  ; squeezed between the walls
        ld e,200
        call Scale
        add a,28
        ld e,a
        ld d,TOP-8
        pop af
; Makes an enemy of kind A at IY, at line D and pixel E. Changes AF and HL. About 540 cycles.
MakeEnemy:
        call Create
        ld a,(iy+KIND)
        call FindKind
        inc hl
        irp field,SHAPE,INK,TRIM,TRIM_INK,ENERGY
        inc hl
        ld a,(hl)
        ld (iy+field),a
        endm
        ret

; Runs a frame of each enemy. About 14,000 cycles.
RunEnemies:
        ld ix,enemies
        ld b,ENEMIES
_next:  push bc
        ld a,(ix+KIND)
        or a
        call nz,RunEnemy
        pop bc
        ld de,OBJECT
        add ix,de
        djnz _next
        ret

; Goes to the routine of the enemy at IX, of kind A, with its age in A. That is 1 at first. All of them keep IX. About
; 4,700 cycles.
RunEnemy:
        cp BLAST
        jp z,Burn
        call FindKind
        push hl
        pop iy
        inc hl
        ld h,(hl)
        ld l,a
        ld a,(iy+KIND_INK)      ; a hit changes it for one frame
        ld (ix+INK),a
        inc (ix+AGE)
        ld a,(ix+AGE)
        jp (hl)

; Gives A in A if the enemy is in the left half, and otherwise -A. Changes F. About 70 cycles.
Inwards:
        bit 7,(ix+POS_X)
        ret z
        neg
        ret

; Dives straight, faster and faster. About 1,300 cycles.
FlyDart:
        srl a
        add a,14
        ld (ix+SPEED_Y),a
        cp 14+12
        call z,Fire
        jp Fly

; Weaves from side to side. About 1,600 cycles.
FlySaucer:
        ld (ix+SPEED_Y),17
        rrca
        call Heading
        ld (ix+SPEED_X),d
        ld a,(ix+AGE)
        and 63
        cp 40
        call z,Fire
        jp Fly

; Tumbles across and bounces off the walls. It takes a beating, and sheds one splinter. About 1,400 cycles.
FlyRock:
        dec a
        jr nz,_drift
        ld (ix+SPEED_Y),19
        ld a,13
        call Inwards
        ld (ix+SPEED_X),a
_drift: call Rebound
        ld a,(ix+AGE)
        cp 60
        call z,Fire
        jp Fly

; Swoops down, fires at the bottom of its curve and climbs away to the side. About 1,500 cycles.
FlyHawk:
        cp 1
        jr nz,_curve
        call Inwards
        ld (ix+EXTRA),a
_curve: ld a,56
        sub (ix+AGE)
        ld (ix+SPEED_Y),a
        jp m,_climb
        call z,Fire
        jr _turn
_climb: cp -48
        jr nc,_turn
        ld (ix+SPEED_Y),-48
_turn:  bit 0,(ix+AGE)
        jp z,Fly
        ld a,(ix+SPEED_X)
        add a,(ix+EXTRA)
        ld (ix+SPEED_X),a
        jp Fly

; Creeps after the ship for a while, fires, and drops. About 1,300 cycles.
FlyMine:
        cp 200
        jr nc,_drop
        and 15
        dec a
        jp nz,Fly
        call Aim
        call Heading
        sra d
        sra e
        ld (ix+SPEED_Y),d
        ld (ix+SPEED_X),e
        jp Fly
_drop:  call z,Fire
        ld (ix+AGE),200
        ld (ix+SPEED_Y),40
        jp Fly

; Loops the loop on its way down. About 1,600 cycles.
FlySpinner:
        rrca
        call Heading
        ld a,d
        add a,12
        ld (ix+SPEED_Y),a
        ld (ix+SPEED_X),e
        ld a,(ix+AGE)
        and 63
        cp 48
        call z,Fire
        jp Fly

; Comes a little way in, strafes, and then makes off. About 1,500 cycles.
FlyGunship:
        ld (ix+SPEED_Y),24
        cp 32
        jp c,Fly
        jr nz,_strafe
        ld a,14
        call Inwards
        ld (ix+SPEED_X),a
_strafe:
        call Rebound
        ld a,(ix+AGE)
        cp 220
        jr nc,_leave
        ld (ix+SPEED_Y),0
        and 15
        call z,Fire
        jp Fly
_leave: ld (ix+AGE),220
        ld (ix+SPEED_X),0
        jp Fly

; Two pods in one slot: it is each of them on alternate frames, for the eye and for collisions alike. Their bullet is
; the beam. EXTRA is 0 as the left pod and 4 as the right. About 2,000 cycles.
FlyBeamer:
        ld a,(ix+SPEED_Y)
        or a
        jr nz,_swap
        ld (ix+SPEED_Y),13
        ld a,(ix+POS_X)
        ld e,176                ; room for both
        call Scale
        add a,16
        ld (ix+POS_X),a
_swap:  call OtherPod
        call Move
        ret nc
        push iy
        call OwnBullet
        ld a,(ix+EXTRA)
        or a
        ld a,POD_GAP*2/3        ; it too is shown a half at a time
        jr z,_beam
        neg
_beam:  add a,(ix+POS_X)
        ld e,a
        ld d,(ix+POS_Y)
        ld a,BEAM
        call Create
        ld (iy+SHAPE),Beam_PATTERN
        ld a,(ix+AGE)
        and 4
        add a,a
        add a,CYAN              ; or white
        ld (iy+INK),a
        pop iy
        ld a,(ix+AGE)
        and 63
        ld hl,Beam_Effect
        call z,Sound
        jp Meet

; Makes the beamer at IX its other pod. Changes AF. About 200 cycles.
OtherPod:
        ld a,(ix+EXTRA)
        xor 4
        ld (ix+EXTRA),a
        add a,Pod_PATTERN
        ld (ix+SHAPE),a
        bit 2,(ix+EXTRA)
        ld a,POD_GAP
        jr nz,_step
        neg
_step:  add a,(ix+POS_X)
        ld (ix+POS_X),a
        ret

; What is left of a beamer just falls. About 1,200 cycles.
FlyDud: ld (ix+SPEED_Y),22
        jp Drift

; Turns the object at IX back from the walls. Changes AF. About 170 cycles.
Rebound:
        ld a,(ix+POS_X)
        sub 28
        cp 200
        ret c
        ld a,(ix+SPEED_X)
        xor (ix+POS_X)
        ret p                   ; it is on its way in already
        xor a
        sub (ix+SPEED_X)
        ld (ix+SPEED_X),a
        ret
