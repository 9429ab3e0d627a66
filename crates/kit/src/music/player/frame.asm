; ---- Each frame ----

; Call this once a frame, with the data of the tune and of the effects in view. At most MUSIC_CYCLES.
MusicFrame:
        ld hl,MusicFlags
        bit MUSIC_PAUSED,(hl)
        ret nz
        ld a,(MusicTempo)
        or a
        jr z,MusicSound
        ld b,a
        ld a,(MusicClock)
        ld hl,MusicRate
        sub (hl)
        ld (MusicClock),a
        jr nc,MusicSound
        add a,b
        ld (MusicClock),a
        ld ix,MusicTracks
        call MusicStep
        ld ix,MusicTracks+MUSIC_TRACK
        call MusicStep
        ld ix,MusicTracks+2*MUSIC_TRACK
        call MusicStep
        ld ix,MusicTracks+3*MUSIC_TRACK
        call MusicStep
MusicSound:
        ld c,MUSIC_SN_1
        ld hl,MusicTracks
        or a
        call MusicTone
        ld bc,0*256+MUSIC_SN_2
        ld hl,MusicVoices
        call MusicSoundVoice
        ld hl,MusicTracks+MUSIC_TRACK
        call MusicTone
        ld bc,1*256+MUSIC_SN_3
        ld hl,MusicVoices+MUSIC_VOICE
        call MusicSoundVoice
        ld hl,MusicTracks+2*MUSIC_TRACK
        call MusicTone
        ld bc,2*256+MUSIC_SN_NOISE
        ld hl,MusicVoices+2*MUSIC_VOICE
        call MusicSoundVoice
        ld hl,MusicTracks+3*MUSIC_TRACK
        call MusicShape
        ret c
        ld a,e
        call nz,MusicSetNoise
        ld a,b
        jp MusicSetVolume

; Moves the track at IX on by a step.
MusicStep:
        dec (ix+MUSIC_WAIT)
        ret nz
        ld l,(ix+MUSIC_PHRASE)
        ld h,(ix+MUSIC_PHRASE+1)
        ld a,(hl)
        cp MUSIC_END
        jr nz,MusicEvent
        ld l,(ix+MUSIC_LIST)
        ld h,(ix+MUSIC_LIST+1)
        ld a,(hl)
        cp MUSIC_STOP
        jr c,MusicNextPhrase
        jp z,MusicStop          ; every track ends on the same step
        inc hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ld a,(hl)
MusicNextPhrase:
        ld (ix+MUSIC_KEY),a
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld (ix+MUSIC_LIST),l
        ld (ix+MUSIC_LIST+1),h
        ex de,hl
        ld a,(hl)
MusicEvent:
        cp MUSIC_USE
        jr c,MusicEventLength
        sub MUSIC_USE
        ld (ix+MUSIC_USING),a
        inc hl
        ld a,(hl)
MusicEventLength:
        cp MUSIC_LENGTH
        jr c,MusicEventSound
        sub MUSIC_LENGTH-1
        ld (ix+MUSIC_STEPS),a
        inc hl
        ld a,(hl)
MusicEventSound:
        inc hl
        ld (ix+MUSIC_PHRASE),l
        ld (ix+MUSIC_PHRASE+1),h
        ld b,(ix+MUSIC_STEPS)
        ld (ix+MUSIC_WAIT),b
        cp MUSIC_HOLD
        ret z
        sub MUSIC_STRIKE
        jr nc,MusicEventStrike
        add a,MUSIC_STRIKE
        add a,(ix+MUSIC_KEY)
        ld (ix+MUSIC_NOTE),a
        ld a,(ix+MUSIC_USING)
MusicEventStrike:
        add a,a
        ld e,a
        ld d,0
        ld hl,(MusicTable)
        add hl,de
        ld a,(hl)
        ld (ix+MUSIC_ENVELOPE),a
        inc hl
        ld a,(hl)
        ld (ix+MUSIC_ENVELOPE+1),a
        ret

; Takes a frame from the envelope of the track at HL, into B and E, and leaves HL just before its note.
; Keeps C, and the carry, which says that an effect has the channel. Otherwise sets Z if it is to be silent.
MusicShape:
        push af
        ld e,(hl)
        inc hl
        ld d,(hl)
        ld a,(de)
        cp MUSIC_AGAIN
        jr nz,MusicShapeFrame
        inc de
        ld a,(de)
        add a,e
        ld e,a
        ld a,d
        adc a,$FF
        ld d,a
        ld a,(de)
MusicShapeFrame:
        ld b,a
        inc de
        ld a,(de)
        inc de
        dec hl
        ld (hl),e
        inc hl
        ld (hl),d
        ld e,a
        pop af
        ret c
        ld a,(MusicFlags)
        and 1<<MUSIC_MUTED
        jr z,MusicShapeHeard
        ld b,MUSIC_SILENT
MusicShapeHeard:
        ld a,b
        cpl
        and MUSIC_SILENT
        ret

; Sounds the track at HL on the SN's channel C, unless the carry is set.
MusicTone:
        call MusicShape
        ret c
        jr z,MusicToneVolume
        inc hl
        ld a,(hl)
        add a,e
        add a,a
        ld e,a
        ld d,0
        ld hl,MusicPeriods
        add hl,de
        ld a,b                  ; the bend, with its sign
        sra a
        sra a
        sra a
        sra a
        ld e,a
        rla
        sbc a,a
        ld d,a
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        add hl,de
        ld a,l
        and 15
        or c
        out (MUSIC_SN_PORT),a
        ld a,l                  ; the other six bits
        and $F0
        or h
        rrca
        rrca
        rrca
        rrca
        out (MUSIC_SN_PORT),a
MusicToneVolume:
        ld a,b
; Sets the attenuation of the SN's channel C from the low bits of A.
MusicSetVolume:
        and 15
        or c
        or MUSIC_SN_VOLUME
        out (MUSIC_SN_PORT),a
        ret

; Sets the SN's noise control to A. A write restarts the noise, so it is made only for a change. Changes HL.
MusicSetNoise:
        ld hl,MusicNoise
        cp (hl)
        ret z
        ld (hl),a
        or MUSIC_SN_NOISE
        out (MUSIC_SN_PORT),a
        ret

; Plays a frame of the voice at HL on the AY's channel B, or on the SN's channel C and then sets the carry. Keeps C.
MusicSoundVoice:
        ld a,(hl)
        or a
        ret z
        inc hl
        dec (hl)
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        jr nz,MusicStage
        inc de
        inc de
        inc de
        ld (hl),d
        dec hl
        ld (hl),e
        dec hl
        ld a,(de)
        rrca
        rrca
        rrca
        rrca
        and 15
        ld (hl),a
        jr nz,MusicStage
        dec hl                  ; the end
        ld (hl),a
        ld a,(MusicFlags)
        xor 1<<MUSIC_HAS_AY
        ret nz
        ld e,a
        jr MusicAyVolume
MusicStage:
        ex de,hl
        ld a,(hl)
        and 15
        ld d,a
        inc hl
        ld e,(hl)
        inc hl
        ld a,(MusicFlags)
        cp 1<<MUSIC_HAS_AY
        jr z,MusicOnAy
        ld b,(hl)
        ld a,c
        cp MUSIC_SN_NOISE
        jr nz,MusicOnSn
        ld a,d
        call MusicSetNoise
        jr MusicOnSnVolume
MusicOnSn:
        or d
        out (MUSIC_SN_PORT),a
        ld a,e
        out (MUSIC_SN_PORT),a
MusicOnSnVolume:
        ld a,b
        call MusicSetVolume
        scf
        ret
; The AY divides half the clock by 16, and the SN the whole by 32, so a period gives the same pitch on both.
MusicOnAy:
        bit 1,b
        jr z,MusicAyTone
        ld a,MUSIC_AY_NOISE
        out (MUSIC_AY_SELECT),a
        ld a,e
        jr MusicAyPitched
MusicAyTone:
        ld a,b
        add a,a
        out (MUSIC_AY_SELECT),a
        ld a,e
        rrca
        rrca
        rrca
        rrca
        ld e,a
        and $F0
        or d
        out (MUSIC_AY_WRITE),a
        ld a,b
        add a,a
        inc a
        out (MUSIC_AY_SELECT),a
        ld a,e
        and 15
MusicAyPitched:
        out (MUSIC_AY_WRITE),a
        ld a,(hl)
        rrca
        rrca
        rrca
        rrca
        and 15
        ld e,a
MusicAyVolume:
        ld a,MUSIC_AY_VOLUME
        add a,b                 ; clears the carry
        out (MUSIC_AY_SELECT),a
        ld a,e
        out (MUSIC_AY_WRITE),a
        ret

MusicNoPhrase:
        db MUSIC_END
MusicSilence:
        db MUSIC_SILENT,0,MUSIC_AGAIN,-3
