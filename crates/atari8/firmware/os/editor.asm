; E:, the screen editor. It works on the whole of mode 0, or in another mode's text window.

ESCAPE          = $1B
UP              = $1C
DOWN            = $1D
LEFT            = $1E
RIGHT           = $1F
CLEAR           = $7D
BACKSPACE       = $7E
TAB             = $7F
DELETE_LINE     = $9C
INSERT_LINE     = $9D
CLEAR_TAB       = $9E
SET_TAB         = $9F
BELL            = $FD
DELETE_CHAR     = $FE
INSERT_CHAR     = $FF

INVERSE         = $80
BLANK           = 0             ; a space's screen code
LEFT_MARGIN     = 2
CURSOR_SIZE     = OLDADR+2-ROWCRS       ; the variables that the text window has a copy of

INPUT_ROW       = BUFSTR        ; where the typed line starts, then its next character; negative if gone
INPUT_COLUMN    = BUFSTR+1
CARRIED         = INSDAT        ; the character on its way along a line

EditorInit
        lda #LEFT_MARGIN
        sta LMARGN
        lda #TEXT_COLUMNS-1
        sta RMARGN
        rts

; Shows or obeys the character in A. Status in Y.
EditorPut SUBROUTINE
        sta ATACHR
        jsr WaitIfPaused
        jsr EnterText
        bcc .put
        lda ATACHR              ; clearing the screen does not need a cursor
        cmp #CLEAR
        bne LeaveText
.put    jsr PutCharacter
        jsr TakeBreak

; Ends a call that began with EnterText. Returns ATACHR in A, and the status, Y, in Y and N.
LeaveText SUBROUTINE
        sty DSTAT
        jsr ShowCursor
        lda SWPFLG
        beq .done
        jsr SwapWindow
.done   lda ATACHR
        ldy DSTAT
        rts

; Makes the text's cursor the current one and takes it off the screen. If it was out of range, homes
; it and returns carry set and a status in Y.
EnterText SUBROUTINE
        lda BOTSCR
        cmp #WINDOW_ROWS
        bne .whole
        jsr SwapWindow
        jmp .hide
.whole  lda DINDEX
        beq .hide
        jsr EditorOpen          ; this mode has nowhere to put text
.hide   jsr HideCursor
        lda #TEXT_COLUMNS-1
        cmp RMARGN
        bcs .check
        sta RMARGN
.check  jsr CheckCursor
        bcs .home
        lda ROWCRS
        cmp BOTSCR
        bcc .done
.home   jsr HomeText
        ldy #CRSROR
        sec
.done   rts

; Exchanges the graphics cursor and screen with the text window's. Changes A, X and Y.
SwapWindow SUBROUTINE
        ldx #CURSOR_SIZE-1
.next   lda TXTROW,x
        ldy ROWCRS,x
        sta ROWCRS,x
        tya
        sta TXTROW,x
        dex
        bpl .next
        lda SWPFLG
        eor #$FF
        sta SWPFLG
        rts

; Changes A and Y.
HideCursor
        ldy #0
        lda OLDCHR
        sta (OLDADR),y
        rts

; Notes the cursor's cell in OLDADR and OLDCHR, and inverts it unless CRSINH is set.
; Changes A, X and Y.
ShowCursor SUBROUTINE
        ldx ROWCRS
        jsr FindRow
        lda ADRESS
        clc
        adc COLCRS
        sta OLDADR
        lda ADRESS+1
        adc #0
        sta OLDADR+1
        ldy #0
        lda (OLDADR),y
        sta OLDCHR
        ldx CRSINH
        bne .done
        eor #INVERSE
        sta (OLDADR),y
.done   rts

; Returns a typed line, a character a call, in A. The first call lets the user edit until RETURN.
; Status in Y.
EditorGet SUBROUTINE
        jsr EnterText
        bcs .leave
        lda BUFCNT
        bne .next
        jsr EditLine
        bmi .leave
        jsr MeasureInput
        jsr FindLastRow
        stx ROWCRS
        jsr NewLine

.next   dec BUFCNT
        beq .end
        ldx INPUT_ROW
        bmi .end
        jsr FindRow
        ldy INPUT_COLUMN
        lda (ADRESS),y
        jsr ToAtascii
        inc INPUT_COLUMN
        cpy RMARGN
        bcc .got
        inc INPUT_ROW
        ldy LMARGN
        sty INPUT_COLUMN
        bcs .got
.end    lda #0
        sta BUFCNT
        lda #EOL
.got    sta ATACHR
        ldy #SUCCES
.leave  jmp LeaveText

; Echoes keys until RETURN or an error. Status in Y and N.
EditLine SUBROUTINE
        lda ROWCRS
        sta INPUT_ROW
        lda COLCRS
        sta INPUT_COLUMN
        lda ICAX1Z              ; bit 0 reads the screen as if RETURN had been pressed
        lsr
        bcs .entered
.key    jsr ShowCursor
        jsr KeyboardGet
        sty DSTAT
        jsr HideCursor
        ldy DSTAT
        bmi .done
        lda ATACHR
        cmp #EOL
        beq .entered
        jsr PutCharacter
        jmp .key
.entered
        ldy #SUCCES
.done   rts

; Sets BUFCNT to the length of the cursor's logical line, less its trailing blanks and with an EOL.
; If typing began in this line, what comes before that point is a prompt and is left out.
MeasureInput SUBROUTINE
        jsr FindLastRow
        cpx INPUT_ROW
        php
        jsr FindFirstRow
        plp
        bcc .whole
        cpx INPUT_ROW
        bcc .count
        beq .count
.whole  stx INPUT_ROW
        lda LMARGN
        sta INPUT_COLUMN

.count  lda #1
        sta BUFCNT
        sta LOGCOL
        ldx INPUT_ROW
        ldy INPUT_COLUMN
.row    jsr FindRow
.cell   inc LOGCOL
        lda (ADRESS),y
        beq .blank
        lda LOGCOL
        sta BUFCNT
.blank  cpy RMARGN
        iny
        bcc .cell
        inx
        jsr StartsLine
        bne .done
        ldy LMARGN
        jmp .row
.done   rts

; Returns N clear, and X its place in the tables, if A is a control character. Keeps A and Y.
FindControl SUBROUTINE
        ldx #CONTROLS_SIZE-3
.search cmp Controls,x
        beq .done
        dex
        dex
        dex
        bpl .search
.done   rts

        MAC CONTROL
        .byte {1}
        .word {2}-1
        ENDM

Controls
        CONTROL EOL, NewLine
        CONTROL ESCAPE, Escape
        CONTROL UP, CursorUp
        CONTROL DOWN, CursorDown
        CONTROL LEFT, CursorLeft
        CONTROL RIGHT, CursorRight
        CONTROL CLEAR, ClearText
        CONTROL BACKSPACE, Backspace
        CONTROL TAB, Tab
        CONTROL DELETE_LINE, DeleteLine
        CONTROL INSERT_LINE, InsertLine
        CONTROL CLEAR_TAB, ClearTab
        CONTROL SET_TAB, SetTab
        CONTROL BELL, Bell
        CONTROL DELETE_CHAR, DeleteCharacter
        CONTROL INSERT_CHAR, InsertCharacter
CONTROLS_SIZE = . - Controls

; Shows or obeys ATACHR. It and the routines that it calls change A, X and Y.
PutCharacter SUBROUTINE
        lda ESCFLG
        ora DSPFLG
        tay
        lda #0
        sta ESCFLG
        lda ATACHR
        cmp #EOL                ; nothing escapes this one
        beq NewLine
        cpy #0
        bne .show
        jsr FindControl
        bmi .show
        lda Controls+2,x
        pha
        lda Controls+1,x
        pha
        rts

.show   jsr Plot
        jsr RememberCursor
        jsr CursorRight
        bcc .done
        ldx ROWCRS
        inx
        jsr StartsLine
        beq NewLine
        jsr ExtendLine
        jmp NewLine
.done   rts

NewLine SUBROUTINE
        lda LMARGN
        sta COLCRS
        inc ROWCRS
        lda ROWCRS
        cmp BOTSCR
        bcc .done
        jmp Scroll
.done   rts

Escape  lda #$80
        sta ESCFLG
        rts

; The four moves wrap round the screen's edges.
CursorUp SUBROUTINE
        dec ROWCRS
        bpl .done
        ldx BOTSCR
        dex
        stx ROWCRS
.done   rts

CursorDown SUBROUTINE
        ldx ROWCRS
        inx
        cpx BOTSCR
        bcc .done
        ldx #0
.done   stx ROWCRS
        rts

CursorLeft SUBROUTINE
        ldx COLCRS
        dex
        lda LMARGN
        cmp COLCRS
        bcc .done
        ldx RMARGN
.done   stx COLCRS
        rts

; Returns carry set if it wrapped.
CursorRight SUBROUTINE
        ldx COLCRS
        cpx RMARGN
        inx
        bcc .done
        ldx LMARGN
.done   stx COLCRS
        rts

ClearText
        ldx BOTSCR
        jsr ClearRows

; Makes each row a logical line of its own, and homes the cursor.
ResetText
        lda #$FF
        sta LOGMAP
        sta LOGMAP+1
        sta LOGMAP+2
        sta INPUT_ROW
HomeText
        jsr HomePixel
        lda LMARGN
        sta COLCRS
        rts

; Stops at the start of the logical line.
Backspace SUBROUTINE
        lda LMARGN
        cmp COLCRS
        bcc .erase
        ldx ROWCRS
        jsr StartsLine
        bne .done
        dec ROWCRS
.erase  jsr CursorLeft
        lda #" "
        jmp Plot
.done   rts

; Goes to the next stop, or to the next logical line.
Tab     SUBROUTINE
        jsr CursorRight
        bcc .test
        jsr NewLine
        ldx ROWCRS
        jsr StartsLine
        bne .done
.test   jsr FindTabBit
        and TABMAP,y
        beq Tab
.done   rts

SetTab  jsr FindTabBit
        ora TABMAP,y
        sta TABMAP,y
        rts

ClearTab
        jsr FindTabBit
        eor #$FF
        and TABMAP,y
        sta TABMAP,y
        rts

; Sets LOGCOL, and returns its bit as the mask A for TABMAP,Y.
FindTabBit SUBROUTINE
        jsr FindFirstRow
        lda COLCRS
.row    cpx ROWCRS
        bcs .found
        adc #TEXT_COLUMNS
        inx
        bne .row
.found  sta LOGCOL
        jmp FindBit

InsertLine
        ldx ROWCRS
        jsr InsertRow
        lda LMARGN
        sta COLCRS
        rts

DeleteLine
        jsr FindFirstRow
        stx ROWCRS
        lda LMARGN
        sta COLCRS
        jmp RemoveLine

; Passes each character back a cell, from the end of the logical line to the cursor.
DeleteCharacter SUBROUTINE
        lda #BLANK
        sta CARRIED
        jsr FindLastRow
.row    jsr FindRow
        lda LMARGN
        cpx ROWCRS
        bne .limit
        lda COLCRS
.limit  sta TMPCOL
        ldy RMARGN
.cell   jsr ExchangeCell
        dey
        bmi .above
        cpy TMPCOL
        bcs .cell
.above  cpx ROWCRS
        beq .done
        dex
        bpl .row
.done   rts

; Passes each character on a cell, from the cursor. The last is lost if the line cannot grow.
InsertCharacter SUBROUTINE
        lda #BLANK
        sta CARRIED
        ldx ROWCRS
        ldy COLCRS
.row    jsr FindRow
.cell   jsr ExchangeCell
        cpy RMARGN
        iny
        bcc .cell
        inx
        jsr StartsLine
        beq .below
        lda CARRIED
        beq .done
        jsr ExtendLine
        bcs .done
.below  ldy LMARGN
        jmp .row
.done   rts

; Exchanges CARRIED with the cell at (ADRESS),Y. Changes A.
ExchangeCell
        lda (ADRESS),y
        pha
        lda CARRIED
        sta (ADRESS),y
        pla
        sta CARRIED
        rts
