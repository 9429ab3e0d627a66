; checks: 13
; Scanning, decoding and polling, with nothing pressed.

SIGNATURE       equ $AA55       ; no title screen
        include "harness.inc"

main:
        ld hl,controller_map
        ld b,13
soil_map:
        ld (hl),$55
        inc hl
        djnz soil_map
        call $1105                      ; CONTROLLER_INIT
        expect_ram controller_map,cleared,13
        expect_word $73EB,0

        call CONTROLLER_SCAN
        expect_ram $73EE,at_rest,4
        ld h,1
        call $113D                      ; CONT_READ
        expect_a $80

        ld hl,$FB03
        ld ($73EB),hl
        call UPDATE_SPINNER
        expect_word $73EB,$FB03
        ld hl,$0100
        call DECODER
        ld a,e
        expect_a $FB
        expect_hl 0
        expect_word $73EB,$0003
        ld hl,$0001
        call DECODER
        expect_hl $000F

        ; Player 1 has everything; player 2 has everything but is switched off.
        ld hl,$1F9F
        ld (controller_map),hl
        ld a,10
        ld (controller_map+4),a
        call POLLER
        call POLLER
        expect_ram controller_map+2,polled,10
        expect_word $73EB,0

        ; Player 2 has only the keypad. Player 1's key was reported already, so what the program wrote there stays.
        ld a,$90
        ld (controller_map+1),a
        ld a,$33
        ld (controller_map+6),a
        ld (controller_map+8),a
        ld ($73EC),a
        call POLLER
        call POLLER
        expect_ram controller_map+6,second_polled,6
        expect_byte $73EC,$33
        jp finish

cleared:        db $55,$55,0,0,0,0,0,0,0,0,0,0,$55
at_rest:        db $80,$80,$80,$80      ; an idle port reads $7F
polled:         db 0,0,13,0,15, 0,0,0,0,0
second_polled:  db $33, 0,$33,0,0,15
