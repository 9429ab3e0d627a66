; Arithmetic.

; Gives a random byte in A. Keeps X and Y. 42 cycles.
; This is a 16-bit xorshift. POKEY's RANDOM depends on the very cycle, so the rules keep clear of it: the same
; controls then give the same game on any machine.
Random subroutine
        lda seed + 1
        lsr
        lda seed
        ror
        eor seed + 1
        sta seed + 1
        ror
        eor seed
        sta seed
        eor seed + 1
        sta seed + 1
        rts

; Divides the word at `temp` by the byte after it, which is from 1 to 127. Uses A and Y. 440 cycles.
Divide subroutine
        lda #0
        ldy #16
.bit    asl temp
        rol temp + 1
        rol
        cmp temp + 2
        bcc .next
        sbc temp + 2
        inc temp
.next   dey
        bne .bit
        rts

; Writes A, from 0 to 199, to `digits`, with spaces for leading zeros. Uses A, X and Y. 120 cycles.
ToDigits subroutine
        ldy #0
        cmp #100
        bcc .tens
        sbc #100
        ldy #ZERO + 1
.tens   sty digits
        ldx #ZERO - 1
        sec
.ten    inx
        sbc #10
        bcs .ten
        adc #ZERO + 10
        sta digits + 2
        cpx #ZERO
        bne .store
        tya
        bne .store
        tax
.store  stx digits + 1
        rts
