; checks: 26
; The title screen, the vectors, the font's addresses and the small sums.

SIGNATURE       equ $55AA       ; with the title screen
        include "harness.inc"

main:
        ld hl,0
        add hl,sp
        expect_hl $73B9
        expect_word $73C8,$0033
        expect_word $73C6,0             ; no deferred writes, and no sprite copy
        expect_byte $73C4,$80           ; display and NMI off
        expect_ram controller_map+2,zeros,8
        expect_vram $1800+10*32+10,name,11
        expect_vram $1800+13*32+11,maker,10
        expect_vram $1800+20*32+13,year,6
        expect_vram "A"*8,$16AB,8

        xor a
        rst $08
        expect_byte restarts_seen,7
        xor a
        rst $20
        expect_byte restarts_seen,4
        xor a
        rst $38
        expect_byte restarts_seen,1
        ld a,99
        call $0066
        expect_byte restarts_seen,99

        expect_word $006A,$16AB
        expect_word $006C,$1623
        expect_ram $15A3,zeros,8
        expect_byte $1D43,$BF
        expect_byte $1D47,$BE

        ld hl,$8001
        ld ($73C8),hl
        call RAND_GEN
        expect_a $03
        call RAND_GEN
        expect_hl $0006
        ld hl,$8100
        ld ($73C8),hl
        call RAND_GEN
        expect_word $73C8,$0200

        ld hl,buffer
        ld (hl),$50
        call $0190                      ; DECLSN
        expect_byte buffer,$5F
        call $019B                      ; DECMSN
        expect_byte buffer,$4F
        call $01A6                      ; MSNTOLSN
        expect_byte buffer,$44
        ld de,$01F0
        ld (buffer),de
        ld a,$20
        call $01B1                      ; ADD816
        expect_word buffer,$0210
        ld a,-$11
        call $01B1
        expect_word buffer,$01FF
        jp finish

name:   db 0,"BIOS TEST",0
maker:  db 0,"BEAMRACE",0
year:   db 0,"2026",0
