; checks: 12
; Mirrored, turned and enlarged patterns.

SIGNATURE       equ $AA55       ; no title screen
        include "harness.inc"

; Calls `routine` for `count` items of a table, from item 1.
apply   macro routine,table,target,count
        ld a,table
        ld de,1
        ld hl,target
        ld bc,count
        call routine
        endm

; Writes 16 bytes as items 1 and 2 of the table at `address`.
load    macro source,address
        ld hl,source
        ld de,address+8
        ld bc,16
        call WRITE_VRAM
        endm

main:
        call clear_screen
        load shapes,$0000
        load shapes,$3800
        load counting,$2000

        apply REFLECT_VERTICAL,3,10,2
        expect_vram 10*8,mirrored,16
        expect_vram 12*8,zeros,8
        expect_vram $2000+10*8,zeros,8  ; Graphics I leaves the colours alone
        apply REFLECT_HORIZONTAL,3,20,1
        expect_vram 20*8,upside_down,8
        apply ENLARGE,3,30,2
        expect_vram 30*8,enlarged,36
        expect_vram 38*8,zeros,8
        apply ROTATE_90,1,1,1
        expect_vram $3808,turned,8

        ld bc,$0002
        call WRITE_REGISTER
        apply REFLECT_VERTICAL,3,300,2
        expect_vram 300*8,mirrored,16
        expect_vram $2000+300*8,counting,16
        apply REFLECT_HORIZONTAL,3,310,1
        expect_vram $2000+310*8,falling,8
        apply ENLARGE,3,320,1
        expect_vram $2000+320*8,doubled,16
        expect_vram $2000+322*8,doubled,16
        jp finish

; An F with a dot in the far corner, and then a scrap.
shapes:         db $F8,$80,$E0,$80,$80,$00,$00,$01, $C0,$20,0,0,0,0,0,0
mirrored:       db $1F,$01,$07,$01,$01,$00,$00,$80, $03,$04,0,0,0,0,0,0
upside_down:    db $01,$00,$00,$80,$80,$E0,$80,$F8
turned:         db $1F,$05,$05,$01,$01,$00,$00,$80
enlarged:       db $FF,$FF,$C0,$C0,$FC,$FC,$C0,$C0, $C0,$C0,0,0,0,0,0,0
                db $C0,$C0,0,0,0,0,0,0, 0,0,0,0,0,0,$03,$03
                db $F0,$F0,$0C,$0C
falling:        db 8,7,6,5,4,3,2,1
doubled:        db 1,1,2,2,3,3,4,4,5,5,6,6,7,7,8,8
