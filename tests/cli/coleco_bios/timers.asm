; checks: 23
; Timers: short and long, once and repeating, and their reuse.

SIGNATURE       equ $AA55       ; no title screen
        include "harness.inc"

timer_table     equ buffer
timer_data      equ buffer+$20

request macro ticks,repeats
        ld hl,ticks
        ld a,repeats
        call REQUEST_SIGNAL
        endm

; Returns in HL the ticks until `signal` comes, or 1000 if it does not.
await   macro signal
        ld c,signal
        call count_ticks
        endm

main:
        ld a,$5A
        ld (timer_table+4*3),a
        ld (timer_data+2*4),a
        ld hl,timer_table
        ld de,timer_data
        call INIT_TIMER
        await 0
        expect_hl 1000

        request 3,0
        expect_a 0
        await 0
        expect_hl 3
        await 0
        expect_hl 1000

        request 7,1
        expect_a 0                      ; the first was freed when it was tested
        request 300,1
        expect_a 1
        request 400,1
        expect_a 2
        request 256,0
        expect_a 3
        await 0
        expect_hl 7
        await 0
        expect_hl 7
        await 3
        expect_hl 256-14
        await 1
        expect_hl 300-256
        await 2
        expect_hl 100
        await 1
        expect_hl 200

        ; A long timer's data is reused without harm to the other's.
        ld a,1
        call FREE_SIGNAL
        request 500,1
        expect_a 1
        await 2
        expect_hl 200
        await 1
        expect_hl 300

        ; A signal waits to be tested, and comes once.
        xor a
        call TEST_SIGNAL
        expect_a 1
        xor a
        call TEST_SIGNAL
        expect_a 0
        xor a
        call FREE_SIGNAL
        await 0
        expect_hl 1000
        ld a,9
        call TEST_SIGNAL
        expect_a 0

        expect_byte timer_table+4*3,$5A
        expect_byte timer_data+2*4,$5A
        jp finish

count_ticks:
        ld hl,0
tick:
        inc hl
        push hl
        push bc
        call TIME_MGR
        pop bc
        push bc
        ld a,c
        call TEST_SIGNAL
        pop bc
        pop hl
        or a
        ret nz
        ld de,1000
        sbc hl,de
        add hl,de
        jr nz,tick
        ret
