; Builds a wall in RAM, a row at a time, while the game goes on. Fixed ROM; called from the play bank.
;
; The walls' banks and the rows' RAM share a window, so each row goes by way of the work page, and takes two
; frames. The kernel draws only the rows that are finished.

OPCODE_JMP = $4C
OPCODE_INC = $E6

; Takes down the old wall, and reads the heading of wall A. About 350 cycles.
OpenWall subroutine
        sta wall
        tax
        lda WallLow,x
        sta record
        lda WallHigh,x
        sta record + 1
        jsr UseWallBank
        USE_PAGE WORK_PAGE
        ldy #WALL_FRAME - 1
.name   lda (record),y
        sta PAGE_WRITE + NAME_AT,y
        dey
        bpl .name
        ldy #WALL_FRAME
        lda (record),y
        sta frameColour
        ldy #WALL_ROWS
        lda (record),y
        sta wallRows
        ldy #WALL_BRICKS
        lda (record),y
        sta bricksLeft
        lda #0
        sta rowsShown
        sta staged
        sta queued
        lda #WALL_HEADING
; Steps `record` over A bytes, and goes back to the play bank.
PassRecord
        clc
        adc record
        sta record
        bcc .back
        inc record + 1
.back   USE_BANK PLAY_BANK
        rts

UseWallBank subroutine
        ldx wall
        ldy WallBank,x
        lda BANK_SWITCH,y
        rts

; Reads the record of the next row: its map and bitmap to their places, and the rest to the work page.
; At most 1,400 cycles.
StageRow subroutine
        jsr UseWallBank
        USE_PAGE MAP_PAGE
        ldy rowsShown
        ldx MapOfRow,y
        ldy #0
.map    lda (record),y
        sta PAGE_WRITE,x
        inx
        iny
        cpy #ROW_SOLID
        bne .map
        ldx rowsShown
        lda (record),y
        sta solid,x
        iny
        lda (record),y
        sta solid + MOST_ROWS,x

        USE_PAGE WORK_PAGE
        ldy #ROW_LENGTH
        lda (record),y
        clc
        adc #ROW_CODE
        tax
        tay
.rest   dey
        lda (record),y
        sta PAGE_WRITE,y
        cpy #ROW_FACE
        bne .rest
        dec staged
        txa
        jmp PassRecord

; Stores A at offset {1} of the row being built.
        mac PUT
        ldy #{1}
        sta (target),y
        endm

; Writes both sections of the staged row, and shows it. At most 1,650 cycles.
BuildRow subroutine
        USE_BANK ROWS_BANK
        USE_PAGE WORK_PAGE
        ldx rowsShown
        lda SlotLow,x
        sta target              ; the first section
        ora #FACE_SECTION
        sta pointer             ; the second
        lda SlotHigh,x
        eor #>[ROWS_READ ^ ROWS_WRITE]
        sta target + 1
        sta pointer + 1

        ldy #0
.heads  lda EdgeHead,y
        sta (target),y
        lda FaceHead,y
        sta (pointer),y
        iny
        cpy #HEAD_SIZE
        bne .heads
        ldx PAGE_READ + ROW_LENGTH
.stores lda PAGE_READ + ROW_CODE - HEAD_SIZE,y
        sta (target),y
        sta (pointer),y
        iny
        dex
        bne .stores
        sty index

.tail   lda FaceTail,x
        sta (pointer),y
        iny
        inx
        cpx #TAIL_SIZE
        bne .tail
        ldy index               ; the first section jumps to the second
        lda #OPCODE_JMP
        sta (target),y
        iny
        lda pointer
        sta (target),y
        iny
        ldx rowsShown
        lda SlotHigh,x
        sta (target),y
        iny                     ; and the second's branch must reach back over the stores
        lda FaceLoop + 1
        sec
        sbc PAGE_READ + ROW_LENGTH
        sta (pointer),y

        lda PAGE_READ + ROW_EDGE
        PUT EdgeA + 1 - EdgeHead
        lda PAGE_READ + ROW_EDGE + 1
        PUT EdgeX + 1 - EdgeHead
        lda PAGE_READ + ROW_FACE
        PUT FACE_SECTION + FaceA + 1 - FaceHead
        lda PAGE_READ + ROW_FACE + 1
        PUT FACE_SECTION + FaceX + 1 - FaceHead
        lda PAGE_READ + ROW_CODE
        cmp #FIRST_LONG_STORE
        bcs .built
        lda #OPCODE_INC
        PUT EdgeWait - EdgeHead
        lda #temp
        PUT EdgeWait + 1 - EdgeHead
.built  inc staged
        inc rowsShown
        USE_BANK PLAY_BANK
        rts

; Lays down a table with entry {1} for each wall.
        mac FOR_EACH_WALL
NUMBER  set 0
        repeat WALL_COUNT
        .byte {1}
NUMBER  set NUMBER + 1
        repend
        endm

WallBank FOR_EACH_WALL FIRST_WALL_BANK + NUMBER / WALLS_IN_BANK
WallLow  FOR_EACH_WALL <[BANK_WINDOW + [NUMBER % WALLS_IN_BANK] * WALL_ROOM]
WallHigh FOR_EACH_WALL >[BANK_WINDOW + [NUMBER % WALLS_IN_BANK] * WALL_ROOM]
