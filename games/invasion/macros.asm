; Pieces of code that several files need.

; Stores the address {2} at {1}. Uses A.
        mac POINT
        lda #<[{2}]
        sta {1}
        lda #>[{2}]
        sta {1} + 1
        endm

; Starts the sound {2} of music.asm on voice {1}. Uses A and Y.
        mac SOUND
        lda #<{2}
        sta tuneStart + 2 * {1}
        lda #>{2}
        ldy #2 * {1}
        jsr StartSound
        endm

; Goes to entry Y of the table at {1}, whose words are each a routine's address less one. Uses A.
        mac DISPATCH
        lda {1} + 1,y
        pha
        lda {1},y
        pha
        rts
        endm

; Makes A positive after a subtraction. The carry must still be the subtraction's.
        mac MAGNITUDE
        bcs .positive
        eor #$FF
        adc #1
.positive
        endm

; The sky's kernel runs this on line {1}. See strokes.asm.
        mac SKY_EXTRA
        if {1} & 1
        jsr PaintRow
        else
        jsr FindRowByte
        endif
        endm

; The swarm's kernel runs this on every line. 8 cycles.
        mac SWARM_EXTRA
        lda Tints,y
        sta COLPF0
        endm

; A line of a poster, for DrawSigns: its top line, SHORT or TALL, its ramp of colours, and its words.
; In the words, a, b and c stand for the three of `digits`.
        mac SIGN
        .byte {1}, {2}, {3} - Ramps, .end - .words
.words  .byte {4}
.end
        endm
