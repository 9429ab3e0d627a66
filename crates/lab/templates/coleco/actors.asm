; Turns the actors into the list of sprites that the next frame shows.

; The VDP shows only the first four sprites on a line. The ship always comes first. The others are listed
; forwards and backwards in turn, so that a crowd flickers and does not hide the same ones for long.
; Changes AF, BC, DE, HL and IX.
ListSprites:
        ld de,spriteList
        ld ix,ship
        ld hl,Ship_Frames
        call ListActor
        ld a,(ticks)
        rrca
        jr c,ListBackwards
        ld ix,shotList
        ld bc,ACTOR
        jr ListOthers
ListBackwards:
        ld ix,raiderList+(RAIDERS-1)*ACTOR
        ld bc,-ACTOR
ListOthers:
        ld a,SHOTS+RAIDERS
ListOther:
        push af
        push bc
        call ChooseArt
        call ListActor
        pop bc
        add ix,bc
        pop af
        dec a
        jr nz,ListOther
        ld a,END_OF_SPRITES
        ld (de),a
        ret

; Gives in HL the frames of the shot or raider at IX. Changes AF and BC.
ChooseArt:
        push ix
        pop hl
        ld bc,-raiderList
        add hl,bc
        ld hl,Bolt_Frames
        ret nc
        ld hl,Dart_Frames
        ld a,(ix+STATE)
        cp WEAVING
        ret nz
        ld hl,Saucer_Frames
        ret

; Adds the actor at IX to the list at DE, and moves DE on. It shows the two frames at HL in turn, or else a blast.
; Changes AF, BC and HL.
ListActor:
        ld a,(ix+STATE)
        cp BURNING
        ret c
        jr z,ListBlast
        ld a,(ticks)
        rrca
        rrca
        and 2
        jr ListFrame
ListBlast:
        ld hl,Blast_Frames
        ld a,(ix+AGE)
        rrca                    ; a new frame every four
        and 6
ListFrame:
        ld c,a
        ld b,0
        add hl,bc
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ld b,(hl)
        inc hl
ListLayer:
        ld a,(ix+POS_Y)
        add a,(hl)
        dec a                   ; a sprite starts on the line after its Y
        ld (de),a
        inc hl
        inc de
        ld a,(ix+POS_X)
        add a,(hl)
        ld (de),a
        inc hl
        inc de
        ld c,2                  ; so that LDI leaves B alone
        ldi
        ldi
        djnz ListLayer
        ret
