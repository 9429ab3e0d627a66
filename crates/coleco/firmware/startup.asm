; Power-on: reads the cartridge's header and starts it.

HEADER_DIRECT   equ $AA55       ; as words
HEADER_TITLE    equ $55AA
RANDOM_SEED     equ $0033
TITLE_DELAY     equ 3           ; in units of about half a second

; The direct path touches no RAM and no chip, so a program that forgets to set one up fails here as on a console.
POWER_UP:
        ld sp,STACK_TOP
        ld hl,(CARTRIDGE)
        ld de,HEADER_DIRECT
        or a
        sbc hl,de
        jr z,start_game

        call TURN_OFF_SOUND
        ld hl,(CARTRIDGE)
        ld de,HEADER_TITLE
        or a
        sbc hl,de
        jr nz,no_cartridge

        ld hl,RANDOM_SEED
        ld (RAND_NUM),hl
        xor a
        ld (DEFER_WRITES),a
        ld (MUX_SPRITES),a
        call CONTROLLER_INIT
        call show_title

        ld hl,0
        ld b,TITLE_DELAY
title_wait:
        dec hl
        ld a,h
        or l
        jp nz,title_wait
        djnz title_wait
        ld bc,$0100+DISPLAY_OFF
        call WRITE_REGISTER
start_game:
        ld hl,(START_GAME)
        jp (hl)

no_cartridge:
        call show_no_cartridge
wait_forever:
        jr wait_forever
