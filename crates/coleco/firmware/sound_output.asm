; The sound driver's output: which area each channel plays, and the bytes that go to the chip.
;
; The program's song table has two words for each song, numbered from 1: its notes, and the area of RAM that it plays
; in. Areas lie one after another from song 1's, and a zero byte follows the last. Later ones have priority.

AREA_SONG       equ 0           ; channel in bits 7-6 (0 is noise) and song in bits 5-0, or IDLE
AREA_NEXT       equ 1           ; the address of the next note
AREA_PERIOD     equ 3           ; its low byte
AREA_LEVEL      equ 4           ; attenuation in bits 7-4; the period's top bits, or the noise control, below
AREA_LENGTH     equ 5           ; frames left, or steps of a pitch sweep
AREA_PITCH_PACE equ 6           ; frames a step in bits 7-4; frames left of this step below
AREA_PITCH_STEP equ 7           ; signed; 0 for no sweep
AREA_FADE       equ 8           ; signed step in bits 7-4, and levels left below; 0 for no sweep
AREA_FADE_PACE  equ 9           ; as AREA_PITCH_PACE
AREA_SIZE       equ 10

IDLE            equ $FF
CHANNEL_MASK    equ $C0
SONG_MASK       equ $3F

; Takes the song table HL, makes its B areas idle, and silences the chip. Changes AF, BC, DE and HL.
; 563 cycles for four areas.
SOUND_INIT:
        ld (SONG_TABLE),hl
        call first_area
        ld de,AREA_SIZE
clear_area:
        ld (hl),IDLE
        add hl,de
        djnz clear_area
        ld (hl),b
        ld a,$FF                ; matches no control byte, so the first is sent
        ld (NOISE_CONTROL),a
        ; falls through

; Silences all four channels, until the next PLAY_SONGS. Changes AF. 274 cycles.
TURN_OFF_SOUND:
        ld a,TONE_1+ATTENUATION+SILENT
mute_channel:
        out (SOUND_PORT),a
        add a,NEXT_CHANNEL
        jr nc,mute_channel
        ret

; Returns in HL the first area. Changes A. 70 cycles.
first_area:
        ld hl,(SONG_TABLE)
        inc hl
        inc hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ret

; Gives each channel to the last busy area that wants it. Changes AF, BC, DE and HL.
share_channels:
        ld hl,0
        ld (CHANNEL_OWNERS),hl
        ld (CHANNEL_OWNERS+2),hl
        ld (CHANNEL_OWNERS+4),hl
        ld (CHANNEL_OWNERS+6),hl
        call first_area
        ld bc,AREA_SIZE
offer_area:
        ld a,(hl)
        or a
        ret z
        cp IDLE
        jr z,area_offered
        and CHANNEL_MASK
        rlca
        rlca
        rlca
        add a,CHANNEL_OWNERS & $FF
        ex de,hl
        ld l,a
        ld h,CHANNEL_OWNERS/256
        ld (hl),e
        inc hl
        ld (hl),d
        ex de,hl
area_offered:
        add hl,bc
        jr offer_area

; Sends every channel's note to the chip. Call it once a frame, before SOUND_MAN. Changes AF, BC, DE and HL.
; About 2,230 cycles with four areas busy.
PLAY_SONGS:
        call share_channels
        ld c,TONE_1
        ld hl,(CHANNEL_OWNERS+2)
        call send_tone
        ld c,TONE_1+NEXT_CHANNEL
        ld hl,(CHANNEL_OWNERS+4)
        call send_tone
        ld c,TONE_1+2*NEXT_CHANNEL
        ld hl,(CHANNEL_OWNERS+6)
        call send_tone

        ld c,NOISE
        ld hl,(CHANNEL_OWNERS)
        call send_level
        ret z
        ld a,d
        and $07
        ld hl,NOISE_CONTROL
        cp (hl)
        ret z                   ; sending it again would restart the noise
        ld (hl),a
        or c
        out (SOUND_PORT),a
        ret

; Plays the area HL, or silence if HL is 0, on the tone channel that C latches. Changes AF, DE and HL.
send_tone:
        call send_level
        ret z
        ld a,e
        and $0F
        or c
        out (SOUND_PORT),a
        ld a,e
        xor d
        and $F0
        xor d                   ; period bits 7-4, then 11-8
        rrca
        rrca
        rrca
        rrca
        and $3F
        out (SOUND_PORT),a
        ret

; Sends the volume of the area HL to the channel that C latches, and returns its AREA_PERIOD in E and its AREA_LEVEL
; in D. If HL is 0, silences the channel and sets Z. Changes AF and HL.
send_level:
        ld a,h
        or a
        jr z,send_silence
        ld de,AREA_PERIOD
        add hl,de
        ld e,(hl)
        inc hl
        ld d,(hl)
        ld a,d
        rrca
        rrca
        rrca
        rrca
        and $0F
        or ATTENUATION
        or c
        out (SOUND_PORT),a
        ret
send_silence:
        ld a,ATTENUATION+SILENT
        or c
        out (SOUND_PORT),a
        xor a
        ret
