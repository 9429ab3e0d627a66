; The TMS9918A in Graphics II. Every loop in this file takes 29 cycles a byte or more, and so is safe during the picture.
;
; Names 0-23 are stars, 32-95 the font and 96-239 the walls. A boss takes 33-254 in the top third.

PATTERN_TABLE   equ $0000
NAME_TABLE      equ $1800
SPRITE_TABLE    equ $1B00
COLOUR_TABLE    equ $2000
SPRITE_PATTERNS equ $3800
THIRD           equ $0800
COLUMNS         equ 32
BLANK           equ ' '
DISPLAY_OFF     equ VDP_16K+VDP_SPRITES_16
LAST_LINE       equ $FF         ; ends a text

Registers:
        db VDP_GRAPHICS_2,DISPLAY_OFF
        db NAME_TABLE/$400,COLOUR_TABLE/$40+$7F,PATTERN_TABLE/$800+3
        db SPRITE_TABLE/$80,SPRITE_PATTERNS/$800,BLACK

; These show the picture, with its NMI, and blank it. They change A and C.
VideoOn:
        in a,(VDP_STATUS)       ; drops an old interrupt
        ld a,DISPLAY_OFF+VDP_DISPLAY+VDP_NMI
        jr SetMode
VideoOff:
        in a,(VDP_STATUS)
        ld a,DISPLAY_OFF
SetMode:
        ld c,VDP_REGISTER+VDP_MODE_1
; Writes A to the register C. Changes only A. About 60 cycles.
SetRegister:
        out (VDP_CONTROL),a
        ld a,c
        out (VDP_CONTROL),a
        ret

; Makes the backdrop black. Changes A and C. About 90 cycles.
DarkenSky:
        ld a,BLACK
; Makes the backdrop colour A. Changes A and C. About 80 cycles.
TintSky:
        ld c,VDP_REGISTER+VDP_BACKDROP
        jr SetRegister

; Sets the VDP's registers, and loads the sprites' shapes. About 44,000 cycles.
InitVideo:
        ld hl,Registers
        ld bc,8*256+VDP_REGISTER
_next:  ld a,(hl)
        call SetRegister
        inc hl
        inc c
        djnz _next
        ld hl,Sprites_Patterns
        ld de,SPRITE_PATTERNS+8*Sprites_FIRST
        ld bc,Sprites_BYTES
        jr CopyToVram

; Blanks the name table, and puts the font in each third. About 110,000 cycles.
ClearScreen:
        call DarkenSky
        ld a,NO_BOSS
        ld (bossColumn),a
        ld de,NAME_TABLE
        call AimVram
        ld b,0
        call PutBlanks
        call PutBlanks
        call PutBlanks
        ld hl,Font_Patterns
        ld de,PATTERN_TABLE+8*Font_FIRST
        ld bc,Font_BYTES
        call CopyToThirds
        ld hl,Font_Colours
        ld de,COLOUR_TABLE+8*Font_FIRST
; Copies BC bytes from HL to VRAM at DE in each third. Keeps BC and HL.
CopyToThirds:
        call _third
        call _third
_third: push hl
        push bc
        call CopyToVram
        pop bc
        pop hl
        ld a,d
        add a,THIRD/256
        ld d,a
        ret

; Makes the next writes go to VRAM at DE. Changes AF. About 70 cycles.
AimVram:
        ld a,e
        out (VDP_CONTROL),a
        ld a,d
        or VDP_WRITE
        out (VDP_CONTROL),a
        ret

; Copies BC bytes, at least one, from HL to VRAM at DE. Changes AF and BC, and leaves HL after them.
CopyToVram:
        call AimVram
        dec bc
        inc b
        inc c
        ld a,b
        ld b,c
        ld c,VDP_DATA
_byte:  outi                    ;@cycles == 29
        jp nz,_byte             ;@end
        dec a
        jr nz,_byte
        ret

; Write B blanks, or B of A. They change only A and B.
PutBlanks:
        ld a,BLANK
PutMany:
        out (VDP_DATA),a
        nop
        djnz PutMany
        ret

; Gives in DE the start of row A in the name table. Changes AF. About 90 cycles.
FindRow:
        rrca
        rrca
        rrca
        ld d,a
        and %11100000
        ld e,a
        ld a,d
        and %00000011
        add a,NAME_TABLE/256
        ld d,a
        ret

; A text is lines, each a row, characters and a 0, and then LAST_LINE.
LINE    macro row,characters
        db row,characters,0
        endm

; Gives in DE the place that centres the line at HL, and in B its length. Leaves HL at its characters. About 730 cycles.
FindLine:
        ld a,(hl)
        call FindRow
        inc hl
        push hl
        xor a
        ld bc,COLUMNS+1
        cpir
        pop hl
        ld a,COLUMNS
        sub c
        ld b,a
        ld a,c
        rra
        add a,e
        ld e,a
        ret

; Draws the text at HL, in about 55 cycles a character and 300 a line.
Print:  ld a,(hl)
        cp LAST_LINE
        ret z
        call FindLine
        call AimVram
        ld c,VDP_DATA
_put:   outi
        jp nz,_put
        inc hl
        jr Print

; The record of a picture that fills the top two thirds.
PICTURE macro name,bank
        dw SWITCH+bank
        dw name##_Map,NAME_TABLE,16*COLUMNS
        dw name##_Patterns0,PATTERN_TABLE+8*name##_FIRST0,name##_BYTES0
        dw name##_Colours0,COLOUR_TABLE+8*name##_FIRST0,name##_BYTES0
        dw name##_Patterns1,PATTERN_TABLE+THIRD+8*name##_FIRST1,name##_BYTES1
        dw name##_Colours1,COLOUR_TABLE+THIRD+8*name##_FIRST1,name##_BYTES1
        endm

; Draws the picture whose record is at IX, and leaves IX after that. About 160,000 cycles.
ShowPicture:
        call _word
        ld a,(hl)
        ld b,5
_block: push bc
        call _word
        push hl
        call _word
        ex de,hl
        call _word
        ld b,h
        ld c,l
        pop hl
        call CopyToVram
        pop bc
        djnz _block
        jp GoHome
_word:  ld l,(ix+0)
        ld h,(ix+1)
        inc ix
        inc ix
        ret
