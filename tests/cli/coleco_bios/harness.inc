; The header and checks that the BIOS's test cartridges share. Each defines SIGNATURE and `main`, and ends at `finish`.
; The addresses are the published ones, and are not taken from the BIOS's source.

PASSED          equ $7000
FIRST_FAILED    equ $7001
CHECKS_RUN      equ $7002
buffer          equ $7100

PLAY_SONGS      equ $1F61
REFLECT_VERTICAL equ $1F6A
REFLECT_HORIZONTAL equ $1F6D
ROTATE_90       equ $1F70
ENLARGE         equ $1F73
CONTROLLER_SCAN equ $1F76
DECODER         equ $1F79
GAME_OPT        equ $1F7C
LOAD_ASCII      equ $1F7F
FILL_VRAM       equ $1F82
MODE_1          equ $1F85
UPDATE_SPINNER  equ $1F88
INIT_TABLE      equ $1FB8
GET_VRAM        equ $1FBB
PUT_VRAM        equ $1FBE
INIT_SPR_ORDER  equ $1FC1
WR_SPR_NM_TBL   equ $1FC4
INIT_TIMER      equ $1FC7
FREE_SIGNAL     equ $1FCA
REQUEST_SIGNAL  equ $1FCD
TEST_SIGNAL     equ $1FD0
TIME_MGR        equ $1FD3
TURN_OFF_SOUND  equ $1FD6
WRITE_REGISTER  equ $1FD9
READ_REGISTER   equ $1FDC
WRITE_VRAM      equ $1FDF
READ_VRAM       equ $1FE2
POLLER          equ $1FEB
SOUND_INIT      equ $1FEE
PLAY_IT         equ $1FF1
SOUND_MAN       equ $1FF4
RAND_GEN        equ $1FFD

local_sprites   equ $7080
sprite_order    equ $70A0
work_buffer     equ $70B0
controller_map  equ $70E0
restarts_seen   equ $70F0

; One check each. They keep BC, DE and HL.
expect_a macro wanted
        cp wanted
        call record
        endm

expect_byte macro address,wanted
        ld a,(address)
        cp wanted
        call record
        endm

expect_word macro address,wanted
        push hl
        ld hl,(address)
        expect_hl wanted
        pop hl
        endm

expect_hl macro wanted
        push de
        ld de,wanted
        call compare_words
        pop de
        endm

; One check each, of `count` bytes against those at `wanted`. They change BC, DE and HL.
expect_ram macro address,wanted,count
        ld hl,address
        ld de,wanted
        ld b,count
        call compare_ram
        endm

expect_vram macro address,wanted,count
        ld hl,address
        ld de,wanted
        ld b,count
        call compare_vram
        endm

        org $8000
        dw SIGNATURE,local_sprites,sprite_order,work_buffer,controller_map,start
        ; RST $08 to $38 each count in A how many of them it passes.
        rept 7
        inc a
        nop
        nop
        endm
        jp restart_or_nmi
        db "BIOS TEST/BEAMRACE/2026"

restart_or_nmi:
        ld (restarts_seen),a
        ret

start:
        ld hl,0
        ld (PASSED),hl
        ld (CHECKS_RUN),hl
        call TURN_OFF_SOUND
        jp main

finish:
        jr finish

; Counts a pass if Z is set, or else a failure. Changes AF.
record:
        push hl
        push af
        ld hl,CHECKS_RUN
        inc (hl)
        pop af
        jr nz,record_failure
        ld hl,PASSED
        inc (hl)
        pop hl
        ret
record_failure:
        ld a,(FIRST_FAILED)
        or a
        jr nz,recorded
        ld a,(hl)
        ld (FIRST_FAILED),a
recorded:
        pop hl
        ret

compare_words:
        or a
        sbc hl,de
        add hl,de
        jr record

compare_ram:
        ld a,(de)
        cp (hl)
        jr nz,record
        inc de
        inc hl
        djnz compare_ram
        jr record

; Reads through the ports, so that the BIOS does not check itself.
compare_vram:
        ld a,l
        out ($BF),a
        ld a,h
        out ($BF),a
        ex de,hl
compare_vram_byte:
        ex (sp),hl              ; a pause, for the VDP to fetch
        ex (sp),hl
        in a,($BE)
        cp (hl)
        jr nz,record
        inc hl
        djnz compare_vram_byte
        jr record

; Selects Graphics I, and clears VRAM.
clear_screen:
        call MODE_1
        ld hl,0
        ld de,$4000
        xor a
        jp FILL_VRAM

zeros:
        ds 8,0
counting:
        db 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16
