; ---- Starting and stopping ----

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
