; ---- The player ----
;
; It needs MUSIC_RAM bytes at MusicRam, which the program defines. Every call changes AF, BC, DE and HL, and
; MusicPlay and MusicFrame change IX too. No call may interrupt another. Cycles include the console's waits.

MUSIC_SN_PORT   equ $FF
MUSIC_AY_SELECT equ $50
MUSIC_AY_WRITE  equ $51
MUSIC_AY_READ   equ $52
MUSIC_AY_NOISE  equ 6           ; registers
MUSIC_AY_MIXER  equ 7
MUSIC_AY_VOLUME equ 8
MUSIC_AY_MIX    equ %10011100   ; tones on A and B, noise on C
MUSIC_REGION    equ $0069       ; in the BIOS: frames a second

; The first byte of a write to the SN names a register. With MUSIC_SN_VOLUME, it is the channel's attenuation.
MUSIC_SN_1      equ $80
MUSIC_SN_2      equ $A0
MUSIC_SN_3      equ $C0
MUSIC_SN_NOISE  equ $E0
MUSIC_SN_VOLUME equ $10
MUSIC_SILENT    equ 15

; A track is a list of phrases: each a key and an address. In place of a key:
MUSIC_STOP      equ $FE
MUSIC_LOOP      equ $FF         ; go on from this address
; A phrase is events: perhaps an instrument, perhaps a length, and then a note above the key or one of these.
MUSIC_STRIKE    equ $40         ; plus a drum, or 0 for a rest
MUSIC_HOLD      equ $7E
MUSIC_END       equ $7F
MUSIC_LENGTH    equ $80         ; plus the steps, less one
MUSIC_USE       equ $C0         ; plus an instrument
; An envelope has two bytes a frame: 16 * bend + attenuation, and semitones or the noise control. At its end:
MUSIC_AGAIN     equ $80         ; with the distance back, as a negative byte

; A track's state.
MUSIC_ENVELOPE  equ 0
MUSIC_NOTE      equ 2
MUSIC_WAIT      equ 3           ; steps until the next event
MUSIC_STEPS     equ 4
MUSIC_PHRASE    equ 5
MUSIC_LIST      equ 7
MUSIC_KEY       equ 9
MUSIC_USING     equ 10
MUSIC_TRACK     equ 11
; An effect's voice is a priority (0 when idle), the frames left of its stage, and the stage's address. A stage is
; 16 * frames + the SN's first four bits, the SN's other six or the AY's noise period, 16 * AY volume + attenuation.
MUSIC_VOICE     equ 4

; Bits of MusicFlags.
MUSIC_HAS_AY    equ 0
MUSIC_MUTED     equ 1
MUSIC_PAUSED    equ 2

MusicFlags      equ MusicRam
MusicTempo      equ MusicRam+1  ; 300ths of a second in a step; 0 when no tune is playing
MusicClock      equ MusicRam+2  ; those until the next step
MusicRate       equ MusicRam+3  ; those in a frame
MusicNoise      equ MusicRam+4  ; the SN's noise control
MusicTable      equ MusicRam+5  ; the tune's envelopes
MusicVoices     equ MusicRam+7
MusicTracks     equ MusicVoices+3*MUSIC_VOICE
MUSIC_RAM       equ 7+3*MUSIC_VOICE+4*MUSIC_TRACK

; Call this first. It finds the region, looks for an AY, and silences both chips.
MusicInit:
        ld hl,MusicRam
        ld de,MusicRam+1
        ld bc,MUSIC_RAM-1
        ld (hl),b
        ldir
        ld a,(MUSIC_REGION)
        cp 50
        ld a,300/60
        jr nz,MusicInitRate
        ld a,300/50
MusicInitRate:
        ld (MusicRate),a
        ld b,$55
        call MusicProbe
        ld b,$AA
        call z,MusicProbe
        jr nz,MusicInitQuiet
        ld hl,MusicFlags
        set MUSIC_HAS_AY,(hl)
        ld a,MUSIC_AY_MIXER
        out (MUSIC_AY_SELECT),a
        ld a,MUSIC_AY_MIX
        out (MUSIC_AY_WRITE),a
MusicInitQuiet:
        call MusicStop
        jr MusicHush

; Sets Z if the AY's first register keeps B.
MusicProbe:
        xor a
        out (MUSIC_AY_SELECT),a
        ld a,b
        out (MUSIC_AY_WRITE),a
        in a,(MUSIC_AY_READ)
        cp b
        ret

; Mutes the tune if A is not 0, and else lets it be heard. It goes on unheard, and effects move to the SN.
MusicMute:
        ld b,1<<MUSIC_MUTED
        jr MusicSwitch

; Holds the tune and the effects in silence if A is not 0, and else lets them go on.
MusicPause:
        ld b,1<<MUSIC_PAUSED
MusicSwitch:
        ld hl,MusicFlags
        or a
        ld a,(hl)
        jr nz,MusicSwitchOn
        or b
        xor b
        jr MusicSwitched
MusicSwitchOn:
        or b
MusicSwitched:
        cp (hl)
        ret z
        ld (hl),a
; Silences both chips until the next frame that is not paused.
MusicHush:
        ld a,MUSIC_SN_1+MUSIC_SN_VOLUME+MUSIC_SILENT
MusicHushSn:
        out (MUSIC_SN_PORT),a
        add a,MUSIC_SN_2-MUSIC_SN_1
        jr nc,MusicHushSn
        ld hl,MusicFlags
        bit MUSIC_HAS_AY,(hl)
        ret z
        ld b,3
MusicHushAy:
        ld a,MUSIC_AY_VOLUME-1
        add a,b
        out (MUSIC_AY_SELECT),a
        xor a
        out (MUSIC_AY_WRITE),a
        djnz MusicHushAy
        ret

; Starts the tune at HL: a tempo, the address of its envelopes, and that of each track's list.
MusicPlay:
        push hl
        call MusicStop
        pop hl
        xor a
        ld (MusicClock),a
        ld a,(hl)
        ld (MusicTempo),a
        inc hl
        ld de,MusicTable
        ldi
        ldi
        ld ix,MusicTracks
        ld de,MUSIC_TRACK
        ld b,4
MusicPlayTrack:
        ld a,(hl)
        ld (ix+MUSIC_LIST),a
        inc hl
        ld a,(hl)
        ld (ix+MUSIC_LIST+1),a
        inc hl
        ld (ix+MUSIC_WAIT),1
        ld (ix+MUSIC_PHRASE),MusicNoPhrase & 255
        ld (ix+MUSIC_PHRASE+1),MusicNoPhrase >> 8
        add ix,de
        djnz MusicPlayTrack
        ret

; Ends the tune. Its bank is not read again.
MusicStop:
        xor a
        ld (MusicTempo),a
        ld hl,MusicSilence
        ld (MusicTracks+MUSIC_ENVELOPE),hl
        ld (MusicTracks+MUSIC_TRACK+MUSIC_ENVELOPE),hl
        ld (MusicTracks+2*MUSIC_TRACK+MUSIC_ENVELOPE),hl
        ld (MusicTracks+3*MUSIC_TRACK+MUSIC_ENVELOPE),hl
        ret

; Starts the effect at HL: a priority, and for each voice 0 or the address three bytes before its first stage.
; It takes each voice that is not playing something of a higher priority.
MusicEffect:
        ld c,(hl)
        ex de,hl
        ld hl,MusicVoices
        call MusicTake
        ld hl,MusicVoices+MUSIC_VOICE
        call MusicTake
        ld hl,MusicVoices+2*MUSIC_VOICE
MusicTake:
        inc de
        ld a,(de)
        ld b,a
        inc de
        ld a,c
        cp (hl)
        ret c
        ld a,(de)
        or a
        ret z
        ld (hl),c
        inc hl
        ld (hl),1
        inc hl
        ld (hl),b
        inc hl
        ld (hl),a
        ret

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
