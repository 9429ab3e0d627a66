; The vertical blank: the clock, attract mode, timers, shadows and controllers.

VBLANK_VCOUNT   = 248/2
SPEAKER_REST    = $08           ; CONSOL: also lets the three keys be read
KEY_UP          = $04           ; SKSTAT
FULL_LUMINANCE  = $FE           ; DRKMSK
HALF_LUMINANCE  = $F6

; SYSVBV. Stage 1 always runs. Stage 2 would upset code that is short of time, so it is skipped
; when CRITIC is set or the interrupted code had IRQs off.
SystemVblank SUBROUTINE
        inc RTCLOK+2
        bne .attract
        inc ATRACT              ; reaches $80 after about nine minutes
        inc RTCLOK+1
        bne .attract
        inc RTCLOK
.attract
        ldx #FULL_LUMINANCE
        lda #0
        bit ATRACT
        bpl .masks
        stx ATRACT              ; held at $FE, so that it cannot wrap to 0
        ldx #HALF_LUMINANCE
        lda RTCLOK+1
.masks  stx DRKMSK
        sta COLRSH

        ldx #0
        jsr CountDown
        bne .critical
        jsr CallTimer1
.critical
        lda CRITIC
        bne ExitVblank
        tsx
        lda STACK+4,x           ; the status, under Y, X and A
        and #FLAG_I
        beq VblankStage2

; XITVBV.
ExitVblank
        pla
        tay
        pla
        tax
        pla
        rti

VblankStage2 SUBROUTINE
        lda PENV
        sta LPENV
        lda PENH
        sta LPENH
        COPY_WORD DLISTL, SDLSTL
        lda SDMCTL
        sta DMACTL
        lda GPRIOR
        sta PRIOR
        lda CHBAS
        sta CHBASE
        lda CHACT
        sta CHACTL
        lda #SPEAKER_REST
        sta CONSOL
        cli

        ldx #COLOR4-PCOLR0
.colour lda PCOLR0,x
        eor COLRSH
        and DRKMSK
        sta COLPM0,x
        dex
        bpl .colour

        ldx #CDTMV2-CDTMV1
        jsr CountDown
        bne .flags
        jsr CallTimer2
.flags  ldx #CDTMV5-CDTMV1
.timer  jsr CountDown
        bne .running
        sta CDTMF3-[CDTMV3-CDTMV1],x
.running
        dex
        dex
        cpx #CDTMV2-CDTMV1
        bne .timer

        lda SKSTAT
        and #KEY_UP
        bne .released
        lda SRTIMR
        beq .controllers
        dec SRTIMR
        bne .controllers
        jsr RepeatKey
        jmp .controllers
.released
        lda #0
        sta SRTIMR
        lda KEYDEL
        beq .controllers
        dec KEYDEL

        ; An XL has two ports. It shows them again where an 800 has its third and fourth.
.controllers
        lda PORTA
        tay
        and #$0F
        sta STICK0
        sta STICK2
        tya
        lsr
        lsr
        lsr
        lsr
        sta STICK1
        sta STICK3
        lda TRIG0
        sta STRIG0
        sta STRIG2
        lda TRIG1
        sta STRIG1
        sta STRIG3

        ldx #3
.paddle lda POT0,x
        sta PADDL0,x
        sta PADDL4,x
        tya
        and PaddleButtons,x
        beq .button
        lda #1
.button sta PTRIG0,x
        sta PTRIG4,x
        dex
        bpl .paddle
        sta POTGO
        jmp (VVBLKD)

; A paddle's button is wired as its port's left or right.
PaddleButtons
        .byte $04, $08, $40, $80

CallTimer1
        jmp (CDTMA1)
CallTimer2
        jmp (CDTMA2)

; Counts down the timer at CDTMV1+X, unless it is stopped. Returns Z set, and A = 0, only if it has
; just run out. Keeps X and Y.
CountDown SUBROUTINE
        lda CDTMV1,x
        bne .low
        lda CDTMV1+1,x
        beq .stopped
        dec CDTMV1+1,x
.low    dec CDTMV1,x
        bne .done
        lda CDTMV1+1,x
.done   rts
.stopped
        lda #1
        rts

; SETVBV: stores X (high) and Y (low) in timer A (1-5), VVBLKI (6) or VVBLKD (7). Changes A and X.
; NMIEN cannot be read back, so instead of masking the vertical blank this keeps out of its way.
SetVblankWord SUBROUTINE
        asl
        pha
        txa
        pha
        lda #VBLANK_VCOUNT-1
.wait   cmp VCOUNT
        beq .wait
        tsx                     ; if VCOUNT has just stepped, the NMI comes before the first store
        lda STACK+2,x
        tax
        pla
        sta CDTMV1-1,x
        tya
        sta CDTMV1-2,x
        pla
        rts

; Waits for VCOUNT to step X times, about 128 microseconds each whatever DMA takes. Changes A and X.
Pause   SUBROUTINE
        lda VCOUNT
.same   cmp VCOUNT
        beq .same
        dex
        bne Pause
        rts

; Waits for X vertical blanks. Changes A and X.
WaitFrames SUBROUTINE
        lda RTCLOK+2
.same   cmp RTCLOK+2
        beq .same
        dex
        bne WaitFrames
        rts
