; All that is made of tiles: the stars, the score and the title. Each routine changes AF, BC, DE, HL and IX.

PLANET_ROW      equ 21
SKY_TOP         equ 8           ; lines; the score is above
SKY_BOTTOM      equ 8*PLANET_ROW
LOGO_ROW        equ 7
PROMPT_ROW      equ 13

ScatterStars:
        ld hl,starList
        ld b,STARS
ScatterStar:
        call Random
        cp SKY_BOTTOM-SKY_TOP
        jr nc,ScatterStar
        add a,SKY_TOP
        ld (hl),a
        inc hl
        djnz ScatterStar
        ret

; Each star has a column to itself, and a tile for each of the eight lines that it can be on within a row.
; Of every four stars, one is near and fast, one is slower, and two are far.
MoveStars:
        ld ix,starList
        ld b,STARS
MoveStar:
        ld hl,NearStar_Map
        ld c,2
        ld a,b
        and 3
        jr z,StepStar
        ld hl,MidStar_Map
        dec c
        cp 2
        jr z,StepStar
        ld hl,FarStar_Map
        rrca
        ld e,a
        ld a,(ticks)            ; the two take turns
        xor e
        rrca
        jr c,NextStar
StepStar:
        ld e,(ix+0)
        ld a,e
        add a,c
        cp SKY_BOTTOM
        jr c,PlaceStar
        sub SKY_BOTTOM-SKY_TOP
PlaceStar:
        ld (ix+0),a
        ld c,a
        xor e
        and %11111000
        jr z,DrawStar           ; still in the same row
        ld a,' '
        call PutStar
DrawStar:
        ld a,c
        and 7                   ; the views' maps are one name each, and follow one another
        ld e,a
        ld d,0
        add hl,de
        ld e,c
        ld a,(hl)
        call PutStar
NextStar:
        inc ix
        djnz MoveStar
        ret

; Puts tile A in the column of star B, in the row of line E. Changes only AF and DE.
PutStar:
        ld d,a
        ld a,e
        rlca
        rlca
        ld e,a
        and %11100000
        add a,b
        inc a
        out (VDP_CONTROL),a
        ld a,e
        and %00000011
        add a,NAME_TABLE/256+VDP_WRITE
        out (VDP_CONTROL),a
        ld a,d
        out (VDP_DATA),a
        ret

; Draws the score and the lives. The title is drawn afresh in every frame, since the stars rub it out.
DrawPanels:
        ld hl,ScoreText
        ld de,NAME_TABLE+2
        ld bc,6
        call CopyToVram
        ld a,(score+1)
        call PutDigits
        ld a,(score)
        call PutDigits
        xor a
        call PutDigit
        ld de,NAME_TABLE+COLUMNS-2-FIRST_LIVES
        call AimVram
        ld b,FIRST_LIVES
DrawLife:
        ld a,(lives)
        cp b
        ld a,' '
        jr c,PutLife
        ld a,Life_TILE
PutLife:
        out (VDP_DATA),a
        djnz DrawLife

        ld hl,titleShown
        ld a,(lives)
        or a
        jr z,DrawTitle
        ld a,(hl)
        or a
        ret z
        dec (hl)
        ld de,NAME_TABLE+LOGO_ROW*COLUMNS
        ld b,PROMPT_ROW+1-LOGO_ROW
        jp ClearRows

DrawTitle:
        ld (hl),1
        ld hl,Logo_Map
        ld de,NAME_TABLE+LOGO_ROW*COLUMNS+(COLUMNS-Logo_WIDTH)/2
        ld b,Logo_HEIGHT
DrawLogoRow:
        push bc
        ld bc,Logo_WIDTH
        call CopyToVram
        ex de,hl
        ld c,COLUMNS
        add hl,bc
        ex de,hl
        pop bc
        djnz DrawLogoRow
        ld hl,PromptText
        ld de,NAME_TABLE+PROMPT_ROW*COLUMNS+11
        ld bc,10
        jp CopyToVram

; Write the two decimal digits of A, or its low one, to VRAM. They change only AF.
PutDigits:
        push af
        rrca
        rrca
        rrca
        rrca
        call PutDigit
        pop af
PutDigit:
        and 15
        add a,'0'
        out (VDP_DATA),a
        ret

ScoreText:
        db "SCORE "
PromptText:
        db "PRESS FIRE"
