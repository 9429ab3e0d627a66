; Draws a whole beam, or rubs one out, in the cycles that the sky's kernel has to spare.
;
; The rest of a frame is too short for that, but each row of mode D leaves 41 cycles on its first line and 84 on its
; second. So the kernel calls one of these routines on each line, and together they paint one row of a stroke.
; Y is that row, and the kernel leaves it alone. A stroke runs to the foot of the sky and stays ahead of the
; television's beam, so it is seen in the same frame.
;
; Nothing here may cross a page, which would take more than the cycles that sky.txt asks for.

; Points `strokeByte` at pixel `strokeX` of row Y. Uses A and X. 39 cycles.
FindRowByte subroutine
        cpy #SKY_ROWS
        bcs .done
        ldx strokeX
        lda PixelBytes,x
        adc RowLow,y            ; the carry is clear
        sta strokeByte
        lda RowHigh,y
        adc #0
        sta strokeByte + 1
.done   rts

; Stores two bytes there, and steps Y to the next row. Uses A and X. 78 cycles.
PaintRow subroutine
        cpy #SKY_ROWS
        bcs .done
        lda strokeX
        and #3
        ora (strokeBrush),y
        tax
        sty strokeRow
        ldy #0
        lda FirstBytes,x
        sta (strokeByte),y
        iny
        lda SecondBytes,x
        sta (strokeByte),y
        ldy strokeRow
        iny
        lda strokeXFine         ; the carry is still clear
        adc strokeDXFine
        sta strokeXFine
        lda strokeX
        adc strokeDX
        sta strokeX
.done   rts

; A tip is {2} pixels of ink {1}, {3} pixels right of the stroke. It has an entry for each pixel of a byte.
        mac TIP
PIXEL   set 0
        repeat 4
        .byte [[[$FFFF << [16 - 2 * {2}]] & {1}] >> [2 * [PIXEL + {3}] + HALF]] & $FF
PIXEL   set PIXEL + 1
        repend
        endm

; A brush names a tip for each row.
ERASER_TIP = 0
LASER_TIPS = 4                  ; thin, medium and thick
BOLT_TIPS  = 16                 ; left, middle and right
        mac TIPS
HALF    set {1}
        TIP 0, 0, 0
        TIP $5555, 2, 0
        TIP $5555, 3, 0
        TIP $5555, 4, 0
        TIP $FFFF, 3, 0
        TIP $FFFF, 3, 1
        TIP $FFFF, 3, 2
        endm

FirstBytes
        TIPS 8
SecondBytes
        TIPS 0

        if [>FindRowByte] != [>*]
        echo "The strokes cross a page."
        err
        endif
