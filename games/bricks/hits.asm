; Whether a ball has met a brick. This is the quick test: it asks the bitmap, and never reads the row's code.

STEEL_BIT = 15

; Ball X, which `ball` must name too, tries to enter the point `probeX`, `probeY`. Sets the carry if it bounces
; off instead. Keeps X. 20 cycles outside the wall, 100 in a gap, and at most 300 for a hit.
Strike  subroutine
        ldy probeY
        ROW_AT_LINE
        bcs .outside
        sty hitRow
        ldx probeX
        lda CellOfPixel,x
        sta hitCell
        if SLOW_FINDER
        jsr LookAtCode
        beq .pass
        ldy hitRow
        lda hitCell
        endif

        USE_PAGE MAP_PAGE       ; which of the row's bricks has this cell?
        lsr
        ora MapOfRow,y
        tax
        lda PAGE_READ + ROW_CELLS,x
        bcc .nibble
        lsr
        lsr
        lsr
        lsr
.nibble and #$0F
        tay
        lda HalfOfBit,y
        ora hitRow
        tax
        lda solid,x             ; and is it still there?
        and MaskOfBit,y
        bne .hit
.pass   ldx ball
.outside
        clc
        rts

.hit    cpy #STEEL_BIT
        beq .steel
        sta temp
        lda queued
        cmp #QUEUE_SIZE
        beq .steel              ; with no room to note the hit, the brick must stand
        lda fireTicks
        bne .break
        ldy ToughOfHalf,x
        lda PAGE_READ,y
        bit temp
        beq .break

        eor temp                ; a tough brick only cracks
        sta PAGE_WRITE,y
        lda hitRow
        ora #CRACK_IT
        jsr NoteHit
        lda #CrackSound - Notes
        bne .ring
.steel  lda #SteelSound - Notes
.ring   ldy #1
        jsr StartSound
        ldx ball
        sec
        rts

.break  lda solid,x
        eor temp
        sta solid,x
        dec bricksLeft
        inc unpaid
        lda probeX
        sta brokeX
        lda probeY
        sta brokeY
        lda hitRow
        jsr NoteHit
        ldx ball
        lda #0
        cmp fireTicks           ; a fireball ploughs on
        rts

; Sees to it that `hitCell` of row A is cracked or erased on the screen. Uses X and Y.
NoteHit subroutine
        if SLOW_FINDER
        sta hitRow
        jmp PatchAtOnce
        else
        tay
        inc queued
        lda queueHead
        clc
        adc queued
        and #QUEUE_SIZE - 1
        tax
        sty queueRow,x
        lda hitCell
        sta queueCell,x
        rts
        endif

; `solid` has the low bytes of all eight rows, and then the high bytes.
HalfOfBit ds 8, 0
          ds 8, MOST_ROWS
MaskOfBit .byte 1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128

; For each byte of `solid`, where the map page has the matching byte of tough bricks.
ToughOfHalf
HALF    set 0
        repeat MOST_ROWS * 2
        .byte [HALF % MOST_ROWS] * MAP_STRIDE + ROW_TOUGH + HALF / MOST_ROWS
HALF    set HALF + 1
        repend
