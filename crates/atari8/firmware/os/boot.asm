; Booting from tape and disk, and what happens when nothing boots.
;
; A boot record starts with a flag byte, a count of 128-byte blocks (0 for 256), a load address and
; an initialisation address. Its code is called at the seventh byte, and returns carry set to fail.

BOOT_HEADER_SIZE = 6

; Boots a tape if START was held. After a warm start, initialises the one that booted before.
BootTape SUBROUTINE
        lda WARMST
        beq .cold
        lda BOOTQ
        and #BOOTED_TAPE
        bne .init
        rts
.cold   lda CKEY
        beq .done
        lda #SHORT_GAPS
        sta FTYPE
        inc CASSBT
        jsr CSOPIV
        jsr ReadBootBlock
        bmi .failed
        jsr LoadBootRecord
        bcs .failed
        dec CASSBT
        COPY_WORD CASINI, DOSINI
        lda #BOOTED_TAPE
        sta BOOTQ
.init   jmp (CASINI)
.failed dec CASSBT
        jsr StopTape
        jmp SayBootError
.done   rts

; Boots drive 1 if it answers, trying until it succeeds. After a warm start, initialises what
; booted before.
BootDisk SUBROUTINE
        lda WARMST
        beq .cold
        lda BOOTQ
        and #BOOTED_DISK
        bne CallDosInit
.done   rts
.cold   lda #1
        sta DUNIT
        lda #DISK_STATUS
        sta DCOMND
        jsr DSKINV
        bmi .done
        SET_WORD DAUX1, 1
        jsr ReadBootBlock
        bmi .failed
        jsr LoadBootRecord
        bcs .failed
        jsr CallDosInit
        lda BOOTQ
        ora #BOOTED_DISK
        sta BOOTQ
        rts
.failed jsr SayBootError
        jmp .cold

CallDosInit
        jmp (DOSINI)

; Given its first block in BOOT_BUFFER, loads a boot record and calls it. Carry set on failure.
LoadBootRecord SUBROUTINE
        ldx #3
.header lda BOOT_BUFFER,x
        sta DFLAGS,x
        dex
        bpl .header
        COPY_WORD DOSINI, BOOT_BUFFER+4
        COPY_WORD RAMLO, BOOTAD
.block  ldy #BLOCK_SIZE-1
.copy   lda BOOT_BUFFER,y
        sta (RAMLO),y
        dey
        bpl .copy
        lda RAMLO
        clc
        adc #BLOCK_SIZE
        sta RAMLO
        bcc .count
        inc RAMLO+1
.count  dec DBSECT
        beq .loaded
        inc DAUX1
        bne .read
        inc DAUX2
.read   jsr ReadBootBlock
        bpl .block
        sec
        rts

.loaded lda CASSBT
        beq .call
        jsr ReadBootBlock       ; usually the end-of-file record; loaders expect it to be gone
.call   lda BOOTAD
        clc
        adc #BOOT_HEADER_SIZE
        sta RAMLO
        lda BOOTAD+1
        adc #0
        sta RAMLO+1
        jmp (RAMLO)

; Reads the next tape record, or sector DAUX1, into BOOT_BUFFER. Status in Y and N.
ReadBootBlock SUBROUTINE
        lda CASSBT
        beq .disk
        jmp RBLOKV
.disk   lda #SIO_READ
        sta DCOMND
        SET_WORD DBUFLO, BOOT_BUFFER
        jmp DSKINV

; DOSVEC's default, BLKBDV and PUPDIV. The screen of a program that has ended is left to be read,
; until a key hands it to the editor.
Idle    SUBROUTINE
        lda BOOTQ
        ora TRAMSZ
        bne .wait
        ldx #NothingBooted-Messages
        jsr Say
.wait   cli
        ldx CH
        inx
        beq .wait
        lda #OPNIN|OPNOT
        sta ICAX1Z
.edit   jsr EditorGet
        jmp .edit

SayBootError
        ldx #BootError-Messages

; Prints the line at Messages+X. Changes A, X and Y.
Say     SUBROUTINE
        txa
        pha
        lda Messages,x
        jsr EditorPut
        pla
        tax
        inx
        lda Messages-1,x
        cmp #EOL
        bne Say
        rts

Messages
BootError
        .byte "BOOT ERROR", EOL
NothingBooted
        .byte "beamrace OS: no program is running.", EOL
