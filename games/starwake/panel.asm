; The bottom row, the score, and messages in mid-screen.

PANEL           equ NAME_TABLE+SKY_ROWS*COLUMNS
MESSAGE_ROW     equ 10          ; and the row two below
GAUGE_CELLS     equ 10

; The font's pictures
LIFE_SIGN       equ '@'
FULL_CELL       equ '['
EMPTY_CELL      equ ']'
POWER_SIGN      equ '^'
SHIELD_SIGN     equ '_'

; Draws one of the panel's three parts, in turn. About 1,700 cycles.
DrawPanel:
        ld a,(ticks)
        rrca
        jr c,DrawMiddle
        rrca
        jr c,DrawStatus
        ld de,PANEL+1
        ld hl,score+2
; Draws at DE the score whose high byte is at HL. About 650 cycles.
DrawScore:
        call AimVram
        ld b,3
_pair:  ld a,(hl)
        rrca
        rrca
        rrca
        rrca
        call PutDigit
        ld a,(hl)
        call PutDigit
        dec hl
        djnz _pair
        xor a
; Writes the low digit of A. Changes AF. About 60 cycles.
PutDigit:
        and 15
        add a,'0'
        out (VDP_DATA),a
        ret

; Draws whichever of the pause, a gauge and the high score applies. About 1,700 cycles.
DrawMiddle:
        ld hl,PausedText
        ld a,(paused)
        or a
        jp nz,Print
        ld a,(phase)
        cp FIGHT
        jp z,DrawGauge
        cp BONUS
        jp z,DrawTimeLeft
; Draws the high score. About 1,600 cycles.
DrawBest:
        ld hl,BestText
        call Print
        ld de,PANEL+14
        ld hl,best+2
        jr DrawScore

PausedText:
        LINE SKY_ROWS,"  PAUSED  "
        db LAST_LINE
BestText:
        LINE SKY_ROWS,"HI        "
        db LAST_LINE
WeaponLetters:
        db "SLHN"

; Draws the weapon, its power, the shield and the lives. About 620 cycles.
DrawStatus:
        ld de,PANEL+23
        call AimVram
        ld hl,WeaponLetters
        ld a,(weapon)
        call ByteAt
        out (VDP_DATA),a
        ld a,(power)
        ld c,a
        ld b,3
_power: ld a,c
        rlca
        ld a,POWER_SIGN
        jr nc,_pip
        ld a,'-'
_pip:   out (VDP_DATA),a
        dec c
        djnz _power
        ld a,(shield)
        or a
        ld a,BLANK
        jr z,_shield
        ld a,SHIELD_SIGN
_shield:
        out (VDP_DATA),a
        inc b
        call PutBlanks
        ld a,LIFE_SIGN
        out (VDP_DATA),a
        ld a,(lives)
        jp PutDigit

; Draws the bonus round's time as a gauge. About 1,000 cycles.
DrawTimeLeft:
        ld hl,BONUS_FRAMES
        ld de,(timer)
        or a
        sbc hl,de
        ld c,BONUS_FRAMES/GAUGE_CELLS
        jr DrawCells

; Draws the boss's energy as a gauge. About 1,400 cycles.
DrawGauge:
        call BossEnergy
        ld a,(bossUnit)
        ld c,a
; Draws a gauge of HL, with a full cell for each C or part of it. About 920 cycles.
DrawCells:
        ld de,PANEL+11
        call AimVram
        ld e,c
        ld d,0
        ld b,GAUGE_CELLS
        dec hl
_cell:  ld a,FULL_CELL
        bit 7,h
        jr z,_put
        ld a,EMPTY_CELL
_put:   out (VDP_DATA),a
        or a
        sbc hl,de
        djnz _cell
        ret

; Adds the decimal digits in DE, as tens, to the score. Changes AF, B, DE and HL. About 360 cycles.
AddScore:
        ld hl,score
        ld a,(hl)
        add a,e
        daa
        ld (hl),a
        inc hl
        ld a,(hl)
        adc a,d
        daa
        ld (hl),a
        inc hl
        ld a,(hl)
        adc a,0
        daa
        ld (hl),a
        ld a,(demo)
        or a
        ret nz
        ld de,best+2
        ld b,3
_compare:
        ld a,(de)
        cp (hl)
        jr c,_beaten
        ret nz
        dec hl
        dec de
        djnz _compare
        ret
_beaten:
        ld a,(hl)
        ld (de),a
        dec hl
        dec de
        djnz _beaten
        ret

; Takes the message away. About 1,900 cycles.
Hush:   ld hl,0
; Shows the text at HL in place of the last. About 1,900 cycles.
Announce:
        ld (message),hl
        ld de,NAME_TABLE+MESSAGE_ROW*COLUMNS+WALL_COLUMNS
        call _wipe
        ld de,NAME_TABLE+(MESSAGE_ROW+2)*COLUMNS+WALL_COLUMNS
_wipe:  call AimVram
        ld b,COLUMNS-2*WALL_COLUMNS
        jp PutBlanks

; The stars rub a message out, so it is drawn in every frame. About 2,200 cycles.
DrawMessage:
        ld hl,(message)
        ld a,h
        or a
        jp nz,Print
        ret
