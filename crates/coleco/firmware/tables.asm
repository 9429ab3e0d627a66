; The VDP's five tables, by their codes in memory.asm, and the sprite order.

; For each table code: its register, and the address bits below that register's lowest.
table_registers:
        db 5,7
        db 6,11
        db 2,10
        db 4,11
        db 3,6

; Selects Graphics I with the tables at their usual addresses, a black backdrop, and the display and NMI off.
; Changes AF, BC, DE and HL. About 3,430 cycles.
MODE_1:
        ld bc,$0000
        call WRITE_REGISTER
        ld bc,$0100+DISPLAY_OFF
        call WRITE_REGISTER
        ld bc,$0700
        call WRITE_REGISTER
        ld a,SPRITE_TABLE
        ld hl,VRAM_SPRITES
        call INIT_TABLE
        ld a,SPRITE_PATTERNS
        ld hl,VRAM_SHAPES
        call INIT_TABLE
        ld a,NAME_TABLE
        ld hl,VRAM_NAMES
        call INIT_TABLE
        ld a,PATTERN_TABLE
        ld hl,VRAM_PATTERNS
        call INIT_TABLE
        ld a,COLOUR_TABLE
        ld hl,VRAM_COLOURS
        ; falls through

; Puts table A at VRAM address HL. Changes AF, BC, DE and HL. 611 cycles for the name table.
INIT_TABLE:
        ex de,hl
        ld c,a
        ld b,0
        ld hl,TABLE_ADDRESSES
        add hl,bc
        add hl,bc
        ld (hl),e
        inc hl
        ld (hl),d
        ld hl,table_registers
        add hl,bc
        add hl,bc
        ld a,(hl)
        inc hl
        ld b,(hl)
        ld h,a
scale_address:
        srl d
        rr e
        djnz scale_address
        ld b,h

        ; In Graphics II the low bits of these two registers are masks, which must be all ones for three full thirds.
        ld a,(VDP_MODE_WORD)
        bit GRAPHICS_2_BIT,a
        ld a,c
        ld c,e
        jp z,WRITE_REGISTER
        cp PATTERN_TABLE
        jp c,WRITE_REGISTER
        ld a,$03
        jr z,add_mask
        ld a,$7F
add_mask:
        or c
        ld c,a
        jp WRITE_REGISTER

; For each table code: the size of an item, as a power of two.
item_shifts:
        db 2,3,0,3,3

; Turns item DE of table A into its VRAM address, and a count of BC items into bytes. Changes AF.
; 434 cycles for patterns.
locate_items:
        push hl
        push af
        cp COLOUR_TABLE
        jr nz,look_up_shift
        ld hl,VDP_MODE_WORD
        bit GRAPHICS_2_BIT,(hl)
        jr z,add_table_address  ; Graphics I has one colour byte an item
look_up_shift:
        ld hl,item_shifts
        call add_a_to_hl
        ld a,(hl)
        or a
        jr z,add_table_address
        ex de,hl
scale_items:
        add hl,hl
        sla c
        rl b
        dec a
        jr nz,scale_items
        ex de,hl
add_table_address:
        pop af
        add a,a
        ld hl,TABLE_ADDRESSES
        call add_a_to_hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        add hl,de
        ex de,hl
        pop hl
        ret

; Copies IY items of table A, from item DE, to HL. Changes AF, BC, DE and HL.
; 29 cycles a byte, and 571 more for patterns.
GET_VRAM:
        push iy
        pop bc
get_items:                      ; with the count in BC
        call locate_items
        jp READ_VRAM

; Copies IY items from HL to table A, from item DE. Changes AF, BC, DE and HL.
; 29 cycles a byte, and 626 more for patterns.
PUT_VRAM:
        push iy
        pop bc
        or a                    ; SPRITE_TABLE?
        jr nz,put_items
        ld a,(MUX_SPRITES)
        dec a
        jr z,put_local_sprites
        ld a,SPRITE_TABLE
put_items:                      ; with the count in BC
        call locate_items
        jp WRITE_VRAM

put_local_sprites:
        ld a,c
        add a,a
        add a,a
        ret z
        ld c,a
        ld b,0
        push hl
        ld a,e
        call find_local_sprite
        ex de,hl
        pop hl
        ldir
        ret

; Returns in HL the address of sprite A in LOCAL_SPR_TBL. Changes AF. 74 cycles.
find_local_sprite:
        add a,a
        add a,a
        ld hl,(LOCAL_SPR_TBL)
        jp add_a_to_hl

; Fills SPRITE_ORDER with 0 to A-1. Changes AF, B and HL. 34 cycles a sprite.
INIT_SPR_ORDER:
        or a
        ret z
        ld b,a
        xor a
        ld hl,(SPRITE_ORDER)
number_sprite:
        ld (hl),a
        inc hl
        inc a
        djnz number_sprite
        ret

; Sends the first A sprites that SPRITE_ORDER names from LOCAL_SPR_TBL to VRAM. Changes AF, BC, DE and HL.
; About 8,310 cycles for 32.
WR_SPR_NM_TBL:
        or a
        ret z
        ld b,a
        ld de,(TABLE_ADDRESSES+2*SPRITE_TABLE)
        call aim_write
        ld de,(SPRITE_ORDER)
        ld c,VDP_DATA
send_sprite:
        ld a,(de)
        inc de
        call find_local_sprite
        ld a,b
        ld b,4
send_attribute:
        outi
        jp nz,send_attribute
        ld b,a
        djnz send_sprite
        ret

; Loads the font into the pattern table at its ASCII codes, and a space as pattern 0. Changes AF, BC, DE and HL.
; About 24,600 cycles.
LOAD_ASCII:
        ld hl,font
        ld de,FIRST_GLYPH
        ld bc,GLYPHS+256/8      ; WRITE_VRAM drops 256 bytes
        ld a,PATTERN_TABLE
        call put_items
        ld hl,glyph_space
        ld de,0
        ld bc,1
        ld a,PATTERN_TABLE
        jr put_items
