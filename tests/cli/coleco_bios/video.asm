; checks: 26
; Registers, blocks of VRAM and rectangles, with the display on so that a hasty access is lost.

SIGNATURE       equ $AA55       ; no title screen
        include "harness.inc"

main:
        call clear_screen
        expect_word $73C3,$8000
        expect_ram $73F2,usual_tables,10
        ld bc,$01C0
        call WRITE_REGISTER
        ld bc,$0705
        call WRITE_REGISTER
        expect_word $73C3,$C000

wait_for_frame:
        call READ_REGISTER
        rla
        jr nc,wait_for_frame
        call READ_REGISTER
        and $80
        expect_a 0

        ld hl,$0101
        ld de,$0102
        ld a,$77
        call FILL_VRAM
        expect_vram $0100,fill_edges+1,2
        expect_vram $0202,fill_edges,2

        ld hl,counting
        ld de,$0300
        ld bc,8
        call WRITE_VRAM
        expect_hl counting+8
        expect_vram $0300,counting,8
        expect_vram $0308,zeros,8

        ; Whole pages, for longer than a vertical blank lasts.
        ld hl,$8000
        ld de,$2800
        ld bc,$0400
        call WRITE_VRAM
        expect_hl $8400
        expect_vram $2B00,$8300,0
        ld hl,buffer
        ld de,$2900
        ld bc,$0200
        call READ_VRAM
        expect_hl buffer+$200
        expect_ram buffer+$100,$8200,0

        ; 256 bytes too few when neither B nor C is 0.
        ld hl,$8000
        ld de,$0800
        ld bc,$0204
        call WRITE_VRAM
        expect_vram $0900,$8100,4
        expect_vram $0904,zeros,8
        ld hl,buffer
        ld de,$0300
        ld bc,$0103
        call READ_VRAM
        expect_hl buffer+3
        expect_ram buffer,counting,3

        ld de,$0305
        call $08C0                      ; CALC_OFFSET
        ex de,hl
        expect_hl 3*32+5
        ld de,$FFFE
        call $08C0
        ex de,hl
        expect_hl -34

        ld hl,counting
        ld de,$0204
        ld bc,$0203
        call $080B                      ; PUT_FRAME
        expect_vram $1800+3*32+4,counting+3,3
        ld hl,buffer
        ld de,$0204
        ld bc,$0203
        call $0898                      ; GET_BKGRND
        expect_ram buffer,counting,6

        ; Over the top left corner, and then the bottom right.
        ld hl,counting
        ld de,$FFFF
        ld bc,$0203
        call $080B
        expect_vram $1800-4,top_left,7
        ld hl,counting
        ld de,$171E
        ld bc,$0203
        call $080B
        expect_vram $1800+23*32+30,bottom_right,4
        expect_vram $1800+24*32+30,zeros,3

        call GAME_OPT
        expect_byte $73C4,$C0
        expect_vram "0"*8,$1623,80
        jp finish

usual_tables:   dw $1B00,$3800,$1800,$0000,$2000
fill_edges:     db $77,0,$77
top_left:       db 0,0,0,0,5,6,0
bottom_right:   db 1,2,0,0
