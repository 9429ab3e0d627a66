; The second half of a hit. hits.asm takes the brick out of the bitmap at once, and queues it. Here one brick a
; frame is found in its row's code and patched, so no frame pays for more than one finder. Fixed ROM.

; Takes the oldest hit from the queue, which must have one. At most 650 cycles.
PatchBrick subroutine
        USE_BANK ROWS_BANK
        dec queued
        ldx queueHead
        inx
        txa
        and #QUEUE_SIZE - 1
        sta queueHead
        tax
        lda queueRow,x
        sta hitRow
        and #ROW_MASK
        tay
        jsr PointAtRow
        lda queueCell,x
        jsr Find
; Cracks or erases, as `hitRow` says, the store at offset Y.
PatchStore
        lda #0                  ; sty
        bit hitRow
        bpl .patch
        lda hitRow
        MARK_OF_ROW
.patch  jmp Recolour

MapOfRow
ROW     set 0
        repeat MOST_ROWS
        .byte ROW * MAP_STRIDE
ROW     set ROW + 1
        repend

RowOfLine
        ds WALL_TOP, MOST_ROWS
LINE    set 0
        repeat WALL_BOTTOM - WALL_TOP
        .byte LINE / ROW_LINES
LINE    set LINE + 1
        repend

; Only the pixels that a ball can reach have entries.
CellOfPixel = * - BALL_MIN_X
PIXEL   set BALL_MIN_X
        repeat BALL_MAX_X - BALL_MIN_X
        .byte [PIXEL - FIRST_CELL_X] / 3
PIXEL   set PIXEL + 1
        repend
        .byte CELLS - 1         ; the last brick is a pixel wider

        if SLOW_FINDER
; For slow.asm, in the play bank. Gives A, the register of the store that draws `hitCell` of `hitRow`, which is 0
; for a gap; and `storeAt`, its offset. Uses X and Y.
LookAtCode subroutine
        USE_BANK ROWS_BANK
        ldy hitRow
        jsr PointAtRow
        lda hitCell
        jsr FindByBytes
        sty storeAt
        USE_BANK PLAY_BANK
        and #STORE_REGISTER
        rts

; Patches the store that LookAtCode found.
PatchAtOnce subroutine
        USE_BANK ROWS_BANK
        ldy storeAt
        jsr PatchStore
        USE_BANK PLAY_BANK
        rts
        endif
