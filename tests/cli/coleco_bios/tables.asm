; checks: 20
; Tables by their codes, the font and the sprite order.

SIGNATURE       equ $AA55       ; no title screen
        include "harness.inc"

; Puts `count` items of `counting` in a table.
put     macro table,item,count
        ld a,table
        ld de,item
        ld hl,counting
        ld iy,count
        call PUT_VRAM
        endm

main:
        call clear_screen
        xor a
        ld ($73C7),a
        put 0,3,2
        expect_vram $1B0C,counting,8
        expect_vram $1B14,zeros,4
        put 1,5,2
        expect_vram $3828,counting,16
        put 2,700,3
        expect_vram $1800+700,counting,3
        expect_vram $1800+703,zeros,4
        put 3,2,1
        expect_vram $0010,counting,8
        put 4,9,2
        expect_vram $2009,counting,2
        expect_vram $200B,zeros,4

        ld a,1
        ld de,6
        ld hl,buffer
        ld iy,1
        call GET_VRAM
        expect_ram buffer,counting+8,8

        ; Graphics II has eight colour bytes an item.
        ld bc,$0002
        call WRITE_REGISTER
        put 4,300,1
        expect_vram $2000+300*8,counting,8

        ld a,3
        ld hl,$2000
        call INIT_TABLE
        expect_word $73F8,$2000
        call LOAD_ASCII
        expect_vram $2000+$1D*8,$158B,0
        expect_vram $2000+$60*8,$15A3+$40*8,0
        expect_vram $2000+$80*8,zeros,8

        ld a,1
        ld ($73C7),a
        put 0,0,2
        put 0,2,1
        expect_ram local_sprites,counting,8
        expect_ram local_sprites+8,counting,4
        expect_vram $1B00,zeros,8
        ld a,3
        call INIT_SPR_ORDER
        expect_ram sprite_order,in_order,3
        ld hl,$0001                     ; sprite 1, then sprite 0
        ld (sprite_order),hl
        ld a,2
        call WR_SPR_NM_TBL
        expect_vram $1B00,swapped,9

        ; The VDP's own registers: two solid sprites collide only if it finds both tables where they were put.
        call clear_screen
        xor a
        ld hl,$0A80
        call INIT_TABLE
        ld a,1
        ld hl,$2800
        call INIT_TABLE
        ld hl,$2800
        ld de,8
        ld a,$FF
        call FILL_VRAM
        ld hl,overlapping
        ld de,$0A80
        ld bc,9
        call WRITE_VRAM
        ld bc,$01C0
        call WRITE_REGISTER
        call READ_REGISTER
        ld bc,5000                      ; over two frames
pause:
        dec bc
        ld a,b
        or c
        jr nz,pause
        call READ_REGISTER
        and $20
        expect_a $20
        jp finish

in_order:       db 0,1,2
swapped:        db 5,6,7,8,1,2,3,4,0
overlapping:    db 50,50,0,15,52,52,0,15,$D0
