; The enemy generators. Up to three drift along the top of the screen, and each lets out a string of one kind.
; They know nothing of the player, so a stage is the same every time. `gen waves` has their model and their tables.
;
; They need `stage` and `difficulty`, and call Spawn with the kind in A and the position in C.

GENERATORS      equ 3

GEN_COUNT       equ 0           ; enemies to come; 0 when idle
GEN_PART        equ 1           ; 256ths of a pixel
GEN_POSITION    equ 2
GEN_SPEED       equ 3           ; a word
GEN_COUNTDOWN   equ 5
GEN_PERIOD      equ 6
GEN_KIND        equ 7
GEN_WAITED      equ 8           ; frames for which this spawn has been put off
GENERATOR       equ 9

PLAN_LENGTH     equ 0
PLAN_SEED       equ 2
PLAN_GENERATORS equ 4
PLAN_COUNTS     equ 5
PLAN_KINDS      equ 7           ; how many, and then which

        RAM_AREA Variables
plan:           ds 2
dice:           ds 2
distance:       ds 2            ; frames from the start of the stage
quiet:          ds 2            ; frames since a generator last called Spawn
generators:     ds GENERATOR*GENERATORS
        ROM_FIXED

; Makes them all idle, and finds the plan for `stage` and `difficulty`. About 990 cycles.
StartGenerators:
        ld hl,distance
        ld bc,4+GENERATOR*GENERATORS
        call ClearRam
        ld a,(stage)
        ld b,a
        ld a,(difficulty)
        rept Waves_DIFFICULTIES
        add a,b
        endm
        ld hl,Waves_Plans
        call WordAt
        ld (plan),hl
        ret

; Runs a frame of the stage, and sets Z if that was its last. About 1,200 cycles, and 3,000 more for a restart.
RunGenerators:
        ld hl,(quiet)
        inc hl
        ld (quiet),hl
        ld a,(distance)
        and Waves_CHECK_EVERY-1
        call z,CheckGenerator
        ld ix,generators
        ld b,GENERATORS
_next:  push bc
        ld a,(ix+GEN_COUNT)
        or a
        call nz,StepGenerator
        pop bc
        ld de,GENERATOR
        add ix,de
        djnz _next
        ld de,(distance)
        inc de
        ld (distance),de
        ld hl,(plan)
        xor a
        call WordAt
        or a
        sbc hl,de
        ret

; Restarts the generator whose turn it is, if it is allowed and idle. The fourth turn is nobody's. About 4,300 cycles.
CheckGenerator:
        ld iy,(plan)
        ld a,(distance)
        rlca
        rlca
        rlca
        and 3
        cp (iy+PLAN_GENERATORS)
        ret nc
        ld ix,generators-GENERATOR
        ld de,GENERATOR
_find:  add ix,de
        dec a
        jp p,_find
        ld a,(ix+GEN_COUNT)
        or a
        ret nz
        ld hl,(distance)
        ld e,(iy+PLAN_SEED)
        ld d,(iy+PLAN_SEED+1)
        add hl,de
        call Scramble
        call Scramble
        ld (dice),hl
_place: ld (ix+GEN_POSITION),a
        call IsCrowded
        ld a,(ix+GEN_POSITION)
        jr nc,_placed
        add a,Waves_SIDESTEP    ; one of three such places must be clear
        jr _place
_placed:
        ld e,8
        call RollBelow
        ld hl,Waves_Speeds
        call WordAt
        ld (ix+GEN_SPEED),l
        ld (ix+GEN_SPEED+1),h
        ld e,(iy+PLAN_KINDS)
        call RollBelow
        add a,PLAN_KINDS+1
        ld hl,(plan)
        call ByteAt
        ld (ix+GEN_KIND),a
        ld hl,Waves_Periods
        call WordAt
        call RollWithin
        ld (ix+GEN_PERIOD),a
        ld (ix+GEN_COUNTDOWN),a
        ld l,(iy+PLAN_COUNTS)
        ld h,(iy+PLAN_COUNTS+1)
        call RollWithin
        ld (ix+GEN_COUNT),a
        ld (ix+GEN_PART),0
        ld (ix+GEN_WAITED),0
        ret

; Moves the busy generator at IX, and spawns if that is due. Keeps IX. About 1,800 cycles.
StepGenerator:
        ld a,(ix+GEN_PART)
        add a,(ix+GEN_SPEED)
        ld (ix+GEN_PART),a
        ld a,(ix+GEN_POSITION)
        adc a,(ix+GEN_SPEED+1)  ; it wraps with the screen
        ld (ix+GEN_POSITION),a
        dec (ix+GEN_COUNTDOWN)
        ret nz
        if !NAIVE_SPACING
        ld a,(ix+GEN_WAITED)    ; two that travel together would otherwise wait for ever
        cp Waves_PATIENCE
        jr nc,_spawn
        endif
        call IsCrowded
        jr nc,_spawn
        inc (ix+GEN_COUNTDOWN)
        inc (ix+GEN_WAITED)
        ret
_spawn: dec (ix+GEN_COUNT)
        ld a,(ix+GEN_PERIOD)
        ld (ix+GEN_COUNTDOWN),a
        ld (ix+GEN_WAITED),0
        ld hl,0
        ld (quiet),hl
        ld a,(ix+GEN_KIND)
        ld c,(ix+GEN_POSITION)
        jp Spawn

; Sets the carry if another busy generator is too near the one at IX. Changes AF, B, DE and HL. About 350 cycles.
IsCrowded:
        ld hl,generators
        ld de,GENERATOR
        ld b,GENERATORS
_other: ld a,ixl
        cp l
        jr z,_next
        ld a,(hl)
        or a
        jr z,_next
        inc hl
        inc hl
        ld a,(hl)
        dec hl
        dec hl
        sub (ix+GEN_POSITION)
        if NAIVE_SPACING
        jr nc,_apart            ; to this, 255 and 1 are 254 apart
        else
        jp p,_apart             ; and to this, 2
        endif
        neg
_apart: cp Waves_SPACING
        ret c
_next:  add hl,de
        djnz _other
        or a
        ret

; Gives in A one of the H numbers from L on. Changes F, BC, DE and HL. About 640 cycles.
RollWithin:
        ld c,l
        ld e,h
        call RollBelow
        add a,c
        ret

; Gives in A a number below E. Changes F, B, D and HL. About 600 cycles.
RollBelow:
        ld hl,(dice)
        call Scramble
        ld (dice),hl
; Gives A*E/256 in A. Changes F, B, D and HL. About 420 cycles.
Scale:  ld h,a
        ld l,0
        ld d,l
        ld b,8
_bit:   add hl,hl
        jr nc,_next
        add hl,de
_next:  djnz _bit
        ld a,h
        ret

; Steps the random state in HL, a xorshift by 7, 9 and 8, and gives its high byte in A. Changes F. About 150 cycles.
Scramble:
        ld a,h
        rra
        ld a,l
        rra
        xor h
        ld h,a
        ld a,l
        rra
        ld a,h
        rra
        xor l
        ld l,a
        xor h
        ld h,a
        push de
        ld de,Waves_STIR
        add hl,de
        pop de
        ld a,h
        ret
