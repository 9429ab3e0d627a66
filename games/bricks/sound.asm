; Plays the sounds of music.asm. Each voice steps through a list of notes, and each note dies away by itself.
; StartSound is in the play bank, beside its callers.

; At most 240 cycles.
PlaySounds subroutine
        ldx #1
.voice  ldy nextNote,x
        beq .silent
        dec noteFrames,x
        beq .next
        lda Notes - 1,y         ; the note that is playing says how fast it fades
        jsr InstrumentOf
        lda noteVolume,x
        sec
        sbc Fades,y
        bcs .volume
.silent lda #0
        beq .volume

.next   lda Notes,y
        sta noteFrames,x
        bne .strike
        sta nextNote,x
        beq .volume
.strike inc nextNote,x
        inc nextNote,x
        lda Notes + 1,y
        sta AUDF0,x             ; which takes only the pitch's five bits
        jsr InstrumentOf
        lda Waves,y
        sta AUDC0,x
        lda Attacks,y

.volume sta noteVolume,x
        lsr
        lsr
        lsr
        lsr
        sta AUDV0,x
        dex
        bpl .voice
        rts

; Gives Y, the instrument of note A.
InstrumentOf subroutine
        asl
        rol
        rol
        rol
        and #7
        tay
        rts
