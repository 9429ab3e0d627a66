; CIO: files by name, over the handlers in HATABS.
;
; The IOCB is worked on in page zero and copied back at the end. A handler is entered with the
; IOCB's number times 16 in X and a byte to put in A. It returns a status in Y and a byte got in A.

IOCB_SIZE       = 16
IOCB_COUNT      = 8
IOCB_COPIED     = ICAX3-IOCB    ; bytes that go to page zero
CLOSED          = $FF           ; ICHID
DEVICE_SIZE     = 3             ; an entry of HATABS
LAST_DEVICE     = 33
BYTES_NOT_RECORD = $02          ; the bit that tells GETCHR from GETREC, and PUTCHR from PUTREC

HANDLER_OPEN    = 0             ; offsets in a handler's table
HANDLER_CLOSE   = 2
HANDLER_GET     = 4
HANDLER_PUT     = 6
HANDLER_STATUS  = 8
HANDLER_SPECIAL = 10

HANDLER_TABLE   = ICAX3Z        ; word

; CIOINV: closes every IOCB without telling its handler. Changes A and X.
CioInit SUBROUTINE
        ldx #0
.next   lda #CLOSED
        sta ICHID,x
        lda #<[NotOpen-1]
        sta ICPTL,x
        lda #>[NotOpen-1]
        sta ICPTH,x
        txa
        clc
        adc #IOCB_SIZE
        tax
        bpl .next
        rts

NotOpen ldy #NOTOPN
        rts

; CIOV: does the command in IOCB X/16. Returns the status in Y and N, and the last byte moved in A.
; Keeps X.
Cio     SUBROUTINE
        sta CIOCHR
        stx ICIDNO
        txa
        and #$FF-[IOCB_COUNT-1]*IOCB_SIZE
        beq .valid
        ldy #BADIOC
        rts
.valid  ldy #0
.in     lda IOCB,x
        sta ICHIDZ,y
        inx
        iny
        cpy #IOCB_COPIED
        bne .in

        jsr DoCommand
        sty ICSTAZ

        ldx ICIDNO
        lda ICBAL,x             ; the caller gets its buffer's address back unchanged
        sta ICBALZ
        lda ICBAH,x
        sta ICBAHZ
        ldy #0
.out    lda ICHIDZ,y
        sta IOCB,x
        inx
        iny
        cpy #IOCB_COPIED
        bne .out
        ldx ICIDNO
        lda CIOCHR
        ldy ICSTAZ
        rts

; Each of the routines from here on returns its status in Y.
DoCommand SUBROUTINE
        lda ICCOMZ
        cmp #OPEN
        beq OpenChannel
        bcc .invalid
        cmp #CLOSE
        beq CloseChannel
        bcs StatusOrSpecial
        jmp Transfer
.invalid
        ldy #NVALID
        rts

; A channel whose handler refuses to open stays taken until it is closed, as programs expect.
OpenChannel SUBROUTINE
        ldy #PRVOPN
        lda ICHIDZ
        cmp #CLOSED
        bne .done
        jsr FindDevice
        bcs .done
        ldy #HANDLER_PUT
        jsr FindRoutine
        sta ICPTHZ
        stx ICPTLZ
        ldy #HANDLER_OPEN
        jmp CallHandler
.done   rts

CloseChannel SUBROUTINE
        ldy #SUCCES
        bit ICHIDZ
        bmi .free
        ldy #HANDLER_CLOSE
        jsr CallHandler
.free   SET_WORD ICPTLZ, NotOpen-1
FreeChannel
        lda #CLOSED
        sta ICHIDZ
        rts

; These also work on a closed channel, which is lent to the named device for the one call.
StatusOrSpecial SUBROUTINE
        bit ICHIDZ
        bpl .call
        jsr FindDevice
        bcs FreeChannel
        jsr .call
        jmp FreeChannel
.call   ldy #HANDLER_STATUS
        lda ICCOMZ
        cmp #STATIS
        beq CallHandler
        ldy #HANDLER_SPECIAL

; Calls the channel's routine at offset Y of its table, with CIOCHR. N follows the status.
CallHandler SUBROUTINE
        jsr .enter
        cpy #0
        rts
.enter  jsr FindRoutine
        pha
        txa
        pha
        lda CIOCHR
        ldx ICIDNO
        ldy #FNCNOT             ; so that a bare RTS serves as a missing routine
        rts

; Returns the word at offset Y of the channel's table in A (high) and X (low).
FindRoutine
        ldx ICHIDZ
        lda HATABS+1,x
        sta HANDLER_TABLE
        lda HATABS+2,x
        sta HANDLER_TABLE+1
        lda (HANDLER_TABLE),y
        tax
        iny
        lda (HANDLER_TABLE),y
        rts

; Sets ICHIDZ and ICDNOZ from the name in the buffer, or returns carry set and a status.
; The search runs backwards, so that a later handler replaces an earlier one.
FindDevice SUBROUTINE
        ldy #0
        lda (ICBALZ),y
        beq .unknown            ; 0 marks a free entry
        ldx #LAST_DEVICE
.search cmp HATABS,x
        beq .found
        dex
        dex
        dex
        bpl .search
.unknown
        ldy #NONDEV
        sec
        rts
.found  stx ICHIDZ
        iny
        lda (ICBALZ),y
        sec
        sbc #"1"
        cmp #9
        bcs .unit
        tay
        iny
.unit   sty ICDNOZ
        clc
        rts

; Gets and puts. Leaves the count of bytes moved in ICBLLZ.
Transfer SUBROUTINE
        ldy #NOTOPN
        bit ICHIDZ
        bmi .refused
        ldy #WRONLY
        and #OPNOT              ; a put command has this bit, and a get has OPNIN
        beq .access
        ldy #RDONLY
.access lda ICCOMZ
        and ICAX1Z
        and #OPNIN|OPNOT
        beq .refused
        cpy #RDONLY
        beq .put
        jsr GetBytes
        jmp .count
.put    jsr PutBytes
.count  ldx ICIDNO
        sec
        lda ICBLL,x
        sbc ICBLLZ
        sta ICBLLZ
        lda ICBLH,x
        sbc ICBLHZ
        sta ICBLHZ
.refused
        rts

; A length of 0 gets one byte, into A.
GetBytes SUBROUTINE
        lda ICBLLZ
        ora ICBLHZ
        beq GetByte
.next   jsr GetByte
        bmi .done
        ldx #0
        sta (ICBALZ,x)
        jsr StepBuffer
        bcs .done
        bne .next
        lda ICCOMZ
        and #BYTES_NOT_RECORD
        bne .done

.skip   jsr GetByte             ; the record is too long: drop the rest, and end what fitted
        bmi .done
        cmp #EOL
        bne .skip
        dec ICBAHZ
        ldy #$FF
        sta (ICBALZ),y
        ldy #TRNRCD
.done   rts

GetByte ldy #HANDLER_GET
        jsr CallHandler
        sta CIOCHR
        rts

; A length of 0 puts one byte, from A.
PutBytes SUBROUTINE
        lda ICBLLZ
        ora ICBLHZ
        beq PutByte
.next   ldx #0
        lda (ICBALZ,x)
        sta CIOCHR
        jsr PutByte
        bmi .done
        jsr StepBuffer
        bcs .done
        bne .next
        lda ICCOMZ
        and #BYTES_NOT_RECORD
        beq .end
.done   rts
.end    lda #EOL                ; the buffer ran out before the record ended
        sta CIOCHR
PutByte ldy #HANDLER_PUT
        jmp CallHandler

; Moves on past CIOCHR. Returns carry set if that ended a record, else Z set if no bytes are left.
; Keeps Y.
StepBuffer SUBROUTINE
        inc ICBALZ
        bne .length
        inc ICBAHZ
.length lda ICBLLZ
        bne .low
        dec ICBLHZ
.low    dec ICBLLZ
        lda ICCOMZ
        and #BYTES_NOT_RECORD
        bne .left
        lda CIOCHR
        cmp #EOL
        beq .done
.left   clc
        lda ICBLLZ
        ora ICBLHZ
.done   rts

; PHENTV: adds device X, whose table is at A (high) and Y (low). Carry clear if it did.
; Otherwise N is set if HATABS is full, or clear if the device is there already, with its address
; at HATABS+X and A and Y kept.
AddHandler SUBROUTINE
        pha
        txa
        ldx #0
.search cmp HATABS,x
        beq .present
        inx
        inx
        inx
        cpx #LAST_DEVICE+DEVICE_SIZE
        bne .search
        pha
        ldx #0
.free   lda HATABS,x
        beq .add
        inx
        inx
        inx
        cpx #LAST_DEVICE+DEVICE_SIZE
        bne .free
        pla
        pla
        ldy #$FF
        rts
.present
        pla
        inx
        rts
.add    pla
        sta HATABS,x
        tya
        sta HATABS+1,x
        pla
        sta HATABS+2,x
        clc
        rts
