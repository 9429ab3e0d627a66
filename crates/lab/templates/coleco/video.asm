; The TMS9918A, in Graphics II. During the picture it needs 29 cycles from one access of VRAM to the next. These
; loops are all slower than that, so they are safe at any time.

PATTERN_TABLE   equ $0000
NAME_TABLE      equ $1800
SPRITE_TABLE    equ $1B00
COLOUR_TABLE    equ $2000
SPRITE_PATTERNS equ $3800
THIRD           equ $0800       ; each third of the screen has patterns and colours of its own
COLUMNS         equ 32

DISPLAY_OFF     equ VDP_16K+VDP_SPRITES_16
DISPLAY_ON      equ DISPLAY_OFF+VDP_DISPLAY+VDP_NMI

Registers:
        db VDP_GRAPHICS_2,DISPLAY_OFF
        db NAME_TABLE/$400,COLOUR_TABLE/$40+$7F,PATTERN_TABLE/$800+3
        db SPRITE_TABLE/$80,SPRITE_PATTERNS/$800
        db 1                    ; a black backdrop

; Each of these changes AF and C. Reading the status drops an old interrupt, and any half of a command.
VideoOn:
        ld c,DISPLAY_ON
        jr SetDisplay
VideoOff:
        ld c,DISPLAY_OFF
SetDisplay:
        in a,(VDP_STATUS)
        ld a,c
        out (VDP_CONTROL),a
        ld a,VDP_REGISTER+VDP_MODE_1
        out (VDP_CONTROL),a
        ret

; Sets the registers, and loads all the art and the sprite list. Takes about ten frames, and changes AF, BC, DE and HL.
LoadVideo:
        ld hl,Registers
        ld bc,8*256+VDP_REGISTER
LoadRegister:
        ld a,(hl)
        out (VDP_CONTROL),a
        ld a,c
        out (VDP_CONTROL),a
        inc hl
        inc c
        djnz LoadRegister
        ld hl,Sprites_Patterns
        ld de,SPRITE_PATTERNS+8*Sprites_FIRST
        ld bc,Sprites_BYTES
        call CopyToVram
        ld hl,Tiles_Patterns
        ld de,PATTERN_TABLE+8*Tiles_FIRST
        call CopyToThirds
        ld hl,Tiles_Colours
        ld de,COLOUR_TABLE+Tiles_COLOUR_AT
        call CopyToThirds
        ld de,NAME_TABLE
        ld b,PLANET_ROW
        call ClearRows
        ld hl,Planet_Map
        ld de,NAME_TABLE+PLANET_ROW*COLUMNS
        ld bc,Planet_WIDTH*Planet_HEIGHT
        call CopyToVram
        jr SendSprites

; Makes the next writes go to VRAM at DE. Changes AF.
AimVram:
        ld a,e
        out (VDP_CONTROL),a
        ld a,d
        or VDP_WRITE
        out (VDP_CONTROL),a
        ret

; Copies Tiles_BYTES from HL to VRAM at DE in each third. Changes AF, BC, DE and HL.
CopyToThirds:
        call CopyToThird
        call CopyToThird
CopyToThird:
        push hl
        ld bc,Tiles_BYTES
        call CopyToVram
        ld hl,THIRD
        add hl,de
        ex de,hl
        pop hl
        ret

; Copies BC bytes from HL to VRAM at DE, in 49 cycles each. Changes AF and BC, and leaves HL after them.
CopyToVram:
        call AimVram
CopyByte:
        ld a,(hl)
        out (VDP_DATA),a
        cpi
        jp pe,CopyByte
        ret

; Blanks B rows of the name table from DE, in 36 cycles a tile. Changes AF and BC.
ClearRows:
        call AimVram
ClearRow:
        ld c,COLUMNS
ClearTile:
        ld a,' '
        out (VDP_DATA),a
        dec c
        jp nz,ClearTile
        djnz ClearRow
        ret

; Changes AF, BC, DE and HL.
SendSprites:
        ld hl,spriteList
        ld de,SPRITE_TABLE
        ld bc,4*MOST_SPRITES+1
        jr CopyToVram
