; The title's logo: eight letters, each 16 pixels wide and 13 rows high.

LOGO_LINE = 7
LOGO_ROWS = 13
LOGO_ROW_LINES = 3

; Draws it, with a colour for each line. Uses A, X and Y. Slow.
DrawLogo subroutine
        ldy #LOGO_LINE
        sty signLine
        jsr FindLine
        lda #0
        sta temp                ; twice the row
.row    lda #LOGO_ROW_LINES
        sta temp + 1
.line   ldy #POSTER_BYTES - 1
.letter tya
        lsr
        tax
        lda .order,x
        clc
        adc temp
        tax
        lda .letters,x
        sta (target),y
        dey
        lda .letters + 1,x
        sta (target),y
        dey
        bpl .letter
        ldx signLine
        lda .chrome - LOGO_LINE,x
        jsr TintLine
        jsr NextLine
        dec temp + 1
        bne .line
        inc temp
        inc temp
        lda temp
        cmp #2 * LOGO_ROWS
        bne .row
        rts

; A sky and a desert, as if mirrored in chrome.
.chrome .byte $0E, $74, $74, $76, $86, $86, $88, $88, $98, $9A, $9A, $9A, $9C, $9C, $9C, $9E, $9E, $0E, $0E, $0E
        .byte $42, $42, $34, $34, $36, $36, $26, $28, $28, $2A, $2A, $2C, $1C, $1C, $1E, $1E, $1E, $0E, $26

.order  .byte .i - .letters, .n - .letters, .v - .letters, .a - .letters
        .byte .s - .letters, .i - .letters, .o - .letters, .n - .letters

.letters
.i      .word %0111111111111110
        .word %0111111111111110
        .word %0000011111100000
        .word %0000011111100000
        .word %0000011111100000
        .word %0000011111100000
        .word %0000011111100000
        .word %0000011111100000
        .word %0000011111100000
        .word %0000011111100000
        .word %0000011111100000
        .word %0111111111111110
        .word %0111111111111110

.n      .word %0111100000011110
        .word %0111110000011110
        .word %0111111000011110
        .word %0111111100011110
        .word %0111111110011110
        .word %0111111111011110
        .word %0111111111111110
        .word %0111101111111110
        .word %0111100111111110
        .word %0111100011111110
        .word %0111100001111110
        .word %0111100000111110
        .word %0111100000011110

.v      .word %0111100000011110
        .word %0111100000011110
        .word %0111100000011110
        .word %0111100000011110
        .word %0111110000111110
        .word %0011110000111100
        .word %0011111001111100
        .word %0001111001111000
        .word %0001111111111000
        .word %0000111111110000
        .word %0000111111110000
        .word %0000011111100000
        .word %0000001111000000

.a      .word %0000001111000000
        .word %0000011111100000
        .word %0000011111100000
        .word %0000111111110000
        .word %0000111111110000
        .word %0001111001111000
        .word %0001111001111000
        .word %0011110000111100
        .word %0011111111111100
        .word %0111111111111110
        .word %0111111111111110
        .word %0111100000011110
        .word %0111100000011110

.s      .word %0001111111111110
        .word %0011111111111110
        .word %0111111111111110
        .word %0111110000000000
        .word %0111110000000000
        .word %0111111111111000
        .word %0011111111111100
        .word %0001111111111110
        .word %0000000000111110
        .word %0000000000111110
        .word %0111111111111110
        .word %0111111111111100
        .word %0111111111111000

.o      .word %0001111111111000
        .word %0011111111111100
        .word %0111111111111110
        .word %0111110000111110
        .word %0111100000011110
        .word %0111100000011110
        .word %0111100000011110
        .word %0111100000011110
        .word %0111100000011110
        .word %0111110000111110
        .word %0111111111111110
        .word %0011111111111100
        .word %0001111111111000
