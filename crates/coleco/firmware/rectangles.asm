; Rectangles of the name table. These lie at addresses that programs call directly.
; Each takes a column in E and a row in D, both signed, and a width in C and a height in B.

; Copies the rectangle's names from HL to the screen, leaving out those beyond its edges. Changes AF, BC, DE and HL.
; About 3,160 cycles for 4 by 4.
PUT_FRAME:
        ld a,d
        cp ROWS
        call c,put_row
        ld a,c
        call add_a_to_hl
        inc d
        djnz PUT_FRAME
        ret

put_row:
        push bc
        push de
        push hl
        ld a,c
        or a
        jr z,row_done
clip_left:
        bit 7,e
        jr z,clip_right
        inc hl
        inc e
        dec c
        jr nz,clip_left
        jr row_done
clip_right:
        ld a,COLUMNS-1
        sub e
        jr c,row_done
        cp c
        jr nc,send_row
        inc a
        ld c,a
send_row:
        call locate_row
        call WRITE_VRAM
row_done:
        pop hl
        pop de
        pop bc
        ret

; Turns a position into its VRAM address in DE, and clears B. Changes AF. 250 cycles.
locate_row:
        call CALC_OFFSET
        push hl
        ld hl,(TABLE_ADDRESSES+2*NAME_TABLE)
        add hl,de
        ex de,hl
        pop hl
        ld b,0
        ret

        place $0898
; Copies the rectangle's names from the screen to HL. Changes AF, BC, DE and HL. About 2,190 cycles for 4 by 4.
GET_BKGRND:
        push bc
        push de
        call locate_row
        call READ_VRAM
        pop de
        pop bc
        inc d
        djnz GET_BKGRND
        ret

        place $08C0
; Returns 32*D+E in DE. Changes AF. 156 cycles.
CALC_OFFSET:
        push hl
        ld l,d
        ld a,d
        rla
        sbc a,a
        ld h,a
        add hl,hl
        add hl,hl
        add hl,hl
        add hl,hl
        add hl,hl
        ld a,e
        rla
        sbc a,a
        ld d,a
        add hl,de
        ex de,hl
        pop hl
        ret
