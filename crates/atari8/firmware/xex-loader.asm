; The part that the disk and tape loaders share: loads an XEX from a stream of 128-byte blocks.
;
; The stream ends with a segment header of four zeros. It must not load into $0400-$047F, where the
; blocks arrive, or into $0700-$07FF. Page zero is the program's, so the pointers are operands.
;
; The file that includes this supplies:
;   FIRST_INDEX  0 if the stream's first block is in the buffer already, or else BLOCK_SIZE
;   ReadBlock    fills the buffer with the next block, and returns N set on failure
;   REST         a macro that leaves the device idle while the program's code runs

BUFFER          = $0400
BLOCK_SIZE      = 128
ROM_RTS         = $E4C0

        ORG $0700
Header  .byte 0, [End-Header]/BLOCK_SIZE
        .word Header
        .word ROM_RTS           ; nothing to initialise, and this page may not last

; The OS calls this as the boot record's code.
NextSegment SUBROUTINE
        lda #0
        sta INITAD
        sta INITAD+1
.header jsr GetByte
        sta .store+1
        jsr GetByte
        sta .store+2
        and .store+1
        cmp #$FF                ; $FFFF may come before any header
        beq .header
        jsr GetByte
        sta .lastLow+1
        jsr GetByte
        sta .lastHigh+1
        ora .lastLow+1
        beq .run

.copy   jsr GetByte
.store  sta.w 0
        lda .store+1
.lastLow
        cmp #0
        lda .store+2
.lastHigh
        sbc #0                  ; carry set once the last byte is stored
        inc .store+1
        bne .more
        inc .store+2
.more   bcc .copy

        lda INITAD
        ora INITAD+1
        beq NextSegment
        REST
        jsr .init
        jmp NextSegment

.run    REST
        jsr .start
        jmp (DOSVEC)
.start  jmp (RUNAD)
.init   jmp (INITAD)

; Returns the stream's next byte in A. If the device fails, returns that to the OS instead.
GetByte SUBROUTINE
.index  ldx #FIRST_INDEX
        bpl .have
        jsr ReadBlock
        bmi .failed
        ldx #0
.have   lda BUFFER,x
        inx
        stx .index+1
        rts
.failed pla
        pla
        sec
        rts
