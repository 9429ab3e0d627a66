; The editor's logical lines. Each is one to three rows, and LOGMAP has a bit set for its first.
; Unless they say otherwise, these routines change A, X and Y.

LINE_ROWS       = 3
SOURCE_ROW      = SAVADR        ; word

; Returns bit A of TABMAP as the mask A for TABMAP,Y. Keeps X.
FindBit pha
        and #7
        tay
        lda BitMasks,y
        sta BITMSK
        pla
        lsr
        lsr
        lsr
        tay
        lda BITMSK
        rts

; The same for row X's bit of LOGMAP, which follows TABMAP.
FindRowBit
        txa
        clc
        adc #[LOGMAP-TABMAP]*8
        jmp FindBit

; Returns Z clear if row X starts a logical line. The top row does, and so does the one past the
; bottom. Keeps X.
StartsLine SUBROUTINE
        txa
        beq .edge
        cpx BOTSCR
        bcs .edge
        jsr FindRowBit
        and TABMAP,y
        rts
.edge   lda #1
        rts

; Marks row X as starting a line if A is $FF, or as continuing one if A is 0. Keeps X.
MarkRow pha
        jsr FindRowBit
        pla
        eor TABMAP,y
        and BITMSK
        eor TABMAP,y
        sta TABMAP,y
        rts

; Returns the first row of the cursor's line in X.
FindFirstRow SUBROUTINE
        ldx ROWCRS
        inx
.up     dex
        jsr StartsLine
        beq .up
        rts

; Returns the last row of the cursor's line in X.
FindLastRow SUBROUTINE
        ldx ROWCRS
.down   inx
        jsr StartsLine
        beq .down
        dex
        rts

; Adds a row to the cursor's line and returns it in X, or returns carry set if the line is full.
ExtendLine SUBROUTINE
        jsr FindFirstRow
        stx TMPROW
        jsr FindLastRow
        txa
        sec
        sbc TMPROW
        cmp #LINE_ROWS-1
        bcs .done
        inx
        cpx BOTSCR
        bcc .insert
        jsr Scroll
        jsr FindLastRow
        inx
.insert jsr InsertRow
        lda #0
        jsr MarkRow
        clc
.done   rts

; Removes the top line, and keeps the cursor with its text.
Scroll  SUBROUTINE
        ldx #0
        jsr RemoveLine
        lda ROWCRS
        sec
        sbc SCRFLG
        bcs .row
        lda #0
.row    sta ROWCRS
        rts

; Removes the line that starts at row X, and counts its rows in SCRFLG.
RemoveLine SUBROUTINE
        lda #0
        sta SCRFLG
.next   inc SCRFLG
        inx
        jsr StartsLine
        php
        dex
        jsr RemoveRow
        plp
        beq .next
        rts

; Removes row X, leaving a blank one at the bottom. Keeps X.
RemoveRow SUBROUTINE
        stx TMPROW
        lda INPUT_ROW
        bmi .move
        cpx INPUT_ROW
        bcc .follow
        bne .move
        lda #0                  ; the typed line's start is going: this becomes -1
        sta INPUT_ROW
.follow dec INPUT_ROW
.move   inx
        cpx BOTSCR
        bcs .blank
        jsr TakeRow
        dex
        jsr PlaceRow
        inx
        bne .move
.blank  dex
        jsr BlankRow
        ldx TMPROW
        rts

; Opens a blank line at row X, losing the bottom row. Keeps X.
InsertRow SUBROUTINE
        stx TMPROW
        lda INPUT_ROW
        bmi .bottom
        cmp TMPROW
        bcc .bottom
        inc INPUT_ROW
.bottom ldx BOTSCR
.move   dex
        cpx TMPROW
        beq BlankRow
        dex
        jsr TakeRow
        inx
        jsr PlaceRow
        jmp .move

; Makes row X an empty line. Keeps X.
BlankRow
        jsr ClearRow
        lda #$FF
        jmp MarkRow

; Points SOURCE_ROW at row X, and returns its mark in A. Keeps X.
TakeRow SUBROUTINE
        jsr FindRow
        COPY_WORD SOURCE_ROW, ADRESS
        jsr StartsLine
        beq .done
        lda #$FF
.done   rts

; Copies SOURCE_ROW to row X, and gives it the mark A. Keeps X.
PlaceRow SUBROUTINE
        jsr MarkRow
        jsr FindRow
        ldy #TEXT_COLUMNS-1
.copy   lda (SOURCE_ROW),y
        sta (ADRESS),y
        dey
        bpl .copy
        rts
