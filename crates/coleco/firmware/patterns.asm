; Mirrored, turned and enlarged copies of patterns.
;
; Each entry reads BC patterns of table A from item DE, and writes the results from item HL. In Graphics II, the
; pattern table's colours go with them. They change AF, BC, DE, HL, IX and IY, and use 16 bytes of WORK_BUFFER
; (ENLARGE, 40). Their cycles are for one pattern without colours.

; Swaps left and right. About 4,790 cycles.
REFLECT_VERTICAL:
        ld ix,mirror_rows
        ld iy,copy_rows
        jr transform

; Swaps top and bottom. About 2,510 cycles.
REFLECT_HORIZONTAL:
        ld ix,reverse_rows
        ld iy,reverse_rows
        jr transform

; Turns clockwise. About 5,370 cycles.
ROTATE_90:
        ld ix,turn_rows
        ld iy,copy_rows
        jr transform

; Makes four patterns of each, in a large sprite's order: down the left, then down the right. About 7,590 cycles.
ENLARGE:
        ld ix,enlarge_rows
        ld iy,enlarge_colours

; Applies the filter IX to the patterns, and IY to their colours.
transform:
        push bc
        push af
        call filter_item
        pop af
        push af
        cp PATTERN_TABLE
        jr nz,next_item
        ld a,(VDP_MODE_WORD)
        bit GRAPHICS_2_BIT,a
        jr z,next_item
        push ix
        push iy
        pop ix
        ld a,COLOUR_TABLE
        call filter_item
        pop ix
next_item:
        add hl,bc
        inc de
        pop af
        pop bc
        dec bc
        inc c                   ; tests BC without changing A
        dec c
        jr nz,transform
        inc b
        dec b
        jr nz,transform
        ret

; Passes item DE of table A through the filter IX to item HL. Returns the number of items written in BC. Changes AF.
filter_item:
        push de
        push hl
        push af
        ld hl,(WORK_BUFFER)
        ld bc,1
        call get_items
        push hl
        ex de,hl
        ld hl,(WORK_BUFFER)
        call run_filter
        pop hl
        pop af
        pop de
        push de
        push bc
        call put_items
        pop bc
        pop hl
        pop de
        ret

run_filter:
        jp (ix)

; The filters read eight rows at HL and write at DE, which is HL+8. They return the number of items made in BC.

copy_rows:
        ld bc,8
        ldir
made_one:
        ld bc,1
        ret

reverse_rows:
        ld h,d
        ld l,e
        ld b,8
reverse_row:
        dec hl
        ld a,(hl)
        ld (de),a
        inc de
        djnz reverse_row
        jr made_one

mirror_rows:
        ld c,8
mirror_row:
        ld b,8
mirror_pixel:
        rrc (hl)
        rla
        djnz mirror_pixel
        ld (de),a
        inc hl
        inc de
        dec c
        jr nz,mirror_row
        jr made_one

; Each new row is the leftmost column that remains, with its top pixel at the right.
turn_rows:
        ld c,8
turn_column:
        push hl
        ld b,8
turn_pixel:
        rlc (hl)
        rra
        inc hl
        djnz turn_pixel
        pop hl
        ld (de),a
        inc de
        dec c
        jr nz,turn_column
        jr made_one

; The first pass shifts the left half out of each row, which leaves the right half for the second.
enlarge_rows:
        call enlarge_half
        call enlarge_half
        jr made_four
enlarge_half:
        push hl
        ld c,8
enlarge_row:
        ld b,4
enlarge_pixel:
        rlc (hl)
        rla
        rrca
        rlca                    ; brings the same pixel back into the carry
        rla
        djnz enlarge_pixel
        call store_twice
        dec c
        jr nz,enlarge_row
        pop hl
        ret

enlarge_colours:
        call double_colours
        call double_colours
made_four:
        ld bc,4
        ret
double_colours:
        push hl
        ld b,8
double_colour:
        ld a,(hl)
        call store_twice
        djnz double_colour
        pop hl
        ret

store_twice:
        ld (de),a
        inc de
        ld (de),a
        inc de
        inc hl
        ret
