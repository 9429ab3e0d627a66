; Plays the sounds of music.asm. Each voice steps through a list of notes, and a note slides and dies away by itself.
; X is twice the voice, which suits both POKEY's registers and the pointers.

; In a battle, a new sound cuts off the last one on its voice.
LASER_VOICE = 0
BLAST_VOICE = 1
FLEET_VOICE = 2
BEAT_VOICE  = 3

; Any other byte in a list is a note, given as POKEY's divider.
STOP  = 0
AGAIN = 1
REST  = 2
FOR   = 3                       ; the next byte is the ticks in each note from here on
WITH  = 4                       ; the next byte is the instrument

KEYBOARD_ON = 3

; Sets POKEY up for sound, since loading from a disk or a tape leaves it set up for that. Uses A. 28 cycles.
StartPokey subroutine
        lda #0
        sta AUDCTL
        lda #KEYBOARD_ON
        sta SSKCTL
        sta SKCTL
        rts

; Stops every voice. Uses A and X. 80 cycles.
Silence subroutine
        lda #0
        ldx #2 * [VOICES - 1]
.voice  sta tune + 1,x
        sta AUDC1,x
        dex
        dex
        bpl .voice
        rts

; The rest of the macro SOUND: A is the high byte of the list, and Y twice the voice. Uses A. 38 cycles.
StartSound subroutine
        sta tuneStart + 1,y
        sta tune + 1,y
        lda tuneStart,y
        sta tune,y
        lda #1
        sta noteTicks,y
        rts

; One tick of every voice. Uses A, X and Y. 1,500 cycles if all four start a tune at once.
PlaySounds subroutine
        ldx #2 * [VOICES - 1]
.voice  lda paused
        ora demo
        bne .silent
        lda tune + 1,x
        beq .silent
        dec noteTicks,x
        bne .fade
        jsr NextNote
        jmp .play

.fade   ldy instrument,x
        lda notePitch,x
        clc
        adc Instruments + SLIDE,y
        sta notePitch,x
        lda noteVolume,x
        sec
        sbc Instruments + FADE,y
        bcs .volume
        lda #0
.volume sta noteVolume,x

.play   lda notePitch,x
        sta AUDF1,x
        lda noteVolume,x
        lsr
        lsr
        lsr
        lsr
        ora Instruments + WAVE,y
        jmp .store
.silent lda #0
.store  sta AUDC1,x
        dex
        dex
        bpl .voice
        rts

; Reads voice X's list as far as its next note. Gives its instrument in Y. Uses A. 300 cycles.
NextNote subroutine
        jsr .read
        ldy instrument,x
        cmp #WITH + 1
        bcs .note
        cmp #REST
        beq .rest
        bcs .setting
        lsr
        bcc .stop
        lda tuneStart,x
        sta tune,x
        lda tuneStart + 1,x
        sta tune + 1,x
        bne NextNote

.setting
        cmp #WITH
        jsr .read
        bcs .with
        sta noteLength,x
        bcc NextNote
.with   sta instrument,x
        bcs NextNote

.stop   sta tune + 1,x
.rest   lda #0
        beq .strike
.note   sta notePitch,x
        lda Instruments + ATTACK,y
.strike sta noteVolume,x
        lda noteLength,x
        sta noteTicks,x
        rts

; Keeps the carry.
.read   lda (tune,x)
        inc tune,x
        bne .done
        inc tune + 1,x
.done   rts
