; Finds the store that draws a given cell, by counting cycles through the row's own code. Fixed ROM; the rows'
; RAM must be in the bank window.
;
; This rests on three facts from supercat's write-up. Every opcode is $7A or more, and every operand 8 or less.
; Each instruction takes one cycle more than it has bytes. And only the stores are negative.
;
; Cell 0 begins as the first store ends, and a store's colour shows from the moment that it ends.

FIRST_LONG_STORE = $88          ; opcodes from here on have an address of two bytes
STORE_REGISTER   = %00000011
LAST_EDGE        = CELLS - 3    ; no brick begins further right
FLOOR            = $10          ; keeps the count above every operand

; Points `pointer` at the stores of row Y's face, for reading, and `target` at those of its edge, for writing.
; 40 cycles with the call. Keeps X and Y.
PointAtRow subroutine
        lda SlotLow,y
        ora #HEAD_SIZE
        sta target
        eor #HEAD_SIZE ^ [HEAD_SIZE + FACE_SECTION]
        sta pointer
        lda SlotHigh,y
        sta pointer + 1
        eor #>[ROWS_READ ^ ROWS_WRITE]
        sta target + 1
        rts

; The first form, by the write-up's method: a byte at a time. A is the cell. Gives Y, the offset from `pointer`
; of its store. Uses A and X. At most 663 cycles with the call.
FindByBytes subroutine
        cmp #LAST_EDGE          ; further on, the walk would leave the stores
        bcc .within
        lda #LAST_EDGE
.within tax
        ldy #0
        lda (pointer),y
        cmp #FIRST_LONG_STORE
        txa
        adc #FLOOR + 3          ; the first store's 3 or 4 cycles come before cell 0
        dey
;@same-page
.walk   iny
        cmp (pointer),y         ; the count lies between operands and opcodes, so this borrows for an opcode
        sbc #1                  ; which therefore costs 2 cycles, and an operand 1
        cmp #FLOOR
        bcs .walk
        iny                     ; the instruction with byte Y is still running as the cell is drawn
.opcode dey
        lda (pointer),y
        cmp #FLOOR
        bcc .opcode
.store  dey                     ; so the colour is that of the store before it
        lda (pointer),y
        bpl .store
;@end
        rts

; The second form: an instruction at a time. It notes each store that it passes, so the way back to the last one
; is a single step. The same arguments and result; uses `temp` too. At most 429 cycles with the call.
;
; The `inc` after the stores looks like a long store that never ends in time, so the walk needs no other limit.
FindByOpcodes subroutine
        tax                     ; cycles to go
        ldy #0
        lda (pointer),y
        cmp #FIRST_LONG_STORE
        bcs .passLong
        bcc .passShort
;@same-page
.long   txa
        sbx #4                  ; X = (A AND X) - 4
        bcc .back
.passLong
        sty temp
        iny
        iny
        iny
        lda (pointer),y
        bpl .nop
.store  cmp #FIRST_LONG_STORE
        bcs .long
        txa
        sbx #3
        bcc .back
.passShort
        sty temp
        iny
.pass   iny
        lda (pointer),y
        bmi .store
.nop    dex
        dex
        bpl .pass
;@end
.back   ldy temp
        rts

        if SLOW_FINDER
Find    = FindByBytes
        else
Find    = FindByOpcodes
        endif

; Makes the store at offset Y write register A (its opcode's low bits), in both sections. Gives X, the old
; opcode. Uses A and Y. 48 cycles with the call.
Recolour subroutine
        sta temp
        lax (pointer),y
        and #<~STORE_REGISTER
        ora temp
; The same, but A is the whole opcode. Uses X only for the result above.
SetOpcode
        sta (target),y
        sta temp
        tya
        clc
        adc #FACE_SECTION
        tay
        lda temp
        sta (target),y
        rts
