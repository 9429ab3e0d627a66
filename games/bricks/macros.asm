; Pieces of code that several files need.

; Spends the next line on moving an object to A, from 0 to 149; {1} is its reset register. The move is
; finished by HMOVE, and leaves it a little to the right of A. Ends by cycle 69. Uses A.
MISSILE_LAG   = 2
PLAYER_LAG    = 3
STRETCHED_LAG = 4
        mac PLACE
        sta WSYNC
        sec
;@same-page
.coarse sbc #15
        bcs .coarse
;@end
        eor #7
        asl
        asl
        asl
        asl
        sta.w {1} + HMP0 - RESP0
        sta.w {1}
        endm

; Shows the balls on this line; A is its byte of the line table. 13 cycles, which must end by cycle 24, before
; the beam leaves the left side, or a ball would tear. Leaves ENDS_ROW in the carry.
        mac SHOW_BALLS
        sta ENAM0
        lsr
        sta ENAM1
        and #ON_PLAYER0 >> 1
        sta GRP0
        endm

; Starts a sound of music.asm on voice {1}. Uses A and Y. Only in the play bank.
        mac SOUND
        ldy #{1}
        lda #{2} - Notes
        jsr StartSound
        endm

; Adds {2} to the pointer {1}. Uses A.
        mac ADVANCE
        clc
        lda {1}
        adc {2}
        sta {1}
        bcc .done
        inc {1} + 1
.done
        endm

; Gives A, the register in which row A has the colour for a cracked or lit brick. Uses X. The stack has no room
; for this to be a routine.
        mac MARK_OF_ROW
        and #ROW_MASK
        tax
        lda MapOfRow,x
        tax
        USE_PAGE MAP_PAGE
        lda PAGE_READ + ROW_MARK,x
        endm

; Gives Y, the row that line Y crosses, with the carry clear; or sets the carry if there is none. Uses A.
        mac ROW_AT_LINE
        cpy #WALL_BOTTOM
        bcs .none
        lda RowOfLine,y
        tay
        cpy rowsShown
.none
        endm
