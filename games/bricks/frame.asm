; Power-on, and the frame. Fixed ROM.

Start   subroutine
        CLEAN_START
        ldy #TEXT_PAGE
        jsr ClearPage
        ldy #LINE_PAGE
        jsr ClearPage
        lda #ENDS_ROW
ROW     set 1
        repeat MOST_ROWS
        sta PAGE_WRITE + WALL_TOP + ROW * ROW_LINES - 2
ROW     set ROW + 1
        repend
        sta random              ; anything but 0
        lda #FIELD_MIDDLE       ; objects are placed even when they are not shown
        sta ballX
        sta ballX + 1
        sta ballX + 2
        sta batX
        USE_BANK PLAY_BANK
        jsr BeginTitle

; Overscan: the rules. This is the time that three slow finders overrun.
Frame   subroutine
        sta WSYNC
        lda #2
        sta VBLANK
        lda #OVERSCAN_TIME
        sta TIM64T
Overscan
        USE_BANK SCREEN_BANK
        jsr ReadControls
        jsr MoveBat
        USE_BANK PLAY_BANK
        jsr RunPhase
OverscanWait
        bit TIMINT
        bpl OverscanWait

; Sync. The two missiles are placed meanwhile, since that takes a line each.
        lda #2
        sta WSYNC
        sta VSYNC
        lda ballX
        sec
        sbc #1 + MISSILE_LAG
        tax
        lda ballX + 1
        sbc #1 + MISSILE_LAG
        PLACE RESM0
        txa
        PLACE RESM1
        lda #0
        sta WSYNC
        sta VSYNC
        lda #BLANK_TIME
        sta TIM64T

; Vertical blank. There is time for one long job: the demo's, or a patch, or else the text.
Blank   jsr PayForBrick
        lda phase
        cmp #DEMO
        bne .patch
        lda ballCount
        beq .text
        jsr DriftDown
        jsr FindBatLamp
        jmp .stage
.patch  lda queued
        beq .text
        jsr PatchBrick
        jmp .stage
.text   USE_BANK STAGE_BANK
        jsr RenderText
.stage  USE_BANK STAGE_BANK
        jsr PlaySounds
        jsr StageSprites
        USE_BANK SCREEN_BANK
        jsr PrepareScreen
BlankWait
        bit TIMINT
        bpl BlankWait
        jsr DrawScreen
        jmp Frame

; Fills page Y of the cartridge's RAM with zeros. Uses A and X.
ClearPage subroutine
        lda PAGE_SWITCH,y
        lda #0
        tax
.next   sta PAGE_WRITE,x
        inx
        bne .next
        rts
