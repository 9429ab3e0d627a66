; Draws the title and the endings: one bit a pixel, 128 across, in a colour that the kernel changes on every line.

POSTER_BYTES  = 16
SHORT         = 1
TALL          = 2
NO_MORE_SIGNS = $FF
SIGN_HEADING  = 4
PLANET_LINES  = 36
PLANET_BAND   = 3               ; lines of one colour
SMALL_PRINT_COLOUR = $08

; Colours from the top down: one for each row of a glyph, or for each band of the planet.
Ramps
Silver  .byte $0E, $0E, $0E, $0E, $0C, $0C, $0C
Ice     .byte $0E, $0E, $9E, $9E, $9C, $9C, $9A
Mint    .byte $BE, $BE, $BC, $BC, $BA, $BA, $B8
Gold    .byte $1E, $1E, $1C, $2C, $2A, $2A, $28
Flame   .byte $2E, $2C, $3C, $3A, $38, $48, $46
Ocean   .byte $9E, $9C, $9A, $A8, $A8, $B6, $B6, $A4, $A4, $94, $92, $90
Ashes   .byte $1E, $2A, $28, $36, $36, $34, $34, $42, $32, $42, $30, $40

; Points `target` at line Y. Uses A. 40 cycles.
FindLine subroutine
        tya
        lsr
        lsr
        lsr
        lsr
        ora #>Screen
        sta target + 1
        tya
        asl
        asl
        asl
        asl
        sta target
        rts

; Moves `target` down a line. Uses A. 29 cycles.
NextLine subroutine
        lda target
        clc
        adc #POSTER_BYTES
        sta target
        bcc .done
        inc target + 1
.done   rts

; Gives line `signLine` colour A, and goes on to the next. Uses Y. 40 cycles.
TintLine subroutine
        pha
        lda #SWARM_LINES
        sec
        sbc signLine
        tay
        pla
        sta Tints,y
        inc signLine
        rts

; Draws character A in column X from line Y down, at `letterHeight`. Uses A and Y. 930 cycles.
DrawLetter subroutine
        jsr FindGlyph
        jsr FindLine
        txa
        ora target
        sta target
        lda #0
        sta temp
.row    lda letterHeight
        sta temp + 1
.line   ldy temp
        lda (glyph),y
        ldy #0
        sta (target),y
        jsr NextLine
        dec temp + 1
        bne .line
        inc temp
        lda temp
        cmp #GLYPH_LINES
        bne .row
        rts

; Draws the list of signs at `source`, each centred. Uses A, X and Y. Slow.
DrawSigns subroutine
        ldy #0
        lda (source),y
        cmp #NO_MORE_SIGNS
        bne .sign
        rts
.sign   sta signLine
        iny
        lda (source),y
        sta letterHeight
        ldy #SIGN_HEADING - 1
        lda (source),y
        clc
        adc #SIGN_HEADING
        sta signEnd
        lda #POSTER_BYTES
        sec
        sbc (source),y
        lsr
        tax
        php                     ; the carry is set if it belongs half a letter further right

        ldy #SIGN_HEADING
.letter sty signPlace
        lda (source),y
        sec
        sbc #FIRST_CHARACTER
        cmp #"a" - FIRST_CHARACTER
        bcc .draw
        tay
        lda digits - ["a" - FIRST_CHARACTER],y
.draw   ldy signLine
        jsr DrawLetter
        inx
        ldy signPlace
        iny
        cpy signEnd
        bne .letter

        pla
        and #1
        sta signPlace
        ldy #2
        lda (source),y
        tax
        lda #GLYPH_LINES
        sta temp
.row    lda letterHeight
        sta temp + 1
.line   lda signPlace
        beq .tint
        jsr Nudge
.tint   lda Ramps,x
        jsr TintLine
        dec temp + 1
        bne .line
        inx
        dec temp
        bne .row

        lda source
        clc
        adc signEnd
        sta source
        bcc .next
        inc source + 1
.next   jmp DrawSigns

; Moves line `signLine` four pixels right. Uses A and Y. Slow.
Nudge subroutine
        ldy signLine
        jsr FindLine
        ldy #POSTER_BYTES - 1
.shift  lda (target),y
        sta temp + 2
        dey
        lda (target),y
        repeat 4
        lsr
        ror temp + 2
        repend
        iny
        lda temp + 2
        sta (target),y
        dey
        bne .shift
        rts

; Draws the top of the planet at the foot of the poster, in the ramp at Ramps + X. Uses A, X and Y. Slow.
DrawPlanet subroutine
        stx temp
        ldy #SWARM_LINES - PLANET_LINES
        sty signLine
        jsr FindLine
        lda #PLANET_BAND
        sta temp + 1
.line   ldy signLine
        lda .halfWidths - [SWARM_LINES - PLANET_LINES],y
        ldy #POSTER_BYTES / 2
.span   sta temp + 2            ; the pixels left, from the middle outwards
        tax
        cpx #8
        bcc .ends
        ldx #8
.ends   lda .rightEnds,x
        sta (target),y
        jsr .mirror
        lda .leftEnds,x
        sta (target),y
        jsr .mirror
        iny
        lda temp + 2
        sec
        sbc #8
        beq .tint
        bcs .span

.tint   ldx temp
        lda Ramps,x
        jsr TintLine
        dec temp + 1
        bne .next
        lda #PLANET_BAND
        sta temp + 1
        inc temp
.next   jsr NextLine
        lda signLine
        cmp #SWARM_LINES
        bne .line
        rts

.mirror tya
        eor #POSTER_BYTES - 1
        tay
        rts

.rightEnds .byte $00, $80, $C0, $E0, $F0, $F8, $FC, $FE, $FF
.leftEnds  .byte $00, $01, $03, $07, $0F, $1F, $3F, $7F, $FF
.halfWidths
        .byte 8, 14, 18, 21, 24, 26, 29, 31, 33, 34, 36, 38, 39, 41, 42, 43, 45, 46
        .byte 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 58, 59, 60, 61, 61, 62

; Copies the two lines of small print at `source`. Uses A and Y. Slow.
SetSmallPrint subroutine
        ldy #2 * PRINT_COLUMNS - 1
.copy   lda (source),y
        sec
        sbc #FIRST_CHARACTER
        sta SmallPrint,y
        dey
        bpl .copy
        rts
