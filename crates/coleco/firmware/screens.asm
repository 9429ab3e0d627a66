; The BIOS's own screens: the title, the message for no cartridge, and the choice of game.

WHITE_ON_CLEAR  equ $F0
BACKDROP        equ $04         ; dark blue
YEAR_DIGITS     equ 4
LONGEST_PART    equ 64          ; of a title, before the rest is taken not to be text

; Each is the number of a row, and then a line that ends with "/". A row of 0 ends the list.
title_lines:
        db 3,"beamrace/",0
no_cartridge_lines:
        db 3,"beamrace/"
        db 11,"NO CARTRIDGE/"
        db 14,"A cartridge starts with the/"
        db 16,"bytes 55 AA or AA 55./",0
option_lines:
        db 3,"CHOOSE A GAME ON THE KEYPAD/"
        db 8,"SKILL          1  2  3  4/"
        db 12,"ONE PLAYER     1  2  3  4/"
        db 15,"TWO PLAYERS    5  6  7  8/",0

; Shows which key picks which skill and number of players. The program reads the key itself.
; Leaves MODE_1's tables, with the font loaded and the NMI off. Changes AF, BC, DE and HL. About 13 frames.
GAME_OPT:
        ld hl,option_lines
        jr show_lines

show_no_cartridge:
        ld hl,no_cartridge_lines
show_lines:
        call draw_screen
        jr display_on

; Shows the cartridge's "NAME/MAKER/YEAR". Changes AF, BC, DE and HL.
show_title:
        ld hl,title_lines
        call draw_screen
        ld hl,GAME_NAME
        ld d,10
        call print_part
        jr nz,display_on
        ld d,13
        call print_part
        jr nz,display_on
        ld d,20
        ld b,YEAR_DIGITS
        call print_up_to_b
display_on:
        ld bc,$0100+DISPLAY_ON
        jp WRITE_REGISTER

; Clears VRAM, loads the font and prints the lines at HL, with the display off. Changes AF, BC, DE and HL.
draw_screen:
        push hl
        call READ_REGISTER      ; a reset may have left the VDP between two control bytes
        call MODE_1
        ld hl,0
        ld de,VRAM_SIZE
        xor a
        call FILL_VRAM
        call LOAD_ASCII
        ld hl,VRAM_COLOURS
        ld de,32
        ld a,WHITE_ON_CLEAR
        call FILL_VRAM
        ld bc,$0700+BACKDROP
        call WRITE_REGISTER
        ld hl,VRAM_SPRITES
        ld de,1
        ld a,END_OF_SPRITES
        call FILL_VRAM
        pop hl
draw_line:
        ld a,(hl)
        or a
        ret z
        inc hl
        ld d,a
        call print_part
        jr draw_line

; Centres the text at HL on row D. It ends at a "/" or a byte with no glyph, and is cut at the screen's width.
; Sets Z if a "/" ended it, and leaves HL past that. Changes AF, BC and DE.
print_part:
        ld b,LONGEST_PART
print_up_to_b:
        push hl
        ld c,0
measure_text:
        ld a,(hl)
        inc hl
        cp "/"
        jr z,text_measured
        sub FIRST_GLYPH
        cp GLYPHS
        jr nc,text_unended
        inc c
        djnz measure_text
text_unended:
        or 1
text_measured:
        ex (sp),hl
        push af
        ld e,0
        ld a,COLUMNS
        sub c
        jr c,print_text
        rra
        ld e,a
print_text:
        ld b,1
        call PUT_FRAME
        pop af
        pop hl
        ret
