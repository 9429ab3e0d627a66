; The wall's kernel. Fixed ROM, because the rows themselves fill the bank window.
;
; The playfield is solid from side to side, and the sides are the background. A row of bricks is 48 cycles of
; stores to COLUPF, made by `beamrace gen bricks`:
;
;     sta, stx    a brick in the colour of A or X
;     sax         a brick in a third colour, A AND X
;     sty         a gap, since Y is 0
;     $7A         a nop, which widens a brick by six pixels
;
; Each store comes in a 3-cycle and a 4-cycle form. Its two low bits pick the register, so clearing them erases
; a brick and leaves the timing alone.
;
; Each row has 128 bytes of RAM, with two sections of code $39 bytes apart. Both hold the same stores. The first
; runs once, with lighter colours, for the bricks' top edge. The second loops for their faces, at exactly 76
; cycles a line, until the line table says stop. Then Mortar draws a black line and enters the next row.

SLOT_SIZE    = 128
FACE_SECTION = $39
HEAD_SIZE    = 17               ; the stores begin this far into each section

; The rest of each section, which loader.asm copies round the stores. The numbers are the cycles at which
; instructions end. The first store must end at 25, as the beam leaves the left side.

EdgeHead
        sta WSYNC
;@cycles == 21
        SHOW_BALLS              ; 13
EdgeA   lda #0
EdgeX   ldx #0                  ; 17
EdgeWait
        nop                     ; `inc temp` if the first store is a short one, and all is then a cycle later
        nop                     ; 21
;@end
                                ; 69, after the stores
                                ; 72, after a jump to the second section
FaceHead
;@cycles == 5
FaceX   ldx #0
        bit temp                ; 1
;@end
;@cycles == 76 - CELLS
FaceLine
        lda (line),y            ; 6 ;@no-cross
        SHOW_BALLS              ; 19
FaceA   lda #0                  ; 21
                                ; 69, after the stores
FaceTail
        inc line                ; 74
FaceLoop
        bcc FaceLine            ; 1
;@end
        jmp Mortar              ; 3
TAIL_SIZE = * - FaceTail

; Draws `rowsShown` rows, which must be at least one. Call it by cycle 50 of the line above the wall, with `line`
; at the wall's top and `wallRow` 0. Returns by cycle 60 of the last mortar, with Y the next line. Uses A and X.
DrawWall subroutine
        lda BANK_SWITCH + ROWS_BANK ; emulators know an E7 cartridge by this instruction
        ldy #0
        lda (line),y
        inc line
        jmp ROWS_READ

Mortar  lda (line),y            ; 8
;@cycles == 16
        SHOW_BALLS
        sty COLUPF              ; 24
;@end
        inc line
        ldx wallRow
        inx
        cpx rowsShown
        beq .done               ; 39
        stx wallRow
        lda SlotLow,x
        sta target
        lda SlotHigh,x
        sta target + 1          ; 56
        lda (line),y
        inc line
        jmp (target)            ; 71, or 72 after a late row, and just in time for WSYNC
.done   ldy line
        USE_BANK SCREEN_BANK
        rts

; Where each row is read.
;@same-page
SlotLow
ROW     set 0
        repeat MOST_ROWS
        .byte <[ROWS_READ + ROW * SLOT_SIZE]
ROW     set ROW + 1
        repend
SlotHigh
ROW     set 0
        repeat MOST_ROWS
        .byte >[ROWS_READ + ROW * SLOT_SIZE]
ROW     set ROW + 1
        repend
;@end
