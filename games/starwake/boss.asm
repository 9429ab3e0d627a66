; A boss is 106x64 pixels of tiles in the top third, with two guns and a core that are enemies riding on it.
;
; Its picture has sixteen views: four states of damage, each at four shifts of two pixels. VRAM has room for two.
; The next is copied over two frames while the last is shown, and then the names flip to it in the vertical blank.

BOSS_COLUMNS    equ 14
BOSS_ROWS       equ 8
BOSS_FIRST      equ 33
BOSS_NAMES      equ 111         ; in each of the two buffers
LOAD_BYTES      equ 24          ; of each table, in a frame of the warning
LOAD_FRAMES     equ 8*BOSS_NAMES/LOAD_BYTES
EARLY_BYTES     equ 256         ; of a view, copied in the frame that also has the flip
QUICK_BYTES     equ 384         ; copied in the next frame's vertical blank
BOSS_MIDDLE     equ 53
BOSS_LEFTMOST   equ 8
BOSS_RIGHTMOST  equ 142
NO_BOSS         equ 128
BOTH_GUNS       equ 3
HULL_REACH      equ 44
HULL_LINE       equ TOP+24      ; shots end here

leftGun         equ enemies
rightGun        equ enemies+OBJECT
core            equ enemies+2*OBJECT
escorts         equ enemies+3*OBJECT

; Copies piece A of the boss's patterns and colours to both buffers. About 4,000 cycles.
LoadBoss:
        ld l,a
        ld h,0
        ld e,l
        ld d,h
        add hl,hl
        add hl,de
        add hl,hl
        add hl,hl
        add hl,hl
        ex de,hl
        ld hl,(bossBank)
        ld a,(hl)
        ld hl,(bossPatterns)
        ld bc,PATTERN_TABLE+8*BOSS_FIRST
        call _table
        ld hl,(bossColours)
        ld bc,COLOUR_TABLE+8*BOSS_FIRST
        call _table
        jp GoHome
_table: push de
        add hl,de
        ex de,hl
        add hl,bc
        call _piece
        ld bc,8*BOSS_NAMES
        add hl,bc
        call _piece
        pop de
        ret
_piece: push de
        ex de,hl
        ld bc,LOAD_BYTES
        call CopyToVram
        ex de,hl
        pop de
        ret

; Puts the boss above the screen, ready to come in. Changes A and HL. About 130 cycles.
StartBoss:
        ld a,2*((BOSS_LEFTMOST+BOSS_RIGHTMOST)/4)
        ld (bossX),a
        ld a,-BOSS_ROWS
        ld (bossRow),a
        ld a,2
        ld (bossHeading),a
        ld hl,(calmScript)
        ld (bossScript),hl
        ret

; Puts the parts on, when the boss has come in. About 3,400 cycles.
ArmBoss:
        ld iy,leftGun
        call _gun
        ld iy,rightGun
        call _gun
        ld (iy+EXTRA),1
        ld iy,core
        ld a,(coreEnergy)
        ld c,a
        ld a,CORE
        call _part
        call BossEnergy
        ld de,-GAUGE_CELLS
        xor a
        dec hl
_unit:  inc a
        add hl,de
        jr c,_unit
        ld (bossUnit),a
        ret
_gun:   ld a,(gunEnergy)
        ld c,a
        ld a,GUN
_part:  ld de,TOP*256+128
        call MakeEnemy
        ld a,(difficulty)       ; a quarter more for each step
        ld b,a
        inc b
        ld a,c
        srl c
        srl c
        sub c
_more:  add a,c
        djnz _more
        ld (iy+ENERGY),a
        ret

; Gives in HL the energy of all the parts that are left. About 440 cycles.
BossEnergy:
        ld hl,0
        ld ix,enemies
        ld b,3
_part:  ld a,(ix+KIND)
        sub GUN
        cp 2
        jr nc,_next
        ld e,(ix+ENERGY)
        ld d,0
        add hl,de
_next:  ld de,OBJECT
        add ix,de
        djnz _part
        ret

; Finishes copying a view on an odd frame, and shows it on an even one, in about 5,200 cycles.
DrawBoss:
        ld a,(ticks)
        rrca
        jp c,FinishView
        ld a,(bossX)
        rrca
        rrca
        rrca
        and 31
        dec a                   ; a blank on each side wipes its trail
        ld (bossColumn),a
        ld e,a
        ld d,NAME_TABLE/256
        ld hl,(bossBank)
        ld a,(hl)
        ld hl,bossBuffer
        ld a,(hl)
        ld ixl,a
        xor BOSS_NAMES
        ld (hl),a
        ld hl,(bossMap)
        ld a,(bossRow)
        add a,BOSS_ROWS
        jp z,GoHome
        ld ixh,a
        ld bc,BOSS_COLUMNS
_above: cp BOSS_ROWS
        jr z,_draw
        add hl,bc
        inc a
        jr _above
_draw:  ld c,ixl
_row:   call AimVram
        ld a,BLANK
        out (VDP_DATA),a
        nop
        rept BOSS_COLUMNS
        ld a,(hl)
        add a,c
        inc hl
        out (VDP_DATA),a
        endm
        ld a,e
        add a,COLUMNS
        ld e,a
        ld a,BLANK
        out (VDP_DATA),a
        dec ixh
        jp nz,_row
        jp GoHome

; Picks the next view on an even frame, and copies its first part. About 8,000 cycles.
BeginView:
        ld a,(ticks)
        rrca
        ret c
        call FindBuffer
        ld a,(bossX)
        rrca
        and 3
        ld c,a
        ld a,(bossDamage)
        add a,a
        add a,a
        add a,c
        ld hl,(bossViews)
        call WordAt
        ld bc,EARLY_BYTES
        call CopyToVram
        ld (bossSource),hl
        jp GoHome

; Copies the rest of it, in up to 14,500 cycles. This must come first in its frame, since it starts at a speed that
; only the vertical blank allows.
FinishView:
        call FindBuffer
        inc d                   ; EARLY_BYTES
        call AimVram
        ld hl,(bossSource)
        ld c,VDP_DATA
        ld a,QUICK_BYTES/32
_quick: rept 32
        outi
        endm
        dec a
        jr nz,_quick
        push hl
        ld hl,QUICK_BYTES
        add hl,de
        ex de,hl
        ld hl,(streamBytes)
        ld bc,0-EARLY_BYTES-QUICK_BYTES
        add hl,bc
        ld b,h
        ld c,l
        pop hl
        call CopyToVram
        jp GoHome

; Switches the boss's bank in, and gives in DE the patterns of the buffer that is not on show. About 130 cycles.
FindBuffer:
        ld hl,(bossBank)
        ld a,(hl)
        ld de,(streamAt)
        ld a,(bossBuffer)
        or a
        ret z
        ld hl,8*BOSS_NAMES
        add hl,de
        ex de,hl
        ret

; Sways the boss on even frames. It stands still while its script says so. About 150 cycles.
MoveBoss:
        ld a,(ticks)
        rrca
        ret c
        ld hl,bossHeading
        bit 0,(hl)
        ret nz
        ld a,(bossX)
        add a,(hl)
        ld (bossX),a
        cp BOSS_LEFTMOST
        jr z,_turn
        cp BOSS_RIGHTMOST
        ret nz
_turn:  xor a
        sub (hl)
        ld (hl),a
        ret

; Its hull stops shots, and crushes the ship. About 860 cycles.
MeetHull:
        ld a,(bossX)
        add a,BOSS_MIDDLE-HULL_REACH
        ld c,a
        ld ix,shots
        ld de,OBJECT
        ld b,SHOTS
_shot:  ld a,(ix+POS_Y)
        cp HULL_LINE
        jr nc,_next
        ld a,(ix+POS_X)
        sub c
        cp 2*HULL_REACH
        call c,Free
_next:  add ix,de
        djnz _shot
        ld a,(shipY)
        cp TOP+8*BOSS_ROWS-8
        ret nc
        ld a,(shipX)
        sub c
        cp 2*HULL_REACH
        ret nc
        ld a,(ship+KIND)
        or a
        jp nz,HurtShip
        ret

; Keeps a gun on the boss. Its EXTRA is 0 on the left and 1 on the right. About 1,000 cycles.
RideGun:
        ld a,(gunInk)
        ld (ix+INK),a
        ld a,(gunOffset)
        bit 0,(ix+EXTRA)
        jr nz,_side
        neg
_side:  ld c,a
        ld a,(gunLine)
        jr Ride

; The core is shuttered until both guns are gone. Then it pulses, and faster when it is weak. About 1,000 cycles.
RideCore:
        ld (ix+INK),GREY
        ld a,(bossDamage)
        cp BOTH_GUNS
        jr nz,_place
        ld (ix+SHAPE),Core_PATTERN+4
        ld a,(coreEnergy)
        srl a
        cp (ix+ENERGY)
        ld a,8
        jr c,_pulse
        ld a,2
_pulse: and (ix+AGE)
        ld a,WHITE
        jr z,_ink
        ld a,LIGHT_YELLOW
_ink:   ld (ix+INK),a
_place: ld c,0
        ld a,(coreLine)
; Puts the part at line A of the boss and C right of its middle, in step with the flips.
Ride:   add a,TOP
        ld (ix+POS_Y),a
        ld a,(ticks)
        rrca
        jr c,_move
        ld a,(ix+AGE)
        dec a
        jp nz,Meet
_move:  ld a,(bossX)
        add a,BOSS_MIDDLE
        add a,c
        ld (ix+POS_X),a
        jp Meet

; The part at IX is destroyed. About 990 cycles.
WreckPart:
        ld hl,BigBoom_Effect
        call Sound
        ld a,(ix+KIND)
        cp CORE
        jr z,_core
        ld a,(ix+EXTRA)
        inc a
        ld hl,bossDamage
        or (hl)
        ld (hl),a
        cp BOTH_GUNS
        jp nz,Explode
        ld hl,(rageScript)
        ld (bossScript),hl
        ld hl,bossHeading       ; in case the calm script had it standing still
        res 0,(hl)
        jp Explode
_core:  call Explode
        jp StartWreck

; Sets off a blast somewhere on the boss, if a slot among the B at IY is free. About 1,400 cycles.
BlastBoss:
        call FindFree
        ret nz
        call Luck
        and 31
        add a,TOP+14
        ld d,a
        call Luck
        and 63
        ld hl,bossX
        add a,(hl)
        add a,BOSS_MIDDLE-32
        ld e,a
        jp Blast

; Blanks two of the top third's cells. Called with A from 0 to 127, it blanks them all in a scattered order. About 360
; cycles.
Crumble:
        add a,a
        ld c,a
        call _cell
        inc c
_cell:  ld a,c
        add a,a
        add a,a
        add a,a
        add a,c
        add a,a
        add a,a
        add a,c                 ; times 37
        ld e,a
        ld d,NAME_TABLE/256
        call AimVram
        ld a,BLANK
        out (VDP_DATA),a
        ret
