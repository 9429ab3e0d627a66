; SIO: the serial bus.
;
; The caller waits for the transfer anyway, so POKEY is polled with IRQs off. Countdown timer 1,
; which runs in the vertical blank's first stage, limits every wait for a device.

DEVICE_DISK     = $31
DEVICE_TAPE     = $60
SIO_READ        = $52           ; DCOMND
DATA_IN         = $40           ; DSTATS
DATA_OUT        = $80

REPLY_ACK       = $41
REPLY_COMPLETE  = $43
REPLY_ERROR     = $45

SCAN_KEYS       = $03           ; SKCTL
SERIAL_RECEIVE  = $10           ; asynchronous, timed by channel 4
SERIAL_SEND     = $20
NO_OVERRUN      = $20           ; SKSTAT; bit 7 is clear after a framing error
SERIAL_CLOCKS   = $28           ; AUDCTL: channels 3 and 4 linked, at 1.79 MHz
PURE_TONE       = $A0           ; AUDC4
SERIAL_VOLUME   = 4
BUS_DIVISOR     = $28           ; 19,200 baud
SERIAL_IRQS     = IRQ_RECEIVED|IRQ_SEND_READY|IRQ_SENT|IRQ_BREAK

DIVISOR         = BUFRFL        ; word: the rate in use. Polling has no need of these two flags

COMMAND_SIZE    = 4
COMMAND_TRIES   = 14
DEVICE_TRIES    = 2
ACK_FRAMES      = 3             ; a device has 16 ms, and the first frame may be nearly over
SETTLE_PAUSE    = 9             ; 1.1 ms, before a command or data frame
HOLD_PAUSE      = 7             ; 0.8 ms, before the command line is let go

; SIOINV. Changes A.
SioInit lda #PIA_DATA
        sta PACTL
        sta PBCTL
        lda #SCAN_KEYS
        sta SSKCTL
        sta SKCTL
        sta SOUNDR
        rts

; SIOV: serves the device control block. Returns the status in Y, N and DSTATS. Changes A and X.
Sio     SUBROUTINE
        php
        sei
        tsx
        stx STACKP
        lda #1
        sta CRITIC
        lda DDEVIC
        cmp #DEVICE_TAPE
        bne .bus
        jsr TapeTransfer
        jmp EndSio
.bus    jsr BusTransfer

; Puts POKEY back as it is for the keyboard and for sound. Y is the status.
EndSio  ldx STACKP              ; BREAK comes here from any depth
        txs
        sty DSTATS
        sty STATUS
        lda #PIA_DATA
        sta PBCTL
        lda #0
        sta AUDC4
        sta AUDCTL
        sta IRQEN
        jsr SetSerialMode
        lda POKMSK
        sta IRQEN
        lda #0
        sta CRITIC
        tax
        tay
        jsr SetTimeout
        plp
        ldy DSTATS
        rts

; Runs a command, with retries. Each routine from here on returns its status in Y and N.
BusTransfer SUBROUTINE
        SET_WORD DIVISOR, BUS_DIVISOR
        lda #DEVICE_TRIES
        sta DRETRY
.device lda #COMMAND_TRIES
        sta CRETRY
.command
        jsr SendCommand
        bpl .accepted
        dec CRETRY
        bne .command
        beq .again
.accepted
        jsr FinishCommand
        bpl .done
.again  dec DRETRY
        bne .device
.done   rts

; Sends the command frame and waits for the device to accept it.
SendCommand SUBROUTINE
        lda DDEVIC
        clc
        adc DUNIT
        sta CDEVIC
        dec CDEVIC
        lda DCOMND
        sta CCOMND
        COPY_WORD CAUX1, DAUX1
        SET_WORD BUFRLO, CDEVIC
        SET_WORD BFENLO, CDEVIC+COMMAND_SIZE
        lda #PIA_ASSERT
        sta PBCTL
        jsr SendFrame
        ldx #HOLD_PAUSE
        jsr Pause
        lda #PIA_DATA
        sta PBCTL

AwaitAck SUBROUTINE
        ldx #0
        ldy #ACK_FRAMES
        jsr SetTimeout
        jsr ReceiveByte
        bmi .done
        cmp #REPLY_ACK
        beq .status
        ldy #DNACK
.status tya
.done   rts

; Sends any data, waits for the device to do its work, and receives any data.
FinishCommand SUBROUTINE
        jsr UseCallersBuffer
        bit DSTATS
        bpl .work
        jsr SendFrame
        jsr AwaitAck
        bmi .done
.work   jsr SetDeviceTimeout
        jsr ReceiveByte
        bmi .done
        sta ERRFLG
        cmp #REPLY_COMPLETE
        beq .data
        cmp #REPLY_ERROR        ; a device that has failed still sends its data
        beq .data
        ldy #DNACK
        rts
.data   bit DSTATS
        bvc .verdict
        jsr UseCallersBuffer
        jsr ReceiveFrame
        bmi .done
.verdict
        lda ERRFLG
        cmp #REPLY_COMPLETE
        beq .status
        ldy #DERROR
.status tya
.done   rts

; Points BUFRLO at the caller's buffer and BFENLO past it, and starts a checksum. Changes A.
UseCallersBuffer
        clc
        lda DBUFLO
        sta BUFRLO
        adc DBYTLO
        sta BFENLO
        lda DBUFHI
        sta BUFRHI
        adc DBYTHI
        sta BFENHI
        lda #0
        sta CHKSUM
        rts

; Adds A to the checksum and moves on a byte. Returns Z set at the buffer's end. Changes A.
StepFrame SUBROUTINE
        clc
        adc CHKSUM
        adc #0                  ; the carry goes round
        sta CHKSUM
        inc BUFRLO
        bne .compare
        inc BUFRHI
.compare
        lda BUFRLO
        cmp BFENLO
        bne .done
        lda BUFRHI
        cmp BFENHI
.done   rts

; Sends the buffer and its checksum, then turns to receiving. Gives no status.
SendFrame SUBROUTINE
        lda #SERIAL_SEND
        jsr StartSerial
        ldx #SETTLE_PAUSE
        jsr Pause
        ldy #0
        sty CHKSUM
.next   lda (BUFRLO),y
        jsr SendByte
        lda (BUFRLO),y
        jsr StepFrame
        bne .next
        lda CHKSUM
        jsr SendByte
        lda #IRQ_SENT
.drain  bit IRQST
        bne .drain
        lda #SERIAL_RECEIVE

; Sets POKEY up for serial mode A, at the rate in DIVISOR. Changes A.
StartSerial
        jsr SetSerialMode
        lda DIVISOR
        sta AUDF3
        lda DIVISOR+1
        sta AUDF4
        lda #0
        sta IRQEN
        lda #SERIAL_IRQS
        sta IRQEN

; Gives channels 3 and 4 to the serial port, and lets it be heard unless SOUNDR is 0. Changes A.
ClockSerial SUBROUTINE
        lda #SERIAL_CLOCKS
        sta AUDCTL
        lda #PURE_TONE
        sta AUDC3
        lda SOUNDR
        beq .volume
        lda #SERIAL_VOLUME
.volume ora #PURE_TONE
        sta AUDC4
        rts

; Puts A in SKCTL's serial bits, and clears the errors. Changes A.
SetSerialMode
        eor SSKCTL
        and #$F8
        eor SSKCTL
        sta SSKCTL
        sta SKCTL
        sta SKRES
        rts

; SENDEV: readies POKEY to send, for a program with serial interrupt handlers of its own. Changes A.
SendEnable
        lda #SERIAL_SEND
        jsr SetSerialMode
        lda POKMSK
        and #$FF-IRQ_RECEIVED-IRQ_SENT
        ora #IRQ_SEND_READY
        sta POKMSK
        sta IRQEN
        jmp ClockSerial

; Sends A, and waits until POKEY can take another. Changes A.
SendByte SUBROUTINE
        sta SEROUT
        lda #IRQ_SEND_READY
.wait   bit IRQST
        bne .wait
        lda #SERIAL_IRQS-IRQ_SEND_READY
        sta IRQEN
        lda #SERIAL_IRQS
        sta IRQEN
        rts

; Fills the rest of the buffer and checks the sum.
ReceiveFrame SUBROUTINE
        jsr ReceiveByte
        bmi .done
        ldx #0
        sta (BUFRLO,x)
        jsr StepFrame
        bne ReceiveFrame
        jsr ReceiveByte
        bmi .done
        cmp CHKSUM
        beq .status
        ldy #CHKERR
.status tya
.done   rts

; Receives a byte in A. BREAK abandons the whole call. Changes X.
ReceiveByte SUBROUTINE
        lda #IRQ_RECEIVED
        bit IRQST
        bpl .break
        beq .arrived
        lda TIMFLG
        bne ReceiveByte
        ldy #TIMOUT
        rts
.arrived
        ldx SERIN
        lda #SERIAL_IRQS-IRQ_RECEIVED
        sta IRQEN
        lda #SERIAL_IRQS
        sta IRQEN
        lda SKSTAT
        sta SKRES
        ldy #FRMERR
        asl
        bcc .status
        ldy #OVRRUN
        and #NO_OVERRUN*2
        beq .status
        ldy #SUCCES
.status txa
        cpy #0
        rts
.break  jsr StopTape
        ldy #BRKABT
        jmp EndSio

; Allows DTIMLO times 64 frames, and one more so that 0 is not for ever.
SetDeviceTimeout
        lda DTIMLO
        lsr
        lsr
        tax
        lda DTIMLO
        ror
        ror
        ror
        and #$C0
        tay
        iny

; Has TIMFLG cleared after X (high) and Y (low) frames. Changes A and X.
SetTimeout
        SET_WORD CDTMA1, TimeIsUp
        lda #1
        jsr SetVblankWord
        lda #1
        sta TIMFLG
        rts

TimeIsUp
        lda #0
        sta TIMFLG
        rts
