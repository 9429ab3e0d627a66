; The kernel for the score and for text: 48 pixels, from three copies of each player.

STRIP_X = 56

; Draws the strip of the text page whose top row is Y, in its shades masked by `tint`. Call it by cycle 60 of a
; line. The next line is blank, the strip follows, and it returns at cycle 12 of the line after that.
; The players must be at STRIP_X, tripled and delayed. Uses A, X, Y and `stopLine`.
DrawStrip subroutine
        sty stopLine
        sta WSYNC
        ldx #11
;@same-page
.wait   dex
        bne .wait               ; 56
        nop
        lda Shades,y
        bit temp
        jmp .line               ; 68

; With vertical delay each player has two bytes, so three wait in the TIA and three in the registers.
;@cycles == 73
.line   and tint
        sta COLUP0
        sta COLUP1              ; 1
        lda PAGE_READ,y
        sta GRP0
        lda PAGE_READ + COLUMN_SIZE,y ;@no-cross
        sta GRP1
        lda PAGE_READ + COLUMN_SIZE * 2,y ;@no-cross
        sta GRP0                ; 22
        lda PAGE_READ + COLUMN_SIZE * 3,y ;@no-cross
        sta.w temp
        ldx PAGE_READ + COLUMN_SIZE * 4,y ;@no-cross
        lda PAGE_READ + COLUMN_SIZE * 5,y ;@no-cross
        ldy temp
        sty GRP1                ; 44
        stx GRP0
        sta GRP1
        sta GRP0                ; 53
        dec stopLine
        ldy stopLine
        lda Shades,y ;@no-cross
;@end
        bne .line               ; 68
;@end
        sta GRP0
        sta GRP1
        sta GRP0
        rts

; The colour of each row of the text page. 0 ends a strip.
;@same-page
Shades  .byte 0, $F6, $F6, $F8, $F8, $FA, $FA, $FC, $FC, $FE, $FE
        .byte 0, $F6, $F6, $F8, $F8, $FA, $FA, $FC, $FC, $FE, $FE
        .byte 0, $F8, $FA, $FA, $FC, $FC
        .byte 0, $36, $36, $38, $28, $28, $2A, $2A, $2C, $1A, $1C, $1C, $1E, $0E
;@end
