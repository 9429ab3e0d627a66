; Timers that count calls of TIME_MGR. A signal is a timer's place in the program's table.
;
; A timer is a byte of flags and two more: a count of 16 bits if it runs once; a count and its starting value if it
; repeats; or, if it repeats and is too long for that, the address of those two as words in the program's data block.
; A timer's flags are written last and in one instruction, so TIME_MGR may interrupt the other calls.

DONE_BIT        equ 7
REPEAT_BIT      equ 6
FREE_BIT        equ 5
LAST_BIT        equ 4           ; the table ends with this timer
LONG_BIT        equ 3           ; its counts are in the data block
TIMER_REPEAT    equ $40
TIMER_FREE      equ $20
TIMER_LAST      equ $10
TIMER_LONG      equ $08

; Starts an empty table at HL, with its data block at DE. 61 cycles.
INIT_TIMER:
        ld (hl),TIMER_FREE+TIMER_LAST
        ld (TIMER_TABLE),hl
        ld (TIMER_DATA),de
        ret

; Counts every timer down by one. Changes AF, DE and HL. 578 cycles for three short repeating timers.
TIME_MGR:
        ld hl,(TIMER_TABLE)
next_timer:
        bit FREE_BIT,(hl)
        call z,count_timer
        bit LAST_BIT,(hl)
        ret nz
        inc hl
        inc hl
        inc hl
        jr next_timer

; Counts down the timer at HL. Changes AF and DE.
count_timer:
        ld a,(hl)
        push hl
        inc hl
        bit REPEAT_BIT,a
        jr z,count_once
        bit LONG_BIT,a
        jr nz,count_long
        dec (hl)
        jr nz,timer_running
        inc hl
        ld a,(hl)
        dec hl
        ld (hl),a
timer_done:
        pop hl
        set DONE_BIT,(hl)
        ret
count_once:
        call count_word
        jr z,timer_done
timer_running:
        pop hl
        ret
count_long:
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        call count_word
        jr nz,timer_running
        ld d,h
        ld e,l
        inc hl
        inc hl
        push bc
        ldi
        ldi
        pop bc
        jr timer_done

; Decrements the word at HL, and sets Z if it is now 0. Changes AF and DE. 74 cycles.
count_word:
        ld e,(hl)
        inc hl
        ld d,(hl)
        dec de
        ld (hl),d
        dec hl
        ld (hl),e
        ld a,d
        or e
        ret

; Starts a timer of HL ticks, which repeats unless A is 0. Returns its signal in A. Changes F, BC, DE and HL.
; 211 cycles for the first short one.
REQUEST_SIGNAL:
        ex de,hl
        ld c,0                  ; the flags
        or a
        jr z,find_free_timer
        ld c,TIMER_REPEAT
        ld a,d
        or a
        jr nz,make_long
        ld d,e
        jr find_free_timer
make_long:
        ld c,TIMER_REPEAT+TIMER_LONG
        push de
        call find_free_data
        pop hl
        ex de,hl
        push hl
        ld b,2
store_length:
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        djnz store_length
        pop de

find_free_timer:
        ld hl,(TIMER_TABLE)
        ld b,0
try_timer:
        bit FREE_BIT,(hl)
        jr nz,start_timer
        bit LAST_BIT,(hl)
        call nz,extend_table
        inc hl
        inc hl
        inc hl
        inc b
        jr try_timer
start_timer:
        inc hl
        ld (hl),e
        inc hl
        ld (hl),d
        dec hl
        dec hl
        ld a,(hl)
        and TIMER_LAST
        or c
        ld (hl),a
        ld a,b
        ret

; Adds a free timer after the last, which is at HL.
extend_table:
        push hl
        inc hl
        inc hl
        inc hl
        ld (hl),TIMER_FREE+TIMER_LAST
        pop hl
        res LAST_BIT,(hl)
        ret

; Returns in DE the first four bytes of the data block that no timer points at. Changes AF and HL.
find_free_data:
        ld de,(TIMER_DATA)
try_data:
        ld hl,(TIMER_TABLE)
compare_timer:
        ld a,(hl)
        and TIMER_FREE+TIMER_LONG
        cp TIMER_LONG
        jr nz,not_its_data
        inc hl
        ld a,(hl)
        dec hl
        cp e                    ; the low byte tells up to 64 blocks apart
        jr nz,not_its_data
        inc de
        inc de
        inc de
        inc de
        jr try_data
not_its_data:
        bit LAST_BIT,(hl)
        ret nz
        inc hl
        inc hl
        inc hl
        jr compare_timer

; Returns in HL the timer of signal A, with Z set if it is running. Changes AF.
find_timer:
        ld hl,(TIMER_TABLE)
        inc a
skip_timer:
        dec a
        jr z,found_timer
        bit LAST_BIT,(hl)
        ret nz
        inc hl
        inc hl
        inc hl
        jr skip_timer
found_timer:
        bit FREE_BIT,(hl)
        ret

; Returns 1 in A if signal A has come since it was last tested, or else 0 with Z set. A timer that runs once is then
; freed. Changes F and HL. 134 cycles for signal 0 before it comes.
TEST_SIGNAL:
        call find_timer
        jr nz,no_signal
        bit DONE_BIT,(hl)
        jr z,no_signal
        res DONE_BIT,(hl)
        bit REPEAT_BIT,(hl)
        jr nz,signal_came
        set FREE_BIT,(hl)
signal_came:
        xor a
        inc a
        ret
no_signal:
        xor a
        ret

; Stops the timer of signal A, and frees it. Changes AF and HL. 117 cycles for signal 0.
FREE_SIGNAL:
        call find_timer
        ret nz
        set FREE_BIT,(hl)
        ret
