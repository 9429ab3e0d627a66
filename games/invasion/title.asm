; The title, where the level and the speed are set.

LEVEL_LINE  = 80
SPEED_LINE  = 100
BEST_LINE   = 122
PROMPT_LINE = 140
SETTING_COLUMN = 11

BeginTitle subroutine
        jsr CloseScreen
        lda #0
        sta demo
        jsr DrawLogo
        ldx #Ocean - Ramps
        jsr DrawPlanet
        POINT source, TitleSigns
        jsr DrawSigns
        POINT source, TitlePrint
        jsr SetSmallPrint
        jsr ShowSettings
        SOUND 0, TitleLead
        SOUND 1, TitleChords
        SOUND 2, TitleDrums
        SOUND 3, TitleBass
        lda #TITLE
        jsr EnterPhase
        jmp OpenPoster

TitleSigns
        SIGN 8, SHORT, Ice, "STARFIELD"
        SIGN LEVEL_LINE, TALL, Mint, "LEVEL   "
        SIGN SPEED_LINE, TALL, Mint, "SPEED   "
        SIGN BEST_LINE, SHORT, Ice, "BEST    "
        SIGN PROMPT_LINE, SHORT, Gold, "PRESS FIRE"
        .byte NO_MORE_SIGNS
TitlePrint
        .byte " UP/DOWN LEVEL  LEFT/RIGHT SPEED"
        .byte "   AFTER A GAME BY NORMAN LIN   "

TitleTick subroutine
        jsr Random              ; so that no two games are alike
        jsr PulsePrompt
        lda pressed
        and #KEY_FIRE | KEY_START
        beq .level
        jmp BeginGame

.level  ldx #0
        lda #KEY_UP | KEY_SELECT
        ldy #KEY_DOWN
        jsr .adjust
        ldx #speed - level
        lda #KEY_RIGHT | KEY_OPTION
        ldy #KEY_LEFT
        jsr .adjust

        lda pressed
        beq .idle
        lda #0
        sta ticks
        sta ticks + 1
        jmp ShowSettings
.idle   lda ticks + 1
        cmp #TITLE_TIME
        bcc .done
        jmp BeginFlight

; Steps setting X round 1, 2, 3: forwards for the keys in A, and backwards for those in Y.
.adjust and pressed
        bne .up
        tya
        and pressed
        beq .done
        dec level,x
        bne .done
        lda #3
        bne .wrap
.up     inc level,x
        lda level,x
        cmp #4
        bcc .done
        lda #1
.wrap   sta level,x
.done   rts

; Draws the level, the speed and the best result with them. About 2,400 cycles.
ShowSettings subroutine
        lda #TALL
        sta letterHeight
        lda level
        ora #ZERO
        ldx #SETTING_COLUMN
        ldy #LEVEL_LINE
        jsr DrawLetter
        lda speed
        ora #ZERO
        ldy #SPEED_LINE
        jsr DrawLetter

        lda #SHORT
        sta letterHeight
        jsr FindBest
        lda best,x
        jsr ToDigits
        lda digits + 1
        ldx #SETTING_COLUMN - 1
        ldy #BEST_LINE
        jsr DrawLetter
        lda digits + 2
        inx
        ldy #BEST_LINE
        jmp DrawLetter

; Gives X, the place in `best` for this level and speed.
FindBest subroutine
        lda level
        asl
        adc level
        adc speed
        sbc #3                  ; and one more, as the carry is clear
        tax
        rts

; Runs a glint down the prompt's letters. About 190 cycles.
PulsePrompt subroutine
        lda ticks
        lsr
        lsr
        ldx #GLYPH_LINES
.line   and #7
        tay
        lda .glint,y
        sta Tints + SWARM_LINES - PROMPT_LINE - GLYPH_LINES,x
        iny
        tya
        dex
        bne .line
        rts
.glint  .byte $2A, $2C, $1C, $1E, $0E, $0E, $1E, $2C
