; C:, for reading, and the tape's half of SIO.
;
; A record is two marks, a control byte, 128 bytes and a checksum, at 600 baud.

TAPE_MARK       = $55
RECORD_PARTIAL  = $FA           ; its last byte is its length
RECORD_END      = $FE
RECORD_SIZE     = 3+BLOCK_SIZE
RECORD_CONTROL  = CASBUF+2
RECORD_DATA     = CASBUF+3
SHORT_GAPS      = $80           ; FTYPE and DAUX2: the motor runs on between records
TAPE_DIVISOR    = $05CC
RECORD_SECONDS  = 35            ; long enough to sit out a leader
MOTOR_FRAMES    = 30            ; for the tape to come up to speed

CassetteInit
        SET_WORD CBAUDL, TAPE_DIVISOR
        rts

; Bit 7 of ICAX2Z asks for short gaps.
CassetteOpen SUBROUTINE
        lda ICAX2Z
        sta FTYPE
        lda ICAX1Z
        and #OPNOT
        beq StartTape
NoCassetteWrite
        .byte JAM

; CSOPIV: starts the tape for reading. ReceiveRecord finds the end of the leader, so there is no need
; to wait it out. Status in Y and N. Changes A and X.
StartTape
        lda #0
        sta WMODE
        sta FEOF
        sta BPTR
        sta BLIM
        lda #PIA_ASSERT
        sta PACTL
        ldx #MOTOR_FRAMES
        jsr WaitFrames
        ldy #SUCCES
        rts

CassetteClose
        ldy #SUCCES
; Changes A.
StopTape
        lda #PIA_DATA
        sta PACTL
        rts

; Returns the file's next byte in A, and the status in Y.
CassetteGet SUBROUTINE
        ldy #EOFERR
        bit FEOF
        bmi .done
        ldx BPTR
        cpx BLIM
        bcc .have
        jsr ReadRecord
        bmi .done
        lda #0
        sta BPTR
        beq CassetteGet
.have   lda RECORD_DATA,x
        inc BPTR
        ldy #SUCCES
.done   rts

; RBLOKV: reads a record into CASBUF, and sets BLIM to its length. Returns the status in Y and N;
; it is EOFERR for the record that ends a file. Changes A and X.
ReadRecord SUBROUTINE
        ldx #DAUX1-DDEVIC
.block  lda RecordRequest,x
        sta DDEVIC,x
        dex
        bpl .block
        lda FTYPE
        sta DAUX2
        jsr SIOV
        ldy DSTATS
        bmi .done
        ldx #BLOCK_SIZE
        lda RECORD_CONTROL
        cmp #RECORD_END
        beq .end
        cmp #RECORD_PARTIAL
        bne .length
        ldx RECORD_DATA+BLOCK_SIZE-1
.length stx BLIM
        ldy #SUCCES
.done   rts
.end    lda #$FF
        sta FEOF
        ldy #EOFERR
        rts

RecordRequest
        .byte DEVICE_TAPE, 0, SIO_READ, DATA_IN
        .word CASBUF
        .byte RECORD_SECONDS, 0
        .word RECORD_SIZE
        .byte 0

; SIO's work for the tape, which takes no commands and gives no replies. Status in Y.
TapeTransfer SUBROUTINE
        bit DSTATS
        bpl .read
        jmp NoCassetteWrite
.read   lda #PIA_ASSERT
        sta PACTL
        COPY_WORD DIVISOR, CBAUDL
        lda #SERIAL_RECEIVE
        jsr StartSerial
        jsr SetDeviceTimeout
        jsr ReceiveRecord
        bit DAUX2
        bmi .done
        jmp StopTape
.done   rts

; Passes over the leader, the gap and any noise in them, until two marks come together.
ReceiveRecord SUBROUTINE
        jsr UseCallersBuffer
        jsr .mark
        bne .noise
        jsr .mark
        bne .noise
        jmp ReceiveFrame
.noise  lda TIMFLG
        bne ReceiveRecord
        ldy #TIMOUT
        rts

.mark   jsr ReceiveByte         ; returns Z set for a mark
        bmi .done
        cmp #TAPE_MARK
        bne .done
        ldx #0
        sta (BUFRLO,x)
        jsr StepFrame
        lda #0
.done   rts
