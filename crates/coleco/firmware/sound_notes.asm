; The sound driver's songs: starting them, reading their notes, and sweeps. docs/coleco-bios.md has the note format.

; A note's first byte, below its channel.
REST_BIT        equ 5           ; with a length in the bits below
END_BIT         equ 4
AGAIN_BIT       equ 3           ; with END_BIT
EFFECT_BIT      equ 2
FADE_BIT        equ 1
PITCH_BIT       equ 0
REST_MASK       equ $1F
FADING_NOISE    equ $02         ; the one note that has no period byte

; Starts song B, unless it is already playing. Changes AF, BC, DE and HL. 757 cycles for a plain note.
PLAY_IT:
        call find_song
        push ix
        push de
        pop ix
        ld a,(de)
        and SONG_MASK
        cp b
        jr z,song_started
        ld (ix+AREA_SONG),IDLE  ; so that an NMI passes over the area until the note is whole
        call load_note
song_started:
        pop ix
        ret

; Returns in HL the notes of song B, and in DE its area. Changes AF.
find_song:
        ld l,b
        ld h,0
        add hl,hl
        add hl,hl
        ld de,(SONG_TABLE)
        add hl,de
        dec hl
        ld d,(hl)
        dec hl
        ld e,(hl)
        dec hl
        ld a,(hl)
        dec hl
        ld l,(hl)
        ld h,a
        ret

; Moves every song on by a frame. Changes AF, BC, DE and HL. 1,015 cycles with four plain notes under way.
SOUND_MAN:
        call first_area
        push hl
        ex (sp),ix
advance_area:
        ld a,(ix+AREA_SONG)
        or a
        jr z,areas_advanced
        inc a                   ; IDLE?
        call nz,advance_note
        ld de,AREA_SIZE
        add ix,de
        jr advance_area
areas_advanced:
        pop ix
        ret

; Moves the area IX on by a frame. Changes AF, BC, DE and HL.
advance_note:
        ld a,(ix+AREA_FADE)
        or a
        call nz,sweep_volume
        ld a,(ix+AREA_PITCH_STEP)
        or a
        jr nz,sweep_pitch
        dec (ix+AREA_LENGTH)
        ret nz
next_note:
        ld a,(ix+AREA_SONG)
        and SONG_MASK
        ld b,a
        ld l,(ix+AREA_NEXT)
        ld h,(ix+AREA_NEXT+1)
        jr load_note

sweep_pitch:
        ld de,AREA_PITCH_PACE
        call count_pace
        ret nz
        dec (ix+AREA_LENGTH)
        jr z,next_note
        ld a,(ix+AREA_PITCH_STEP)
        ld de,AREA_PERIOD-AREA_PITCH_PACE
        add hl,de
        ld c,(ix+AREA_LEVEL)
        call ADD816
        ld a,(ix+AREA_LEVEL)    ; the period wraps at ten bits, and must not carry into the volume
        xor c
        and $03
        xor c
        ld (ix+AREA_LEVEL),a
        ret

sweep_volume:
        ld de,AREA_FADE_PACE
        call count_pace
        ret nz
        dec hl                  ; AREA_FADE
        call DECLSN
        jr z,fade_over
        ld a,(hl)
        and $F0
        add a,(ix+AREA_LEVEL)
        ld (ix+AREA_LEVEL),a
        ret
fade_over:
        ld (hl),a
        ret

; Counts down the pace byte at IX+DE, and returns its address in HL. When a step is due, reloads it and sets Z.
count_pace:
        push ix
        pop hl
        add hl,de
        call DECLSN
        ret nz
        call MSNTOLSN
        xor a
        ret

; Loads the note at HL, of song B, into the area IX. Changes AF, C, DE and HL.
load_note:
        ld a,(hl)
        and $38
        cp $18                  ; END_BIT and AGAIN_BIT, and not a rest?
        jr nz,read_note
        call find_song          ; only once, so that a song of nothing but a repeat ends
read_note:
        ld c,(hl)
        inc hl
        xor a
        ld (ix+AREA_PITCH_STEP),a
        ld (ix+AREA_FADE),a
        bit REST_BIT,c
        jr nz,load_rest
        bit END_BIT,c
        jr nz,end_song
        bit EFFECT_BIT,c
        jp nz,SPECIAL_EFFECT

        ld a,c
        cp FADING_NOISE
        jr z,load_level
        ld a,(hl)
        inc hl
        ld (ix+AREA_PERIOD),a
load_level:
        call next_two_bytes
        ld (ix+AREA_LEVEL),e
        ld (ix+AREA_LENGTH),d
        bit PITCH_BIT,c
        jr z,load_fade
        call next_two_bytes
        ld (ix+AREA_PITCH_PACE),e
        ld (ix+AREA_PITCH_STEP),d
load_fade:
        bit FADE_BIT,c
        jr z,note_loaded
        call next_two_bytes
        ld (ix+AREA_FADE),e
        ld (ix+AREA_FADE_PACE),d
note_loaded:
        ld (ix+AREA_NEXT),l
        ld (ix+AREA_NEXT+1),h
        ld a,c
        and CHANNEL_MASK
        or b
        ld (ix+AREA_SONG),a
        ret

load_rest:
        ld a,c
        and REST_MASK
        ld (ix+AREA_LENGTH),a
        ld (ix+AREA_PERIOD),0
        ld (ix+AREA_LEVEL),SILENT*16
        jr note_loaded

end_song:
        ld (ix+AREA_SONG),IDLE
        ret

; Returns the two bytes at HL in E and D, and moves HL past them. 41 cycles.
next_two_bytes:
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ret

        place $0600
; Notes that call the program's own code are missing, so the machine stops here.
SPECIAL_EFFECT:
        db UNUSED
