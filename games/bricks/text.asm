; Renders the score and the words into the text page: one of the six columns in each frame that has time. So nothing
; else needs to ask for text, and a change wipes across in a tenth of a second.

; At most 650 cycles, or 1,450 with a banner.
RenderText subroutine
        dec textColumn
        bpl .column
        lda #COLUMNS - 1
        sta textColumn
.column USE_PAGE TEXT_PAGE
        lda textColumn
        jsr DigitOfScore
        tay
        ldx textColumn
        lda ColumnAt,x
        tax
LINE    set 0
        repeat SCORE_LINES
        lda Digits + LINE * 10,y
        sta PAGE_WRITE + SCORE_STRIP - LINE,x
LINE    set LINE + 1
        repend

        jsr ChooseStatus
        ldx #STATUS_STRIP
        jsr RenderPair
        ldx phase
        cpx #SERVE
        bcs .done
        lda UpperMessages,x
        bit attract
        bpl .upper
        lda #NoMessage - Messages
.upper  ldx #UPPER_STRIP
        jsr RenderPair
        jsr ChooseLower
        ldx #LOWER_STRIP
        jmp RenderPair
.done   rts

; These give A, a message.
ChooseStatus subroutine
        lda #Paused - Messages
        bit paused
        bmi .done
        lda #PressFire - Messages
        bit attract
        bmi .done
        ldx phase
        lda StatusMessages,x
        ldx newsTicks
        beq .done
        ldx news
        lda NewsMessages - 1,x
.done   rts

ChooseLower subroutine
        ldx phase
        lda LowerMessages,x
        cpx #OVER
        bne .done
        bit newBest
        bpl .done
        lda #NewBest - Messages
.done   rts

; Gives A, digit A of the score, counted from the left; the best score's digits follow. Uses X.
DigitOfScore subroutine
        lsr
        tax
        lda score,x
; Gives the low digit of A if the carry is set, or else the high one.
Digit   bcs .low
        lsr
        lsr
        lsr
        lsr
.low    and #$0F
        rts

; Row LINE of the two glyphs at `pointer`, once if the carry is set and otherwise twice, at X and below.
        mac RENDER_ROW
        ldy pointer
        lda Font + LINE,y
        ldy pointer + 1
        eor Font + LINE,y
        and #$F0
        eor Font + LINE,y
        sta PAGE_WRITE,x
        dex
        bcs .done
        sta PAGE_WRITE,x
        dex
.done
        endm

; Renders this column's two characters of message A, in the strip whose top row is X.
RenderPair subroutine
        stx index
        clc
        adc textColumn
        adc textColumn
        sta ball
        tay
        lda Messages,y
        jsr Glyph
        sta pointer
        ldy ball
        lda Messages + 1,y
        jsr Glyph
        sta pointer + 1

        ldx textColumn
        lda ColumnAt,x
        clc
        adc index
        tax
        lda index
        cmp #STATUS_STRIP       ; the banner's strips are twice as tall
LINE    set 0
        repeat GLYPH_LINES
        RENDER_ROW
LINE    set LINE + 1
        repend
        rts

; Gives A, the offset in Font of character A. Small letters stand for things that change. Uses X.
Glyph   subroutine
        cmp #'a
        bcc .plain
        cmp #'m
        bcc .name
        cmp #'s
        bcc .best
        cmp #'u
        bcc .level
        sbc #'u
        cmp lives
        lda #HEART
        bcc .plain
.space  lda #SPACE
        bne .plain
.name   tax
        USE_PAGE WORK_PAGE
        lda PAGE_READ + NAME_AT - 'a,x
        USE_PAGE TEXT_PAGE
        bcc .plain
.best   sbc #'m - 1 - COLUMNS   ; the carry is clear
        jsr DigitOfScore
        bpl .digit
.level  cmp #'t
        lda level
        jsr Digit
.digit  ora #'0
.plain  sec
        sbc #'0
        bcc .space
        sta temp
        asl
        asl
        adc temp
        rts

ColumnAt .byte 0, COLUMN_SIZE, COLUMN_SIZE * 2, COLUMN_SIZE * 3, COLUMN_SIZE * 4, COLUMN_SIZE * 5

; a to l: the wall's name. m to r: the best score. s, t: the level. u to y: a heart for each life.
Messages
NoMessage   .byte "            "
Lives       .byte "uvwxyWALL st"
Best        .byte "BEST  mnopqr"
WallNumber  .byte "  WALL  st  "
WallName    .byte "abcdefghijkl"
PressFire   .byte " PRESS FIRE "
SelectDemo  .byte "SELECT: DEMO"
WellDone    .byte "  SMASHING  "
Bonus       .byte " BONUS 1000 "
GameOver    .byte " GAME  OVER "
NewBest     .byte "  NEW BEST  "
Paused      .byte "   PAUSED   "
MultiNews   .byte " MULTI BALL "
WideNews    .byte "  WIDE BAT  "
SlowNews    .byte " SLOW  BALL "
FireNews    .byte "  FIREBALL  "
LifeNews    .byte " EXTRA LIFE "

; By phase.
StatusMessages .byte Best - Messages, Lives - Messages, Lives - Messages, Best - Messages
               .byte Lives - Messages, Lives - Messages, Lives - Messages, WallName - Messages
UpperMessages  .byte PressFire - Messages, WallNumber - Messages, WellDone - Messages, GameOver - Messages
LowerMessages  .byte SelectDemo - Messages, WallName - Messages, Bonus - Messages, NoMessage - Messages
; By capsule.
NewsMessages   .byte MultiNews - Messages, WideNews - Messages, SlowNews - Messages, FireNews - Messages
               .byte LifeNews - Messages
