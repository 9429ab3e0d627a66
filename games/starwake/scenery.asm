; The stars and the walls, which are tiles. A star has a column to itself, and a tile for each line of a row.
; The walls have a map for every second line that they can scroll by.

SKY_ROWS        equ 23          ; the panel is below
WALL_NAMES      equ 96
WALL_TILES      equ 144
WALL_COLUMNS    equ 3           ; on each side
WALL_ROWS       equ 6           ; before they repeat
WALL_VIEWS      equ 24
BUSY_SPRITES    equ 21          ; with so many, only the near stars move, which saves 3,500 cycles
FRANTIC_SPRITES equ 25          ; and with so many, none

; A star's eight tiles: its head is on each line in turn, and its tail above that.
STAR    macro bits,length
        rept 64,cell
        db (cell mod 8 <= cell/8 && cell mod 8+length > cell/8) ? bits : 0
        endm
        endm

StarPatterns:
        STAR %00000100,1        ; far
        STAR %01000000,2
        STAR %00010000,4        ; near

; Loads the stars' tiles in the three colours at HL, and scatters them. About 46,000 cycles.
LoadStars:
        ld de,COLOUR_TABLE
_third: call AimVram
        push hl
        ld c,3
_layer: ld a,(hl)
        add a,a
        add a,a
        add a,a
        add a,a
        ld b,64
        call PutMany
        inc hl
        dec c
        jr nz,_layer
        pop hl
        ld a,d
        add a,THIRD/256
        ld d,a
        cp high (COLOUR_TABLE+3*THIRD)
        jr nz,_third
        ld hl,StarPatterns
        ld de,PATTERN_TABLE
        ld bc,3*64
        call CopyToThirds
        ld hl,stars
        ld b,STARS
_star:  call Luck
        cp 8*SKY_ROWS
        jr nc,_star
        ld (hl),a
        inc hl
        djnz _star
        ret

; The far and the middle layers move in turn. About 6,000 cycles, or 7,500 at warp speed.
MoveStars:
        ld a,(spriteBytes)
        cp 4*FRANTIC_SPRITES
        ret nc
        ld a,(warp)
        add a,2
        ld c,a
        ld hl,stars
        ld de,16*256+WALL_COLUMNS+2
        ld b,8
        call MoveLayer
        ld a,(spriteBytes)
        cp 4*BUSY_SPRITES
        ret nc
        ld b,9
        ld de,8*256+WALL_COLUMNS+1
        ld a,(ticks)
        rrca
        jr c,MoveLayer
        ld hl,stars+8+9
        ld de,WALL_COLUMNS
        dec c
; Moves the B stars at HL down by C. Their first tile is D, and they are in every third column from E.
MoveLayer:
        ld a,(hl)
        add a,c
        xor (hl)
        and %11111000
        jr z,_move
        call AimAtStar
        jr c,_move
        ld a,BLANK
        out (VDP_DATA),a
_move:  ld a,(hl)
        add a,c
        cp 8*SKY_ROWS
        jr c,_place
        sub 8*SKY_ROWS
_place: ld (hl),a
        call AimAtStar
        jr c,_next
        ld a,(hl)
        and 7
        add a,d
        out (VDP_DATA),a
_next:  inc hl
        inc e
        inc e
        inc e
        djnz MoveLayer
        ret

; Aims at the star whose line is at HL and whose column is E, or sets the carry if the boss hides it. Changes AF. About
; 180 cycles.
AimAtStar:
        ld a,(hl)
        cp 8*BOSS_ROWS
        jr nc,_aim
        ld a,(bossColumn)
        neg
        add a,e
        cp BOSS_COLUMNS+2
        ret c
        ld a,(hl)
_aim:   rlca
        rlca
        and %11100000
        or e
        out (VDP_CONTROL),a
        ld a,(hl)
        rlca
        rlca
        and %00000011
        or VDP_WRITE+NAME_TABLE/256
        out (VDP_CONTROL),a
        ret

; Loads the stage's wall tiles into each third. About 200,000 cycles.
LoadWalls:
        ld hl,(wallBank)
        ld a,(hl)
        ld hl,(wallPatterns)
        ld de,PATTERN_TABLE+8*WALL_NAMES
        ld bc,8*WALL_TILES
        call CopyToThirds
        ld hl,(wallColours)
        ld de,COLOUR_TABLE+8*WALL_NAMES
        call CopyToThirds
        jp GoHome

; Draws the left wall or the right, in turn, from row `wallTop` down. About 5,500 cycles.
MoveWalls:
        ld a,(wallTop)
        cp SKY_ROWS
        ret nc
        ld hl,(wallBank)
        ld a,(hl)
        ld hl,(wallViews)
        ld a,(wallView)
        srl a
        call WordAt
        ld a,(wallTop)
        call FindRow
        set 6,d                 ; VDP_WRITE
        ld a,(wallView)
        inc a
        cp 2*WALL_VIEWS
        jr c,_side
        xor a
_side:  ld (wallView),a
        rrca
        jr c,_phase
        ld a,WALL_COLUMNS
        call ByteAt
        ld a,e
        add a,COLUMNS-WALL_COLUMNS
        ld e,a
_phase: ld a,(wallTop)
        ld b,a
_reduce:
        sub WALL_ROWS
        jr nc,_reduce
        ld ixl,a                ; minus the rows until the map repeats
        add a,WALL_ROWS
        ld c,a
        add a,a
        add a,c
        add a,a
        call ByteAt
        ld a,SKY_ROWS
        sub b
        ld ixh,a
        ld c,VDP_DATA
_row:   ld a,e
        out (VDP_CONTROL),a
        ld a,d
        out (VDP_CONTROL),a
        outi
        ld a,e                  ; work between the writes keeps them 29 cycles apart
        add a,COLUMNS
        ld e,a
        outi
        ld a,e
        cp COLUMNS
        jr nc,_last
        inc d
_last:  outi
        inc hl
        inc hl
        inc hl
        inc ixl
        jr nz,_next
        ld ixl,256-WALL_ROWS
        ld bc,-2*WALL_COLUMNS*WALL_ROWS
        add hl,bc
        ld c,VDP_DATA
_next:  dec ixh
        jp nz,_row
        jp GoHome

; Takes the top row off the walls. About 580 cycles.
ShortenWalls:
        ld hl,wallTop
        ld a,(hl)
        cp SKY_ROWS
        ret nc
        inc (hl)
        call FindRow
        call _side
        ld a,e
        add a,COLUMNS-WALL_COLUMNS
        ld e,a
_side:  call AimVram
        ld b,WALL_COLUMNS
        jp PutBlanks
