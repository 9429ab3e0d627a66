; The cockpit's panel: the guns with a notice between them, two numbers, and a gauge under each.

STEEL         = $86
SHIELD_COLOUR = $CA
ALARM_COLOUR  = $44
FLEET_COLOUR  = $3A
FIGURE_COLOUR = $0E

; In mode 6, a character's top two bits choose its colour.
IN_STEEL   = $00
IN_SHIELD  = $40
IN_FLEET   = $80
IN_FIGURES = $C0

NOTICE_COLUMN = 5
NOTICE_LENGTH = 10
SHIELD_COLUMN = 7
FLEET_COLUMN  = 18
GAUGE_PIXELS  = 76

; Writes the panel's fixed text, and marks both numbers as stale. Uses A and X. Slow.
ResetPanel subroutine
        ldx #2 * PANEL_COLUMNS - 1
.copy   lda .text,x
        sec
        sbc #FIRST_CHARACTER
        cpx #PANEL_COLUMNS
        bcc .store
        ora #IN_SHIELD
        cpx #PANEL_COLUMNS * 3 / 2
        bcc .store
        eor #IN_SHIELD ^ IN_FLEET
.store  sta Dashboard,x
        dex
        bpl .copy
        stx shownShield
        stx shownFleet
        rts
.text   .byte "_([])__________([])_"
        .byte "SHIELD      FLEET   "

; Shows the notice at Notices + Y for a while. Uses A and Y. 340 cycles.
PostNotice subroutine
        txa
        pha
        lda #NOTICE_TICKS
        sta noticeTimer
        lda demo
        beq .post
        ldy #Demo - Notices
.post   ldx #0
.letter lda Notices,y
        cmp #"_"
        beq .edge
        clc
        adc #IN_FIGURES
.edge   sec
        sbc #FIRST_CHARACTER
        sta Dashboard + NOTICE_COLUMN,x
        iny
        inx
        cpx #NOTICE_LENGTH
        bne .letter
        pla
        tax
        rts

Notices
Quiet   .byte "__________"
Ready   .byte "_ ALERT! _"
Raiders .byte "_ WAVE 2 _"
Darts   .byte "_ WAVE 3 _"
Danger  .byte "_ DANGER _"
Clear   .byte "_ CLEAR! _"
Breach  .byte "_ BREACH _"
Paused  .byte "_ PAUSED _"
Demo    .byte "__ DEMO __"

; Does one of the panel's jobs, since none is urgent. Uses A, X and Y. 400 cycles.
ShowPanel subroutine
        lda shield
        bpl .shield
        lda #0
.shield cmp shownShield
        beq .fleet
        sta shownShield
        jsr ToDigits
        ldy #0
        lda digits
        bne .three
        iny
.three  ldx #0
.figure lda digits,y
        ora #IN_FIGURES
        sta Readout + SHIELD_COLUMN,x
        iny
        inx
        cpx #3
        bne .figure
        rts

.fleet  lda fleet
        cmp shownFleet
        beq .notice
        sta shownFleet
        jsr ToDigits
        lda digits + 1
        ora #IN_FIGURES
        sta Readout + FLEET_COLUMN
        lda digits + 2
        ora #IN_FIGURES
        sta Readout + FLEET_COLUMN + 1
        rts

.notice lda paused
        bne .gauges
        lda noticeTimer
        beq .gauges
        dec noticeTimer
        bne .gauges
        ldy #Quiet - Notices
        jsr PostNotice
        lda #0
        sta noticeTimer
        rts

.gauges lda shownShield         ; two pixels a unit
        asl
        ldx #0
        jsr SlideGauge
        lda fleet               ; three pixels to four ships
        lsr
        lsr
        eor #$FF
        sec
        adc fleet
        ldx #1
        ; falls through

; Makes gauge X one pixel nearer to length A. The shield's grows from the left, and the fleet's from the right.
; Uses A and Y. 100 cycles.
SlideGauge subroutine
        cmp #GAUGE_PIXELS
        bcc .fits
        lda #GAUGE_PIXELS
.fits   cmp gaugeLength,x
        beq .done
        lda gaugeLength,x
        inc gaugeLength,x
        bcs .flip
        sbc #0                  ; less one, as the carry is clear
        sta gaugeLength,x
.flip   eor .mirrors,x
        clc
        adc .origins,x
        pha
        and #3
        tay
        lda .pixels,y
        and .inks,x
        sta temp
        pla
        lsr
        lsr
        tay
        lda Gauges,y
        eor temp
        sta Gauges,y
.done   rts

.mirrors .byte 0, $FF
.origins .byte 0, SKY_WIDTH
.inks    .byte %10101010, %11111111
.pixels  .byte %11000000, %00110000, %00001100, %00000000       ; every fourth is a gap
