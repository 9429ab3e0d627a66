; The two endings. Each tells how many ships were repelled, how well the player aimed, the time, and a rank.

RANK_POINTS = 80

HEADLINE    = 8
VERDICT_LINE = 26
COUNT_LINE  = 52
AIM_LINE    = 73
TIME_LINE   = 85
RANK_LINE   = 101
RECORD_LINE = 123

; Where the small print has its figures.
LEVEL_PLACE = 14
SPEED_PLACE = 23

; Keeps the record, draws the ending that the battle earned, starts its tune and shows it. Uses A, X and Y. Slow.
BeginEnding subroutine
        jsr CloseScreen
        lda fleet
        bne .lost
        ldx #Ocean - Ramps
        jsr DrawPlanet
        SOUND 0, VictoryLead
        SOUND 1, VictoryHarmony
        SOUND 3, VictoryBass
        POINT source, SavedSigns
        jmp .headline
.lost   ldx #Ashes - Ramps
        jsr DrawPlanet
        SOUND 0, DefeatLead
        SOUND 1, DefeatHarmony
        SOUND 3, DefeatBass
        POINT source, FallenSigns
.headline
        jsr DrawSigns

        lda #FLEET_SIZE
        sec
        sbc fleet
        sta repelled
        jsr KeepRecord
        bcc .count
        POINT source, RecordSigns
        jsr DrawSigns
.count  lda repelled
        jsr ToDigits
        POINT source, CountSigns
        jsr DrawSigns
        jsr Accuracy
        jsr ToDigits
        POINT source, AimSigns
        jsr DrawSigns
        ldy minutes
        lda seconds
        jsr TimeToDigits
        POINT source, TimeSigns
        jsr DrawSigns
        jsr FindRank
        jsr DrawSigns

        POINT source, EndingPrint
        jsr SetSmallPrint
        lda level
        ora #ZERO
        sta SmallPrint + LEVEL_PLACE
        lda speed
        ora #ZERO
        sta SmallPrint + SPEED_PLACE
        lda #ENDING
        jsr EnterPhase
        jmp OpenPoster

SavedSigns
        SIGN HEADLINE, TALL, Mint, "THE PLANET"
        SIGN VERDICT_LINE, TALL, Mint, "IS SAFE!"
        .byte NO_MORE_SIGNS
FallenSigns
        SIGN HEADLINE, TALL, Flame, "THE PLANET"
        SIGN VERDICT_LINE, TALL, Flame, "HAS FALLEN"
        .byte NO_MORE_SIGNS
CountSigns
        SIGN COUNT_LINE, TALL, Gold, "bc REPELLED"
        .byte NO_MORE_SIGNS
AimSigns
        SIGN AIM_LINE, SHORT, Silver, "AIM   abc%"
        .byte NO_MORE_SIGNS
RecordSigns
        SIGN RECORD_LINE, SHORT, Mint, "NEW RECORD"
        .byte NO_MORE_SIGNS
TimeSigns
        SIGN TIME_LINE, SHORT, Silver, "TIME  a:bc"
        SIGN PROMPT_LINE, SHORT, Gold, "PRESS FIRE"
        .byte NO_MORE_SIGNS
EndingPrint
        .byte "        LEVEL    SPEED          "
        .byte "   AFTER A GAME BY NORMAN LIN   "

; Waits for a button, or for time to run out, and goes back to the title. Uses A, X and Y.
EndingTick subroutine
        jsr PulsePrompt
        lda ticks + 1
        cmp #ENDING_TIME
        bcs .title
        tax
        bne .listen
        lda ticks
        cmp #DEAF_TICKS
        bcc .done
.listen lda pressed
        and #KEY_FIRE | KEY_START | KEY_SELECT | KEY_OPTION
        beq .done
.title  jmp BeginTitle
.done   rts

; Gives A, the ships repelled for every hundred shots, but no more than 100. Uses X. Slow.
Accuracy subroutine
        lda #100
        jsr TimesRepelled
        ldx #0
        lda repelled
        beq .done
.take   lda temp
        sec
        sbc shots
        sta temp
        lda temp + 1
        sbc shots + 1
        sta temp + 1
        bcc .done
        inx
        cpx #100
        bne .take
.done   txa
        rts

; Points `source` at the rank's sign. A ship is worth 1 point at level 1 and speed 1, and one more for each step up.
; Uses A, X and Y. Slow.
FindRank subroutine
        lda level
        clc
        adc speed
        sbc #0                  ; less one, as the carry is clear
        jsr TimesRepelled
        lda #RANK_POINTS
        sta temp + 2
        jsr Divide
        lda temp
        asl
        tax
        lda .ranks,x
        sta source
        lda .ranks + 1,x
        sta source + 1
        rts

        mac RANK
        SIGN RANK_LINE, TALL, Ice, {1}
        .byte NO_MORE_SIGNS
        endm
.ranks  .word .rank0, .rank1, .rank2, .rank3, .rank4, .rank5, .rank6
.rank0  RANK "RANK: CADET"
.rank1  RANK "RANK: GUNNER"
.rank2  RANK "RANK: PILOT"
.rank3  RANK "RANK: ACE"
.rank4  RANK "RANK: CAPTAIN"
.rank5  RANK "RANK: ADMIRAL"
.rank6  RANK "RANK: LEGEND"

; Puts A times `repelled` in the word at `temp`. A is not 0. Uses A and X. Slow.
TimesRepelled subroutine
        tax
        lda #0
        sta temp + 1
.add    clc
        adc repelled
        bcc .next
        inc temp + 1
.next   dex
        bne .add
        sta temp
        rts
