; checks: 31
; The sound driver, seen through its areas: each kind of note, their lengths, and priority.

SIGNATURE       equ $AA55       ; no title screen
        include "harness.inc"

area_1          equ buffer
area_2          equ buffer+10
PERIOD          equ 3                   ; with the attenuation in the word's top four bits

play    macro song
        ld b,song
        call PLAY_IT
        endm

frames  macro count
        ld b,count
        call run_frames
        endm

main:
        ld b,2
        ld hl,songs
        call SOUND_INIT
        expect_word $7020,songs
        expect_byte area_1,$FF
        expect_byte area_2,$FF
        expect_byte area_2+10,0

        play 1
        expect_byte area_1,$41
        frames 2
        play 1                          ; must not start again
        expect_word area_1+PERIOD,$21FC
        frames 1
        ld a,(area_1+PERIOD+1)
        and $F0
        expect_a $F0
        frames 2
        expect_word area_1+PERIOD,$00FE
        expect_byte area_1,$81
        frames 1
        expect_byte area_1,$FF

        play 2
        frames 1
        expect_word area_1+PERIOD,$30FE
        frames 2
        expect_word area_1+PERIOD,$30FE
        frames 1
        expect_word area_1+PERIOD,$30FA
        frames 2
        expect_byte area_1,$42
        frames 1
        expect_byte area_1,$FF

        play 3
        frames 2
        expect_word area_1+PERIOD,$1100
        frames 1
        expect_word area_1+PERIOD,$4100
        frames 2
        expect_word area_1+PERIOD,$7100
        frames 4
        expect_word area_1+PERIOD,$7100
        frames 1                        ; both sweeps, wrapping
        expect_word area_1+PERIOD,$53FF
        frames 1
        expect_word area_1+PERIOD,$4001
        frames 1
        expect_byte area_1,$FF

        play 4
        expect_byte area_2,$04
        expect_byte area_2+PERIOD+1,$26
        frames 1
        expect_byte $702A,6
        expect_byte area_2+PERIOD+1,$36
        frames 1
        expect_byte area_2+PERIOD+1,$03
        frames 1                        ; and round again
        expect_byte area_2+PERIOD+1,$26

        ; The later area has tone 1 until its song ends.
        play 1
        play 5
        frames 1
        expect_word $7024,area_2
        frames 1
        expect_word $7024,area_1

        play 6
        frames 1
        expect_byte area_2,$FF
        jp finish

run_frames:
        push bc
        call PLAY_SONGS
        call SOUND_MAN
        pop bc
        djnz run_frames
        ret

songs:          dw tune,area_1, slide,area_1, fade,area_1, drums,area_2, blip,area_2, only_repeat,area_2
tune:           db $40,$FC,$21,3, $62, $80,$FE,$00,1, $90
slide:          db $41,$02,$31,3,$31,-4, $50
fade:           db $C2,$00,$11,10,$33,$23, $C3,$FF,$53,2,$11,2,$F2,$11, $D0
drums:          db $02,$26,2,$14,$11, $00,$00,$03,1, $18
blip:           db $40,$40,$00,1, $50
only_repeat:    db $58
