; The title, where the level and the speed are set.

LEVEL_LINE  = 84
SPEED_LINE  = 103
BEST_LINE   = 123
PROMPT_LINE = 141
SETTING_COLUMN = 12

; Draws the title, starts its tune and shows it. Uses A, X and Y. Slow.
BeginTitle subroutine
        jsr CloseScreen
        lda #0
        sta demo
        lda #TITLE
        jsr EnterPhase
        jsr DrawLogo
        jsr DrawParade
        ldx #Ocean - Ramps
        jsr DrawPlanet
        POINT source, TitleSigns
        jsr DrawSigns
        POINT source, TitlePrint
        jsr SetSmallPrint
        jsr ShowSettings
        jsr ShowRecord
        SOUND 0, TitleLead
        SOUND 1, TitleChords
        SOUND 2, TitleDrums
        SOUND 3, TitleBass
        jmp OpenPoster

TitleSigns
        SIGN LEVEL_LINE, TALL, Mint, "LEVEL     "
        SIGN SPEED_LINE, TALL, Mint, "SPEED     "
        SIGN BEST_LINE, SHORT, Silver, "BEST      "
        SIGN PROMPT_LINE, SHORT, Gold, "PRESS FIRE"
        .byte NO_MORE_SIGNS
TitlePrint
        .byte " UP/DOWN LEVEL  LEFT/RIGHT SPEED"
        .byte "   AFTER A GAME BY NORMAN LIN   "

; Takes the settings, and starts a game or the demonstration. Uses A, X and Y.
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
        sta ticks + 1           ; puts off the demonstration
        jmp ShowSettings
.idle   lda recordDue           ; a frame has time for only one of the three drawings
        bne ShowRecord
        lda ticks + 1
        cmp #TITLE_TIME
        bcs .demo
        jmp MarchParade
.demo   jmp BeginFlight         ; A is not 0

; Steps setting X round 1, 2, 3: forwards for the keys in A, and backwards for those in Y.
.adjust and pressed
        bne .up
        tya
        and pressed
        beq .done
        dec level,x
        bne .done
        lda #SETTINGS
        bne .wrap
.up     inc level,x
        lda level,x
        cmp #SETTINGS + 1
        bcc .done
        lda #1
.wrap   sta level,x
.done   rts

; Draws the level and the speed. Uses A, X and Y. 1,900 cycles.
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
        sta recordDue
        ldy #SPEED_LINE
        jmp DrawLetter

; Draws the best result with these settings: a time if it was a win, or else the count. Uses A, X and Y. 2,600 cycles.
ShowRecord subroutine
        lda #0
        sta recordDue
        lda #SHORT
        sta letterHeight
        jsr FindRecord
        lda bestCount,x
        cmp #FLEET_SIZE
        beq .time
        jsr ToDigits
        lda #SPACE
        beq .record
.time   ldy bestMinutes,x
        lda bestSeconds,x
        jsr TimeToDigits
        lda #COLON
.record ldx #SETTING_COLUMN - 2
        jsr .letter
        ldx #SETTING_COLUMN - 3
        lda digits
        jsr .letter
        ldx #SETTING_COLUMN - 1
        lda digits + 1
        jsr .letter
        inx
        lda digits + 2
.letter ldy #BEST_LINE
        jmp DrawLetter

; Runs a glint down the prompt's letters. Uses A, X and Y. 180 cycles.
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
