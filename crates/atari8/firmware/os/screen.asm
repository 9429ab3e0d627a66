; S:, the display: opening a graphics mode, and putting and getting its pixels.

SPLIT_SCREEN    = $10           ; ICAX1
KEEP_SCREEN     = $20
TEXT_COLUMNS    = 40
TEXT_ROWS       = 24
WINDOW_ROWS     = 4
FULL_RAM        = $C0           ; the RAMTOP for which the table of modes gives addresses

DL_BLANK_8      = $70           ; display list instructions
DL_TEXT         = $02
DL_ADDRESS      = $40
DL_LOOP         = $41
DMA_PLAYFIELD   = $23           ; SDMCTL: the bits that the screen owns,
DMA_NORMAL      = $22           ; and their value
GTIA_MODE_BITS  = $C0           ; GPRIOR
SHOW_INVERSE    = $02           ; CHACT

OPEN_FLAGS      = HOLD1
LIST_START      = MLTTMP        ; word
ROWS_LEFT       = TMPROW

; A graphics mode: ANTIC's mode, GTIA's, columns, rows, bits a pixel, and the addresses of the screen,
; of its display list, and of the list with a text window (0 if it cannot have one).
        MAC MODE
        .byte {1}, {2}
        .word {3}
        .byte {4}, {4}*5/6
        .byte {3}*{5}/8                         ; bytes a row: 10, 20 or 40,
        .byte {3}*{5}/160+1                     ; which is five shifted left this far
        .byte [{5}<8]+[{5}<4]+[{5}<2]           ; log2 of the pixels in a byte
        .byte 8/{5}-1
        .word {6}, {7}, {8}
        ENDM

; The addresses are the customary ones, since programs use them without asking.
Modes   MODE $2, $00,  40,  24, 8, $BC40, $BC20, 0              ; 0
        MODE $6, $00,  20,  24, 8, $BD80, $BD60, $BD5E          ; 1
        MODE $7, $00,  20,  12, 8, $BE70, $BE5C, $BE58          ; 2
        MODE $8, $00,  40,  24, 2, $BE70, $BE50, $BE4E          ; 3
        MODE $9, $00,  80,  48, 1, $BD80, $BD48, $BD4A          ; 4
        MODE $A, $00,  80,  48, 2, $BBA0, $BB68, $BB6A          ; 5
        MODE $B, $00, 160,  96, 1, $B7E0, $B778, $B782          ; 6
        MODE $D, $00, 160,  96, 2, $B060, $AF98, $AFA2          ; 7
        MODE $F, $00, 320, 192, 1, $A150, $A036, $A050          ; 8
        MODE $F, $40,  80, 192, 4, $A150, $A036, 0              ; 9
        MODE $F, $80,  80, 192, 4, $A150, $A036, 0              ; 10
        MODE $F, $C0,  80, 192, 4, $A150, $A036, 0              ; 11
        MODE $4, $00,  40,  24, 8, $BBA0, $BB80, $BB7E          ; 12
        MODE $5, $00,  40,  12, 8, $BD80, $BD6C, $BD68          ; 13
        MODE $C, $00, 160, 192, 1, $B060, $AF38, $AF52          ; 14
        MODE $E, $00, 160, 192, 2, $A150, $A036, $A050          ; 15

; The table's fields, to be indexed by the mode times 16.
MODE_ANTIC      = Modes
MODE_GTIA       = Modes+1
MODE_COLUMNS    = Modes+2
MODE_ROWS       = Modes+4
MODE_SPLIT_ROWS = Modes+5
MODE_ROW_BYTES  = Modes+6
MODE_ROW_SHIFT  = Modes+7
MODE_PIXEL_SHIFT = Modes+8
MODE_LAST_PIXEL = Modes+9
MODE_SCREEN     = Modes+10
MODE_LIST       = Modes+12
MODE_SPLIT_LIST = Modes+14

DefaultColours
        .byte $28, $CA, $94, $46, $00

; Returns the current mode's index into the table in Y. Changes A.
FindMode
        lda DINDEX
; The same for mode A.
IndexMode
        asl
        asl
        asl
        asl
        tay
        rts

; Opens mode ICAX2Z, with the options in ICAX1Z. Status in Y.
ScreenOpen SUBROUTINE
        lda ICAX2Z
        and #$0F
        bne OpenMode
; E: is always mode 0, cleared and unsplit.
EditorOpen
        lda #0
        sta OPEN_FLAGS
        beq PlaceScreen

OpenMode
        ldx ICAX1Z
        stx OPEN_FLAGS
PlaceScreen SUBROUTINE
        tax
        jsr IndexMode
        lda MODE_SPLIT_LIST+1,y
        bne .options
        lda OPEN_FLAGS
        and #$FF-SPLIT_SCREEN
        sta OPEN_FLAGS
.options
        lda OPEN_FLAGS
        and #SPLIT_SCREEN
        beq .list
        iny                     ; on to MODE_SPLIT_LIST
        iny
.list   lda MODE_LIST,y
        sta LIST_START
        lda MODE_LIST+1,y
        jsr Relocate
        sta LIST_START+1
        txa
        beq .fits               ; mode 0 is never refused, or errors could not be shown
        lda APPMHI
        cmp LIST_START
        lda APPMHI+1
        sbc LIST_START+1
        bcc .fits
        jsr EditorOpen
        ldy #SCRMEM
        rts

.fits   stx DINDEX
        lda SDMCTL              ; no picture while the list is half built
        and #$FF-DMA_PLAYFIELD
        sta SDMCTL
        sta DMACTL
        jsr ResetDisplay
        jsr BuildDisplayList
        COPY_WORD SDLSTL, LIST_START
        sec
        lda LIST_START
        sbc #1
        sta MEMTOP
        lda LIST_START+1
        sbc #0
        sta MEMTOP+1

        lda OPEN_FLAGS
        and #KEEP_SCREEN
        bne .window
        jsr ClearPixels
.window lda OPEN_FLAGS
        and #SPLIT_SCREEN
        beq .text
        lda #WINDOW_ROWS
        sta BOTSCR
        jsr SwapWindow
        jsr ResetText
        jsr ClearText
        jsr ShowCursor
        jsr SwapWindow
.text   lda DINDEX
        bne .show
        jsr ResetText
        jsr ShowCursor
.show   lda SDMCTL
        ora #DMA_NORMAL
        sta SDMCTL
        ldy #SUCCES
        rts

; Moves the page in A from where the table has it to below RAMTOP.
Relocate
        sec
        sbc #FULL_RAM
        clc
        adc RAMTOP
        rts

; Gives the display's variables their values for a fresh screen in mode DINDEX.
ResetDisplay SUBROUTINE
        ldx #COLOR4-COLOR0
.colour lda DefaultColours,x
        sta COLOR0,x
        dex
        bpl .colour
        lda #>DCSORG
        sta CHBAS
        lda #SHOW_INVERSE
        sta CHACT
        lda #TEXT_ROWS
        sta BOTSCR
        ldx #LOGMAP-TABMAP-1
        lda #%00000001          ; a stop in every eighth column
.tab    sta TABMAP,x
        dex
        bpl .tab

        lda #0
        ldx #COLCRS+1-ROWCRS
.cursor sta ROWCRS,x
        sta OLDROW,x
        sta TXTROW,x
        dex
        bpl .cursor
        sta TINDEX
        sta SWPFLG
        sta CRSINH
        sta ESCFLG
        sta BUFCNT

        jsr FindMode
        lda GPRIOR
        and #$FF-GTIA_MODE_BITS
        ora MODE_GTIA,y
        sta GPRIOR
        lda MODE_SCREEN,y
        sta SAVMSC
        lda MODE_SCREEN+1,y
        jsr Relocate
        sta SAVMSC+1
        lda #256-WINDOW_ROWS*TEXT_COLUMNS
        sta TXTMSC
        ldx RAMTOP
        dex
        stx TXTMSC+1

        lda DINDEX              ; in mode 11 COLBK's luminance is that of every pixel
        cmp #11
        bne .done
        lda #$06
        sta COLOR4
.done   rts

; Writes the list for DINDEX and OPEN_FLAGS at LIST_START. X holds the mode's index, and Y the length.
BuildDisplayList SUBROUTINE
        jsr FindMode
        tax
        lda OPEN_FLAGS
        and #SPLIT_SCREEN
        beq .rows
        iny                     ; on to MODE_SPLIT_ROWS
.rows   lda MODE_ROWS,y
        sta ROWS_LEFT
        COPY_WORD ADRESS, SAVMSC
        ldy #0
        lda #DL_BLANK_8
        jsr .emit
        jsr .emit
        jsr .emit

.address
        lda MODE_ANTIC,x
        ora #DL_ADDRESS
        jsr .emitWithAddress
.next   dec ROWS_LEFT
        beq .window
        lda ADRESS
        clc
        adc MODE_ROW_BYTES,x
        sta ADRESS
        bcc .row
        inc ADRESS+1
.row    lda ADRESS+1            ; ANTIC cannot count across a 4K boundary
        and #$0F
        ora ADRESS
        beq .address
        lda MODE_ANTIC,x
        jsr .emit
        jmp .next

.window lda OPEN_FLAGS
        and #SPLIT_SCREEN
        beq .loop
        COPY_WORD ADRESS, TXTMSC
        lda #DL_TEXT|DL_ADDRESS
        jsr .emitWithAddress
        lda #DL_TEXT
        REPEAT WINDOW_ROWS-1
        jsr .emit
        REPEND
.loop   COPY_WORD ADRESS, LIST_START
        lda #DL_LOOP

.emitWithAddress
        jsr .emit
        lda ADRESS
        jsr .emit
        lda ADRESS+1
.emit   sta (LIST_START),y
        iny
        rts

; Points ADRESS at row X. Changes A.
FindRow SUBROUTINE
        tya
        pha
        jsr FindMode
        lda MODE_ROW_SHIFT,y
        tay
        lda #0
        sta ADRESS+1
        stx ADRESS
        txa
        asl
        rol ADRESS+1
        asl
        rol ADRESS+1
        adc ADRESS              ; five times the row
        bcc .double
        inc ADRESS+1
.double asl
        rol ADRESS+1
        dey
        bne .double
        adc SAVMSC
        sta ADRESS
        lda ADRESS+1
        adc SAVMSC+1
        sta ADRESS+1
        pla
        tay
        rts

; Clears the mode's rows. Changes A, X and Y.
ClearPixels
        jsr FindMode
        ldx MODE_ROWS,y
; Clears the first X rows.
ClearRows SUBROUTINE
        dex
        jsr ClearRow
        txa
        bne ClearRows
        rts

; Clears row X. Changes A and Y.
ClearRow SUBROUTINE
        jsr FindRow
        jsr FindMode
        lda MODE_ROW_BYTES,y
        tay
        lda #0
.next   dey
        sta (ADRESS),y
        bne .next
        rts

; Returns carry set if the cursor is off the screen. Changes A and Y.
CheckCursor SUBROUTINE
        jsr FindMode
        lda ROWCRS
        cmp MODE_ROWS,y
        bcs .done
CheckColumn
        lda COLCRS
        cmp MODE_COLUMNS,y
        lda COLCRS+1
        sbc MODE_COLUMNS+1,y
.done   rts

; Finds the cursor's pixel: its byte is at (ADRESS),Y, and DMASK has its bits. Changes A and X.
FindPixel SUBROUTINE
        ldx ROWCRS
        jsr FindRow
        jsr FindMode
        lda COLCRS
        and MODE_LAST_PIXEL,y
        clc
        adc MODE_LAST_PIXEL,y
        tax
        lda PixelMasks,x
        sta DMASK
        ldx MODE_PIXEL_SHIFT,y
        lda COLCRS+1
        lsr
        lda COLCRS
.halve  dex
        bmi .found
        ror
        clc
        bcc .halve
.found  tay
        rts

PixelMasks
        .byte $FF
        .byte $F0, $0F
        .byte $C0, $30, $0C, $03
BitMasks
        .byte $80, $40, $20, $10, $08, $04, $02, $01

; Plots the colour or ATASCII character A at the cursor. Changes A, X and Y.
Plot    SUBROUTINE
        sta CHAR
        jsr FindPixel
        lda DMASK
        cmp #$FF
        bne .align
        lda CHAR
        jsr ToScreenCode
        sta (ADRESS),y
        rts
.shift  asl CHAR
.align  lsr
        bcc .shift
        lda CHAR
        eor (ADRESS),y
        and DMASK
        eor (ADRESS),y
        sta (ADRESS),y
        rts

; Returns the colour or ATASCII character at the cursor in A. Changes X and Y.
Locate  SUBROUTINE
        jsr FindPixel
        lda (ADRESS),y
        ldx DMASK
        cpx #$FF
        beq ToAtascii
        and DMASK
        sta CHAR
        txa
        bne .align
.shift  lsr CHAR
.align  lsr
        bcc .shift
        lda CHAR
        rts

; The two codes have the same four groups of 32 characters, in different orders.
; Both routines convert A, and change X.
ToScreenCode SUBROUTINE
        jsr FindGroup
        eor .changes,x
        rts
.changes
        .byte $40, $20, $60, $00

ToAtascii SUBROUTINE
        jsr FindGroup
        eor .changes,x
        rts
.changes
        .byte $20, $60, $40, $00

FindGroup
        pha
        asl
        asl
        rol
        rol
        and #3
        tax
        pla
        rts

; Returns Z set if S: is showing the editor's screen, and so shares its cursor. Changes A.
IsEditorScreen
        lda BOTSCR
        eor #TEXT_ROWS
        ora DINDEX
        rts

; Plots A at the cursor and moves on. Only CLEAR and EOL are controls. Status in Y.
ScreenPut SUBROUTINE
        sta ATACHR
        jsr IsEditorScreen
        bne .graphics
        lda ATACHR
        cmp #CLEAR
        beq .editor
        ldx #$80
        stx ESCFLG
.editor jmp EditorPut

.graphics
        lda ATACHR
        cmp #CLEAR
        beq .clear
        jsr CheckCursor
        bcs OffScreen
        jsr WaitIfPaused
        lda ATACHR
        cmp #EOL
        beq NextPixelRow
        jsr Plot
        jsr RememberCursor
        jmp NextPixel
.clear  jsr ClearPixels
        jsr HomePixel
        jmp TakeBreak

; Returns the pixel at the cursor in A and ATACHR, and moves on. Status in Y.
ScreenGet SUBROUTINE
        jsr CheckCursor
        bcs OffScreen
        jsr IsEditorScreen
        beq .editor
        jsr Locate
        sta ATACHR
        jmp NextPixel
.editor jsr HideCursor
        jsr Locate
        sta ATACHR
        jsr CursorRight
        bcc .show
        jsr CursorDown
.show   jsr ShowCursor
        jmp EndPixel

NextPixel
        jsr StepRight
        jsr FindMode
        jsr CheckColumn
        bcc EndPixel
NextPixelRow
        inc ROWCRS
        jsr FirstColumn
EndPixel
        lda ATACHR
        jmp TakeBreak

OffScreen
        jsr HomePixel
        ldy #CRSROR
        rts

HomePixel
        lda #0
        sta ROWCRS
FirstColumn
        lda #0
        sta COLCRS
        sta COLCRS+1
        rts

; Makes the cursor the start of the next DRAWTO. Changes A.
RememberCursor
        lda ROWCRS
        sta OLDROW
        COPY_WORD OLDCOL, COLCRS
        rts

; Waits while CONTROL-1 has paused the output. Changes A.
WaitIfPaused
        lda SSFLAG
        bne WaitIfPaused
        rts
